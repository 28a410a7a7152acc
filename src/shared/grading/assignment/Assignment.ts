import type { DeclaredNotation } from "../../engine/DeclaredNotation.js";
import type { GameError } from "../../engine/GameError.js";
import { sumOf } from "../../engine/lists.js";
import type { Puzzle } from "../../engine/Puzzle.js";
import type { Rules, StartingBoard } from "../../engine/Referee.js";
import { rounded } from "../../engine/rounded.js";
import type { Finding } from "../../engine/Solver.js";
import type { LevelMatcher } from "../../engine/text/LevelMatcher.js";
import type { NamedCase } from "../../harness/suite/readSuite.js";
import type { Deadline } from "./Deadline.js";
import { sha256 } from "./sha256.js";

/** One level of an assignment. It has either a board, or the cases of one part of a suite. */
export interface AssignedLevel {
  readonly name: string;
  readonly board?: StartingBoard;
  readonly cases?: readonly NamedCase[];
  /** The level as a program gets it, if the assignment asks for one. */
  readonly text: string | undefined;
  readonly points: number;
  readonly par: number | null;
  /** The share of the points that depends on par. */
  readonly efficiency: number;
  /** Whether that share is all or nothing. */
  readonly isParStrict: boolean;
  /** The most that unfinished play earns, as a share of the points. */
  readonly partial: number;
  /** The instructor's own solution, if there is one and it has been checked. */
  readonly solution: InstructorsSolution | undefined;
  /** The search that gave `par: auto`. */
  readonly proof: Finding | undefined;
  /** Seconds, if they are not the program's usual. */
  readonly timeout: number | undefined;
  /** Whether students see their score and the kind of any failure, but not the level or their output. */
  readonly isHidden: boolean;
  /** Whether the right answer is that there is no solution. */
  readonly isUnsolvable: boolean;
}

/** What is kept of an instructor's solution. */
interface InstructorsSolution {
  /** As the assignment names it. */
  readonly path: string;
  readonly length: number;
  /** The same for logs with the same moves. */
  readonly fingerprint: string | null;
}

/** How to get a log from a student's program. */
export interface Program {
  /** Files of the student's. The commands run in the folder that has them all. */
  readonly requires?: readonly string[] | undefined;
  readonly build?: string;
  /** For the shell, perhaps with `{level}` and `{output}`. */
  readonly run: string;
  /** The instructor's files and folders: where each is on disk, and where it goes among the student's. */
  readonly files: readonly { readonly from: string; readonly to: string }[];
  /** Seconds for each run, by its `clock`. */
  readonly timeout: number;
  readonly clock: "cpu" | "wall";
  /** Fixed names in the program's folder, for the level that it reads and the log that it writes. */
  readonly input?: string;
  readonly output?: string;
  /** MiB. */
  readonly memory: number;
  /** The first group of its last match is the log. */
  readonly answer?: RegExp;
  /** The line of output that says that there is no solution. */
  readonly unsolvable?: string;
  /** The folder with the instructor's own program. */
  readonly reference?: string;
}

/** What an instructor has set. */
export interface Assignment {
  readonly puzzle: Puzzle;
  readonly file: string;
  readonly title: string;
  readonly rules: Rules;
  readonly notation: DeclaredNotation | undefined;
  /** Undefined if students hand in files of moves. */
  readonly program: Program | undefined;
  /** Whether its levels are the parts of a suite. */
  readonly hasSuite: boolean;
  /** Where that suite is. */
  readonly suiteFile: string | undefined;
  /** The error for a case that our own rules fail, where no reference program shows that the course's rules differ. */
  readonly disputedCase: GameError | undefined;
  readonly deadline: Deadline;
  /** Globs for students' files that play no part. */
  readonly ignore: readonly string[];
  readonly levels: readonly AssignedLevel[];
  readonly matcher: LevelMatcher<AssignedLevel>;
  /** The files and folders that it names, as it writes them. */
  readonly namedFiles: readonly string[];
}

/** The points of all the levels. */
export function maxScoreOf({ levels }: Assignment): number {
  return rounded(sumOf(levels, ({ points }) => points));
}

/** A digest of what a level asks: its board, or its cases. */
export function levelSha256({ puzzle }: Assignment, { board, cases = [] }: AssignedLevel): string {
  const asked = cases.map(({ board, moves, expect }) => [board, moves, expect]);
  return sha256(board ? puzzle.referee.writeBoard(board) : JSON.stringify(asked));
}
