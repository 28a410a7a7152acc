import { GameError, orError } from "../../shared/engine/GameError.js";
import type { FoundBoard } from "../io/Legend.js";
import type { Level } from "../io/Level.js";
import type { Contents, Parser } from "../io/Parser.js";
import type { Move } from "../moves/Move.js";
import type { SokobanOptions } from "./chooseBoard.js";
import type { Played } from "./judgeFile.js";
import { pickedBoard } from "./judgeFile.js";
import type { NewLog } from "./SolutionFile.js";
import { isSavedGame, SolutionFile } from "./SolutionFile.js";

/** Gives the output of `shorten` piece by piece, as the logs are done in their order. */
export class ShortenedFile {
  readonly file: SolutionFile | undefined;
  /** Whether the boards are those of the logs' own file. If not, each level that is solved is taken from its file. */
  readonly #isOwn: boolean;
  /** For each level, how many of its solutions are still to come, and the logs to add to it. */
  readonly #levels = new Map<FoundBoard, { waiting: number; logs: NewLog[] }>();

  constructor(text: string, parser: Parser, logs: readonly Played[], options: SokobanOptions) {
    const solutions = logs.filter(({ result }) => result.verdict === "solved");
    this.#isOwn = solutions.every(({ board, level }) => board && level?.board.equals(board.read()));
    const own = orError(() => {
      const contents = parser.parse();
      const picked = options.level === undefined ? undefined : (pickedBoard(contents, options) ?? contents.boards[0]);
      return new SolutionFile(text, contents, picked && [picked], options.notation);
    });
    const origins = solutions.map((log) => (log.level as Level).origin);
    const other = origins[0]?.file as Contents;
    const boards = [...new Set(origins.map(({ found }) => found))].sort((a, b) => a.number - b.number);
    const file = this.#isOwn ? own : new SolutionFile(other.source.text, other, boards, options.notation);
    const hasNothing = solutions.length === 0 && !logs.every(({ result }) => isSavedGame(result));
    this.file = file instanceof GameError || hasNothing ? undefined : file;
    for (const board of this.file?.boards ?? []) this.#levels.set(board, { waiting: 0, logs: [] });
    for (const log of solutions) this.#levelOf(log).waiting++;
  }

  /** Takes the `best` that was found for a solution. Where the given one stays in the text, only a shorter one is added. */
  add(log: Played, best: readonly Move[]): void {
    const level = this.#levelOf(log);
    const isThere = this.#isOwn && this.file?.keepsText && best.length >= log.result.counts.steps;
    if (!isThere) level.logs.push({ moves: best, isSolved: true });
    level.waiting--;
  }

  /** The levels that are done, and have not been given yet. */
  next(): string {
    let text = "";
    for (const [board, { waiting, logs }] of this.#levels) {
      if (waiting > 0) break;
      text += this.file?.part(board, logs);
      this.#levels.delete(board);
    }
    return text;
  }

  #levelOf({ board, level }: Played) {
    return this.#levels.get((this.#isOwn ? board : level?.origin.found) as FoundBoard) as {
      waiting: number;
      logs: NewLog[];
    };
  }
}
