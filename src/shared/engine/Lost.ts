import type { Diagnostic, Picture, Place, Square } from "./Diagnostic.js";
import { figure } from "./text/words.js";

/** The move after which a game is proved to be past saving. */
export interface Lost {
  /** The number of the log's entry, from 1; or 0 if the board had no solution. */
  readonly move: number;
  /** Whether a win was still possible just before it, by proof. If not, an earlier move may have lost. */
  readonly exact: boolean;
  /** As in "the crate at (3,1) is in a corner". */
  readonly reason: string;
  /** What is to blame, where it stands just after the move. */
  readonly squares: readonly Square[];
  /** The board just after the move, with `squares` marked. */
  readonly picture: Picture | undefined;
  /** The number of a later move that is illegal, if there is one. */
  readonly illegalAt?: number;
  /** Where the move is written. */
  readonly place?: Place;
}

/** "after move 7 the level can no longer be solved: the crate at (3,1) is in a corner" */
export function lostInWords({ move, exact, reason }: Pick<Lost, "move" | "exact" | "reason">): string {
  if (move === 0) return `the level cannot be solved even from the start: ${reason}`;
  const when = exact ? `after move ${figure(move)}` : `by move ${figure(move)} at the latest`;
  return `${when} the level can no longer be solved: ${reason}`;
}

/** The same with its place, its picture and what to do, for a report that draws it like an error. */
export function lostInFull(lost: Lost): Omit<Diagnostic, "code"> {
  const { move, exact, illegalAt, place, picture } = lost;
  const advice = exact
    ? `take move ${figure(move)} back, and go another way`
    : `go back to before move ${figure(move)}, or further`;
  const help = move > 0 ? advice : "check the starting board, as no pushes solve it";
  const futile = illegalAt === undefined ? "" : `correcting move ${figure(illegalAt)} cannot save the game: `;
  return { message: lostInWords(lost), place, picture, help: futile + help };
}

/** What to tell of logs whose search was cut short. */
export const SEARCH_CUT_SHORT =
  "there were too many logs to search each in full for a move that lost; to search one, pick it with --level, or give it a file of its own";
