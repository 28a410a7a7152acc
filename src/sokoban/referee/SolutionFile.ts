// The file that `solve`, `shorten` and `convert` write: the input, with logs added below their levels.

import { GameError, orError } from "../../shared/engine/GameError.js";
import { sumOf } from "../../shared/engine/lists.js";
import type { DeclaredNotation, DeclaredSteps } from "../../shared/engine/Referee.js";
import type { Result } from "../../shared/engine/Result.js";
import { Source } from "../../shared/engine/Source.js";
import { lineAt } from "../../shared/engine/text/lines.js";
import { printable } from "../../shared/engine/text/printable.js";
import { CourseGrammar, writeCourseLog } from "../io/course/CourseLog.js";
import { hasHeader } from "../io/course/headers.js";
import type { FoundBoard } from "../io/Legend.js";
import { type Level, openLevel } from "../io/Level.js";
import { writeSteps } from "../io/lurd/LurdLog.js";
import { type Contents, hasLog, Parser } from "../io/Parser.js";
import { writeLevel } from "../io/write.js";
import type { Move } from "../moves/Move.js";
import { isLurd } from "./solver.js";

/** A log to add, of moves as they were made. */
export interface NewLog {
  readonly moves: readonly Move[];
  readonly isSolved: boolean;
}

/** Some levels of a file, to be written in order. */
export class SolutionFile {
  /** Whether the output has every line of the input. */
  readonly isWhole: boolean;
  /** Whether each level keeps its own text. If not, it is written anew, with its title and none of its logs. */
  readonly keepsText: boolean;
  readonly boards: readonly FoundBoard[];
  readonly #lineEnd: string;
  /** Where the text of each level starts, and last where the file ends. */
  readonly #cuts: readonly number[];

  /** `text` is the input as it was read, and `picked` are its boards to write, unless that is all of it. */
  constructor(
    private readonly text: string,
    private readonly file: Contents,
    picked: readonly FoundBoard[] | undefined,
    private readonly notation: DeclaredNotation | undefined,
  ) {
    this.boards = picked ?? file.boards;
    this.keepsText =
      file.boards.length > 0 && file.boards.every(({ notation, start }) => notation === "xsb" && start !== undefined);
    this.isWhole = this.keepsText && !picked;
    this.#lineEnd = (this.keepsText && /\r\n?|\n/.exec(text)?.[0]) || "\n";
    this.#cuts = this.keepsText ? cutsIn(text, file, this.isWhole) : [];
  }

  get #hasCourseLogs(): boolean {
    return this.file.grammar instanceof CourseGrammar && this.file.sections.some(hasLog);
  }

  /** One level's part of the output, with these logs below it. One that is there already is not added again. */
  part(found: FoundBoard, logs: readonly NewLog[]): string {
    const level = orError(() => openLevel(this.file, found));
    const own = this.keepsText ? this.#ownText(found) : this.#newText(found, level);
    const written = level instanceof GameError ? [] : logs.flatMap((log) => this.#logText(level, log) ?? []);
    const plain = `${own.replace(/[ \t]*\r\n?/g, "\n")}\n`;
    const added = [...new Set(written)].filter((log) => !plain.includes(`\n${log}\n`));
    const isLast = found === this.boards.at(-1);
    if (added.length === 0) return own + (this.isWhole || isLast ? "" : this.#lineEnd);

    // The blank lines that end the level stay below what is added, and there is one if another level follows.
    const end = Math.min(lineAt(own, own.trimEnd().length).end, own.length);
    const [above, below] = [own.slice(0, end), own.slice(end)];
    const between = `${/[\r\n]$/.test(above) ? "" : "\n"}\n${added.join("\n\n")}\n${below || isLast ? "" : "\n"}`;
    return above + between.replaceAll("\n", this.#lineEnd) + below;
  }

  /** Whether an output that `isWhole` reads as the same levels, with the same titles. */
  readsAlike(output: string): boolean {
    const again = this.#parse(output);
    const levelsOf = ({ boards }: Contents) => JSON.stringify(boards.map(({ rows, title }) => [rows(), title]));
    if (again instanceof GameError) return false;
    // A game file has no title.
    return again.boards.length === 1 ? this.boards.length === 1 : levelsOf(again) === levelsOf(this.file);
  }

  #parse(text: string): Contents | GameError {
    return orError(() => new Parser(new Source("", text), this.notation).parse());
  }

  /** Among several, each board gets a title, or a reader would give one to the board above it. */
  #titleOf({ number, title }: FoundBoard): string | null {
    return title ?? (this.boards.length > 1 ? `Level ${number}` : null);
  }

  #ownText(found: FoundBoard): string {
    const own = this.text.slice(this.#cuts[found.number - 1], this.#cuts[found.number]);
    if (this.isWhole) return own;
    // Alone, a title below its board would be taken for a note.
    const [title, parsed] = [this.#titleOf(found), this.#parse(own)];
    const alone = parsed instanceof GameError ? null : parsed.boards[0]?.title;
    const heading = title === null || alone === title ? "" : `; ${title}\n\n`.replaceAll("\n", this.#lineEnd);
    return heading + own.trimEnd() + this.#lineEnd;
  }

  #newText(found: FoundBoard, level: Level | GameError): string {
    const board = level instanceof GameError ? found.rows() : writeLevel(level);
    const preface = found === this.boards[0] ? this.file.notes : undefined;
    return levelText(preface, this.#titleOf(found), board, found.notes);
  }

  /** A file's logs are all in one notation. Among steps a pull is spelled out, and a log of no steps has no form. */
  #logText(level: Level, { moves, isSolved }: NewLog): string | undefined {
    const isFree = this.boards.length === 1 && !(this.keepsText && this.file.sections.some(hasLog));
    const isCourse =
      this.boards.some(({ notation }) => notation === "course") ||
      (this.keepsText && this.#hasCourseLogs) ||
      (isFree && !isLurd(level, moves));
    if (!isCourse) return stepsText({ moves, isSolved }, this.notation?.moves);
    const log = writeCourseLog(level.board, moves, isSolved);
    // A header cannot follow course moves that have none, so there a heading takes its place.
    const isHeaderless = this.keepsText && this.#hasCourseLogs && !hasHeader(this.file.grammar.text);
    return isHeaderless ? log.replace(/.*/, "Solution") : log;
  }
}

/** A level that is written anew: any notes on its collection, its title, its board and its own notes. */
export function levelText(
  preface: readonly string[] = [],
  title: string | null,
  board: string,
  notes: readonly string[] = [],
): string {
  const lines = (texts: readonly string[]) => texts.map((text) => `${printable(text.replace(/\s+/g, " "))}\n`).join("");
  return [lines(preface), lines(title ? [`; ${title}`] : []), board + lines(notes)].filter(Boolean).join("\n");
}

/** Whether a log is headed as a saved game, which need not solve, and may have been played backwards. */
export function isSavedGame({ title, verdict, error }: Result): boolean {
  return /snapshot|save ?game/i.test(title ?? "") && (verdict === "unfinished" || error?.code === "unsupported");
}

/** A log of steps below a title that says what it is, or undefined if it has no step. */
export function stepsText({ moves, isSolved }: NewLog, steps?: DeclaredSteps): string | undefined {
  const count = (test: (move: Move) => boolean) => sumOf(moves, (move) => (test(move) ? move.steps : 0));
  const [length, pushes] = [count(() => true), count(({ kind }) => kind === "push")];
  return length > 0
    ? `${isSolved ? "Solution" : "Savegame"} ${length}/${pushes}\n${writeSteps(moves, steps)}`
    : undefined;
}

/**
 * The offset at which each level's own text starts, and then the length. In a whole file, the first has the preface too.
 * They are found by their lines, as the Parser's text lacks the characters that have no width.
 */
function cutsIn(text: string, { source, boards }: Contents, isWhole: boolean): number[] {
  let [line, offset] = [1, 0];
  const cuts = boards.map(({ start = 0 }, index) => {
    for (const wanted = index === 0 && isWhole ? 1 : source.lineAt(start); line < wanted; line++)
      offset = lineAt(text, offset).end;
    return offset;
  });
  return [...cuts, text.length];
}
