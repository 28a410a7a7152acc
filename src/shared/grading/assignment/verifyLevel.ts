import { searchLevel } from "../../engine/search/searchLevel.js";
import { figure, plural } from "../../engine/text/words.js";
import type { AssignedLevel, Assignment } from "./Assignment.js";

/** What the solver says of one level. */
interface Verification {
  /** `impossible` is proved. `doubtful` is what the instructor should read, but need not change. */
  readonly state: "sound" | "doubtful" | "impossible";
  readonly remark: string;
}

/** Solves a level, and compares what is found with what the assignment says of it. */
export function verifyLevel({ puzzle, rules, program }: Assignment, level: AssignedLevel): Verification {
  const { board, cases = [], par, solution, isUnsolvable, proof } = level;
  const is = (state: Verification["state"], remark: string) => ({ state, remark });
  if (!board) return is("sound", plural(cases.length, "case"));
  const { status, length, shortest, lowerBound, reason } = proof ?? searchLevel(puzzle, board, rules, par === null);
  const units = (count: number) => plural(count, puzzle.unit);

  if (isUnsolvable) {
    if (status === "solved") return is("impossible", `it is declared unsolvable, but ${units(length)} solve it`);
    return status === "unsolvable"
      ? is("sound", "it has no solution, as declared")
      : is("doubtful", "the search gave up, so it is not proved unsolvable");
  }
  if (status === "unsolvable")
    return is(
      "impossible",
      `it has no solution: ${reason}${program ? '; if that is meant, add "unsolvable: true"' : ""}`,
    );
  const fewest = shortest ? `the fewest is ${units(length)}` : `it takes at least ${units(lowerBound)}`;
  if (par !== null && par < lowerBound) return is("impossible", `nobody can reach par, as ${fewest}`);

  const best = Math.min(
    status === "solved" ? length : Number.POSITIVE_INFINITY,
    solution?.length ?? Number.POSITIVE_INFINITY,
  );
  if (!Number.isFinite(best)) return is("doubtful", "the search gave up, so it is not known to have a solution");
  if (par === null) return is("sound", "it has a solution");
  if (shortest)
    return par === length
      ? is("sound", "that is the fewest")
      : is("doubtful", `par is above the fewest, ${units(length)}`);
  const known = `the fewest is from ${figure(lowerBound)} to ${units(best)}`;
  return is("doubtful", `the search gave up${best > par ? ", and par is not known to be reachable" : ""}: ${known}`);
}
