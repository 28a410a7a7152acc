import type { DeclaredNotation } from "../../shared/core/DeclaredNotation.js";
import { DeclaredBoards } from "./declared/DeclaredBoards.js";
import { LURD, Spelling } from "./lurd/Spelling.js";

/** What a file is read with: the usual notations, or a course's own. */
export interface Dialect {
  readonly spelling: Spelling;
  /** These are looked for before the usual boards. */
  readonly boards?: DeclaredBoards | undefined;
  /** Whether a `>` at the start of a line is mail's, and not a square or a step. */
  readonly dropsQuoteMarks: boolean;
}

/** The dialect of a notation that has no fault. */
export function dialectOf({ board, moves }: DeclaredNotation = {}): Dialect {
  const spelling = moves ? new Spelling(moves) : LURD;
  return {
    spelling,
    boards: board && new DeclaredBoards(board, spelling),
    dropsQuoteMarks: !Object.values({ ...board, ...moves }).includes(">"),
  };
}
