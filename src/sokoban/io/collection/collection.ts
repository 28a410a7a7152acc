import type { Source } from "../../../shared/core/Source.js";
import { type BoardBlock, foundBoard } from "../blocks.js";
import { isStrayCourseMove } from "../course/lookalikes.js";
import { noHeader } from "../course/noHeader.js";
import type { Dialect } from "../Dialect.js";
import { LurdLog, type Stretch } from "../lurd/LurdLog.js";
import { addEntry, type Doubt, type FoundBoard, type FoundLog, type Outline, type Title } from "../Outline.js";
import { isNameLike } from "./likeness.js";
import { LEVEL_WORD, LOG_TITLE, PROPERTY } from "./lineParts.js";
import { type SortedLine, sortLines } from "./sortLines.js";
import { type Caption, type Gap, placeTitles } from "./titles.js";
import { COMMENT_BLOCK, uncommented } from "./uncommented.js";

/** Outlines a file of any number of boards and logs of steps, with their titles. Throws a GameError. */
export function outlineCollection(source: Source, text: string, dialect: Dialect): Outline {
  return new CollectionReader(source, uncommented(text), dialect).read();
}

/** Lines of moves with only blank lines between them. */
interface Piece extends Pick<FoundLog, "title" | "notes" | "joins"> {
  readonly stretches: Stretch[];
  readonly doubts: SortedLine[];
}

/** What stands between two boards. */
interface Section extends Gap {
  readonly pieces: Piece[];
  /** Those that no piece has taken yet. */
  doubts: SortedLine[];
}

/** How many of the notes above a log are kept to find its level by, and how many doubts beside it are reported. */
const KEPT = 8;
/** `Level 3`, `== Solving puzzle #3` */
const HEADS_LEVEL = new RegExp(`^\\W*(?:solving )?(?:${LEVEL_WORD})[\\W_]*\\d`, "i");

class CollectionReader {
  readonly #boards: FoundBoard[] = [];
  readonly #sections: Section[] = [];
  #section = this.#newSection();
  readonly #pieces: Piece[] = [];
  /** The last line of moves in this section. */
  #moves: SortedLine | undefined;
  /** Whether an item has had several steps, so that `2: R` and `3: L` are a log each. */
  #listsLogs = false;
  /** The text since that line or the last board: its last few lines, and what they all are. */
  #notes: string[] = [];
  #between = { hasNote: false, hasDoubt: false, hasBlank: false, blanksAbove: 0 };
  /** How many more texts between two logs are nearer to the one above than to the one below. */
  #lean = 0;
  /** The title of a board or a log, if one came now. */
  #title: Caption | undefined;
  /** The caption that the last line made, whose distance to the next is still to be seen. */
  #caption: Caption | undefined;
  /** The first text that looks like a course move, and the line above it, which may be a broken header. */
  #stray: { move: Title; above: Title | undefined } | undefined;
  #lastText: Title | undefined;
  #firstNote: Title | undefined;

  constructor(
    readonly source: Source,
    readonly text: string,
    readonly dialect: Dialect,
  ) {}

  read(): Outline {
    sortLines(
      this.text,
      this.dialect,
      (block, blanks) => this.#board(block, blanks),
      (line) => this.#line(line),
    );
    const boards = this.#boards;
    if (boards.length <= 1 && this.#stray) throw noHeader(this.source, this.#stray.move, this.#stray.above);

    const { titles, isUnclear } = placeTitles(this.#sections);
    boards.forEach((board, index) => {
      board.title = titles[index]?.text ?? null;
    });
    const logs = this.#logs(titles);
    return { boards, logs, hasUnclearTitles: isUnclear, lastNotes: this.#lastNotes(), firstNote: this.#firstNote };
  }

  #lastNotes(): Outline["lastNotes"] {
    const leansUp = this.#lean > 0 || (this.#lean === 0 && this.#pieces[0]?.notes.length === 0);
    // A number with no mark may well count the steps above it.
    const isCount = /^\d+$/.test(this.#lastText?.text ?? "");
    return this.#boards.length === 0 && leansUp && !isCount ? this.#notes : undefined;
  }

  #newSection(): Section {
    const section = { blanks: 0, pieces: [], doubts: [] };
    this.#sections.push(section);
    return section;
  }

  #board(block: BoardBlock, blanks: number): void {
    const section = this.#section;
    section.namedTouches = blanks === 0 && this.#caption !== undefined && this.#caption === section.lastNamed;
    section.last = this.#title;
    this.#pass(blanks);
    // A level may be called F.
    if (this.#title?.offset === this.#stray?.move.offset && this.#title?.text.length === 1) this.#stray = undefined;
    addEntry(this.#boards, foundBoard(this.source, this.text, block, this.#boards.length + 1), "levels");
    this.#section = this.#newSection();
    this.#moves = undefined;
    this.#lastText = undefined;
    this.#forgetText();
  }

  #line(line: SortedLine): void {
    this.#pass(line.blanks);
    // Only a file with at most one board can be a game file that lacks its header.
    const isSuspect = this.#boards.length <= 1 && line.kind !== "comment" && line.steps === 0;
    if (isSuspect && isStrayCourseMove(line.text) && !PROPERTY.test(line.text)) {
      this.#stray ??= { move: line, above: this.#lastText };
    }
    if (line.kind === "moves") this.#addMoves(line);
    else this.#addText(line);
  }

  /** Passes the blank lines above a line or a board. */
  #pass(blanks: number): void {
    if (this.#caption) this.#caption.below = blanks;
    this.#caption = undefined;
    this.#section.blanks += blanks;
    this.#between.hasBlank ||= blanks > 0;
  }

  #forgetText(): void {
    this.#title = undefined;
    this.#notes = [];
    this.#between = { hasNote: false, hasDoubt: false, hasBlank: false, blanksAbove: 0 };
  }

  #addMoves(line: SortedLine): void {
    const { label, stretch } = line;
    const section = this.#section;
    const open = section.pieces.at(-1);
    const isNext = label?.role === "item" && line.steps === 1 && this.#moves?.steps === 1 && !this.#listsLogs;
    const follows = this.#notes.length === 0 && (!label || isNext);
    if (open && (follows || label?.role === "step")) {
      this.#extend(open.stretches, stretch);
    } else {
      const isItem = label?.role === "step" || (label?.role === "item" && line.steps === 1);
      this.#listsLogs ||= label?.role === "item" && line.steps > 1;
      const name = label?.text && !isItem ? { text: label.text, offset: line.offset } : undefined;
      const piece: Piece = {
        title: name ?? this.#title ?? null,
        notes: label?.text && label.role !== "step" ? [...this.#notes, label.text] : this.#notes,
        joins: open && this.#bond(line),
        stretches: [stretch],
        // A doubt goes with the log above it, unless there is none or it is this log's title.
        doubts: section.doubts.filter(({ offset }) => !open || (line.blanks === 0 && offset === this.#title?.offset)),
      };
      open?.doubts.push(...section.doubts.filter((doubt) => !piece.doubts.includes(doubt)));
      section.doubts = [];
      // Neither text between two logs nor the heading of one is the title of the board above.
      const { first } = section;
      const isBetween = first && open && first.offset > (open.stretches[0] as Stretch).start;
      if (isBetween || (first && first === this.#title && LOG_TITLE.test(first.text))) section.first = undefined;
      if (open && this.#notes.length > 0) this.#lean += Math.sign(line.blanks - this.#between.blanksAbove);
      section.pieces.push(piece);
      section.hasLog = true;
      addEntry(this.#pieces, piece, "logs");
    }
    this.#moves = line;
    this.#forgetText();
  }

  /** Lines with only white space between their steps are kept as one stretch, as a log may have millions. */
  #extend(stretches: Stretch[], next: Stretch): void {
    const last = stretches.at(-1) as Stretch;
    if (/\S/.test(this.text.slice(last.end, next.start))) stretches.push(next);
    else stretches[stretches.length - 1] = { start: last.start, end: next.end, isBare: last.isBare && next.isBare };
  }

  /** Whether this line of moves may go on with the log above, given the text between them. */
  #bond({ label, steps }: SortedLine): FoundLog["joins"] {
    const { hasNote, hasDoubt, hasBlank } = this.#between;
    if (label && label.role !== "item") {
      const isEcho = steps === 1 && this.#moves?.steps === 1 && label.text === this.#moves.label?.text;
      return isEcho || label.role === "part" ? "if-that-solves" : undefined;
    }
    if (!hasNote) return hasBlank && !hasDoubt && !label ? "if-that-solves" : "unless-one-solves";
    return hasBlank || label || this.#notes.some((note) => LOG_TITLE.test(note)) ? undefined : "if-that-solves";
  }

  #addText(line: SortedLine): void {
    const { kind, offset, blanks } = line;
    const section = this.#section;
    const text = line.text.replace(/^;\s*/, "");
    const isProperty = PROPERTY.test(text);
    const name = isProperty ? /^title\s*:\s*(.*)/i.exec(text)?.[1] : undefined;
    const caption = {
      text: name ?? text,
      offset,
      above: blanks,
      below: 0,
      depth: section.blanks,
      isComment: kind === "comment",
    };
    this.#caption = caption;
    if (name) {
      section.firstNamed ??= caption;
      section.lastNamed = caption;
    }
    if (!isProperty || /^name/i.test(text)) section.first ??= caption;

    // A title stands apart or alone. Properties such as `Author:` may come between one that is apart and its board.
    const isBelowBoard = this.#boards.length > 0;
    const title = this.#title;
    const keepsTitle = isProperty && title && (title.above > 0 || !isBelowBoard) && !PROPERTY.test(title.text);
    if (name !== undefined) this.#title = isBelowBoard ? undefined : caption;
    else if (blanks > 0 || this.#notes.length === 0) this.#title = text === COMMENT_BLOCK ? undefined : caption;
    else if (!keepsTitle) this.#title = undefined;

    if (this.#notes.length === 0) this.#between.blanksAbove = blanks;
    this.#keep(caption.text);
    if (kind === "doubt" && section.doubts.push(line) > KEPT) section.doubts.splice(-2, 1);
    if (kind === "note") this.#between.hasNote = true;
    if (kind === "doubt") this.#between.hasDoubt = true;
    if (kind === "note" && isBelowBoard && !isProperty) this.#firstNote ??= line;
    this.#lastText = line;
  }

  /** Keeps the last few notes, and before them the last level's heading, which a solver's figures may push far up. */
  #keep(note: string): void {
    const notes = this.#notes;
    if (notes.push(note) <= KEPT) return;
    const [first = "", second = ""] = notes;
    notes.splice(HEADS_LEVEL.test(first) && !HEADS_LEVEL.test(second) ? 1 : 0, 1);
  }

  #logs(titles: readonly (Title | undefined)[]): FoundLog[] {
    const { source, text, dialect } = this;
    const boards = this.#boards;
    const logOf = (stretches: readonly Stretch[]) => new LurdLog(source, text, stretches, dialect.spelling);
    const isSettled = this.#titleTest(titles);
    const doubtsOf = (lines: readonly SortedLine[]) =>
      lines
        .filter((line) => !isSettled(line))
        .map(({ text, offset, stretch }): Doubt => ({ text, offset, log: logOf([stretch]) }));

    // A lone board may stand below its moves, and so has the doubts on both sides of it.
    const [head, tail] = this.#sections as [Section, Section];
    if (boards.length === 1) {
      if (tail.pieces.length === 0) head.doubts.push(...tail.doubts.splice(0));
      else if (head.pieces.length === 0) tail.pieces[0]?.doubts.unshift(...head.doubts.splice(0));
    }

    return this.#sections.flatMap(({ pieces, doubts }, index): FoundLog[] => {
      const board = boards[boards.length === 1 ? 0 : index - 1];
      pieces.at(-1)?.doubts.push(...doubts);
      if (pieces.length > 0) {
        return pieces.map(({ title, notes, joins, stretches, doubts }) => {
          return { log: logOf(stretches), title, board, notes, joins, doubts: doubtsOf(doubts) };
        });
      }
      // With no log to go with, doubts are one. Above a collection's first board, they are only its preface.
      const alone = board || boards.length === 0 ? doubtsOf(doubts) : [];
      const [first, ...rest] = alone.map(({ log }) => log);
      return first ? [{ log: first.followedBy(rest), title: null, board, notes: [], doubts: alone }] : [];
    });
  }

  /** Makes the test for a doubt that is plainly a board's title, as `Duel` is where most boards have one. */
  #titleTest(titles: readonly (Title | undefined)[]): (doubt: Title) => boolean {
    const given = titles.filter((title) => title !== undefined);
    const offsets = new Set(given.map(({ offset }) => offset));
    const doubted = this.#sections.flatMap(({ doubts }) => doubts).filter(({ offset }) => offsets.has(offset));
    // Below a lone board, there are no others to compare with.
    const isUsual = titles.length === 1 ? given[0] === this.#sections[0]?.last : 2 * given.length > titles.length;
    const areTitles = isUsual && (doubted.length < given.length || doubted.some(({ text }) => isNameLike(text)));
    return ({ offset }) => areTitles && offsets.has(offset);
  }
}
