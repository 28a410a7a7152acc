import { GameError } from "../../../shared/core/GameError.js";
import type { Source } from "../../../shared/core/Source.js";
import { indented, type Line, lineAt, lineStart } from "../../../shared/text/lines.js";
import { type BoardBlock, foundBoard, scanBlocks } from "../blocks.js";
import { isCourseMoves, isStrayCourseMove } from "../course/lookalikes.js";
import { LurdLog } from "../lurd/LurdLog.js";
import { addEntry, type FoundBoard, type FoundLog, type Outline, type Title } from "../Outline.js";
import { isXsbRow } from "../xsb/xsbBlock.js";
import { kindOf, type LineKind, NOTE, uncommented } from "./collectionLines.js";

/** Outlines a file of any number of boards and LURD logs, with their titles. Throws a GameError. */
export function outlineCollection(source: Source, text: string): Outline {
  return new CollectionReader(source, uncommented(text)).read();
}

const PLAIN_STEPS = /[lurdLURD\r\n]*/y;

class CollectionReader {
  readonly #boards: FoundBoard[] = [];
  readonly #logs: FoundLog[] = [];
  #above: { kind: LineKind; text: string } = { kind: "blank", text: "" };
  /** The log that further move lines would join. */
  #log: { start: number; end: number; title: Title | null } | undefined;
  /**
   * The last two of some lines with no letters. What follows decides whether those are moves, or text and perhaps a
   * title.
   */
  #joints: { line: Line; isApart: boolean }[] = [];
  /** The title of a board or a log, if one came now. */
  #title: Title | null = null;
  #hasText = false;
  /** Whether a `Title:` note has named the last board. */
  #isNamed = false;
  /** Whether the first board had a `Title:` touching its top. Others written just so then name the board below, too. */
  #titlesLead = false;
  /** The first text that looks like a course move, or like the broken header just above it. */
  #stray: { move: Title; header: Title | undefined } | undefined;
  #lastText: Title | undefined;

  constructor(
    readonly source: Source,
    readonly text: string,
  ) {}

  read(): Outline {
    scanBlocks(
      this.text,
      (block) => this.#board(block),
      (line) => this.#line(line),
    );
    this.#endLog();
    const boards = this.#boards;
    if (boards.length > 1) return { boards, logs: this.#logs };
    if (this.#stray) throw this.#noHeader(this.#stray.header ?? this.#stray.move);
    // A lone board may stand below its moves.
    return { boards, logs: this.#logs.map((entry) => ({ ...entry, board: boards[0] })) };
  }

  /** Takes a line, and gives the offset of the next one that it has not taken. */
  #line(line: Line): number {
    const text = line.text.trimStart();
    let kind = kindOf(text, this.#above);
    // Among many levels, a course move must fail its own level's log and not be lost as a note.
    if (kind === "text" && isCourseMoves(text)) {
      this.#noteStray({ text, offset: indented(line) });
      kind = "moves";
    }
    const isApart = this.#above.kind === "blank";
    const closesGroup = kind === "joint" && this.#log && !isApart && /^[^(]*\)/.test(text);
    const opensLog = kind === "joint" && /^\[\s*\]$|\([^)]*$/.test(text.slice(-200));
    if (closesGroup || opensLog) kind = "moves";

    this.#above = { kind, text };
    if (kind === "moves") return this.#moves(line);
    if (kind === "joint" && this.#log) this.#joints = [...this.#joints.slice(-1), { line, isApart }];
    else if (kind !== "blank") {
      this.#endLog();
      this.#text(line, isApart);
    }
    return line.end;
  }

  #moves(first: Line): number {
    // Most of a collection is lines of letters alone. Those that follow are taken in one go.
    PLAIN_STEPS.lastIndex = first.end;
    const stop = PLAIN_STEPS.test(this.text) ? PLAIN_STEPS.lastIndex : first.end;
    let last = Math.max(first.end, lineStart(this.text, stop));
    while (last > first.end && this.text.charCodeAt(last - 1) < 32) last--;
    const line = last > first.end ? lineAt(this.text, lineStart(this.text, last)) : first;
    this.#log ??= { start: indented(first), end: 0, title: this.#takeTitle() };
    this.#log.end = line.start + line.text.length;
    this.#joints.length = 0;
    return line.end;
  }

  #endLog(): void {
    if (!this.#log) return;
    const log = new LurdLog(this.source, this.text, this.#log);
    addEntry(this.#logs, { log, title: this.#log.title, board: this.#boards.at(-1) }, "logs");
    this.#log = undefined;
    for (const { line, isApart } of this.#joints.splice(0)) this.#text(line, isApart);
  }

  #text(line: Line, isApart: boolean): void {
    const written = { text: line.text.trimStart(), offset: indented(line) };
    const text = written.text.replace(/^;\s*/, "");
    const [, name] = /^title\s*:\s*(.*)/i.exec(text) ?? [];
    const board = this.#boards.at(-1);
    const leads = name !== undefined && (isApart || !board) && isXsbRow(lineAt(this.text, line.end));
    if (!board) this.#titlesLead = leads;
    const namesBoard = board && name !== undefined && !(leads && this.#titlesLead);
    if (namesBoard && name && !this.#isNamed) {
      board.title = name;
      this.#isNamed = true;
    }
    const isTitle = (isApart || !this.#hasText) && !namesBoard && text !== NOTE;
    this.#title = isTitle ? { text: name ?? text, offset: written.offset } : null;
    this.#hasText = true;
    if (isStrayCourseMove(written.text)) this.#noteStray(written);
    this.#lastText = written;
  }

  #board(block: BoardBlock): void {
    this.#endLog();
    const title = this.#takeTitle();
    // A level may be called F.
    if (title?.offset === this.#stray?.move.offset && title?.text.length === 1) this.#stray = undefined;
    addEntry(
      this.#boards,
      foundBoard(this.source, this.text, block, this.#boards.length + 1, title?.text ?? null),
      "levels",
    );
    this.#above = { kind: "text", text: "" };
    this.#isNamed = false;
    this.#lastText = undefined;
  }

  #takeTitle(): Title | null {
    const title = this.#title;
    this.#title = null;
    this.#hasText = false;
    return title;
  }

  #noteStray(move: Title): void {
    const isNumbers = /^\d[\d\s,.;:x]*$/.test(this.#lastText?.text ?? "");
    this.#stray ??= { move, header: isNumbers ? this.#lastText : undefined };
  }

  #noHeader({ text, offset }: Title): GameError {
    return new GameError("syntax", 'expected a header such as "4 8,8" before the first move', {
      place: this.source.place(offset, text.length),
      help: "a log starts with its number of moves, a space, the board's width, a comma and its height",
    });
  }
}
