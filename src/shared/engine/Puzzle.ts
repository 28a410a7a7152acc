import type { DeclaredNotation, Referee, ReplayCodec, Rules } from "./Referee.js";
import type { Solver } from "./Solver.js";

/** What a game hands to the shared commands. */
export interface Puzzle {
  /** The command's name, which is also that of its bundle and its pages. */
  readonly command: string;
  /** The game's name. */
  readonly title: string;
  readonly referee: Referee;
  readonly solver: Solver;
  readonly codec: ReplayCodec;
  /** Of the files that may hold a log, in lower case with the dot. */
  readonly extensions: readonly string[];
  /** The rules that a board's notation gives, and an assignment must set. Elsewhere `--FLAG` and `--no-FLAG` set them. */
  readonly rules: readonly {
    readonly name: string;
    readonly flag: string;
    readonly on: string;
    readonly off: string;
  }[];
  /** Whether a file can hold several levels. */
  readonly hasCollections: boolean;
  /** Whether an assignment may declare its own glyphs and moves. */
  readonly hasNotations: boolean;
  /** Whether unfinished play has a progress that can earn marks. */
  readonly hasPartialCredit: boolean;
  /** What `length` and par count, in the singular. */
  readonly unit: string;
  /** The suites that ship in the package, by name, each with its path from the package's folder. */
  readonly suites: Readonly<Record<string, string>>;
  /** How to read a board, in a sentence or two of Markdown. */
  readonly boardHelp: string;
  /** How to write a log, in a sentence or two of Markdown. */
  logHelp(rules: Rules, notation: DeclaredNotation | undefined): string;
}
