import { sumOf } from "../engine/lists.js";
import { searchLevel } from "../engine/search.js";
import { figure, plural, rounded } from "../engine/text/words.js";
import { type AssignedLevel, type Assignment, maxScoreOf, sizeOfPart } from "./assignment/Assignment.js";
import { scoreOf } from "./marking/answers.js";
import type { Answer } from "./marking/Marks.js";
import { instructorsFiles } from "./marking/programs/instructorsFiles.js";
import { ProgramRunner, type RunOptions } from "./marking/programs/ProgramRunner.js";

/** What verifying an assignment found. */
interface VerifiedAssignment {
  /** A heading, a line for each level, and any on the reference program. */
  readonly lines: readonly string[];
  /** What is proved to be wrong with it. */
  readonly faults: readonly string[];
  /** The levels that have a remark which the instructor should read. */
  readonly doubts: readonly string[];
}

/** Solves each level, and runs the reference program if there is one. Throws a UsageError if that fails. */
export async function verifyAssignment(assignment: Assignment, options: RunOptions): Promise<VerifiedAssignment> {
  const { title, levels, program, puzzle, hasParts } = assignment;
  const width = Math.max(...levels.map(({ name }) => name.length));
  const lines = [
    `${title}: ${plural(levels.length, hasParts ? "part" : "level")}, ${plural(maxScoreOf(assignment), "point")}`,
  ];
  const faults: string[] = [];
  const doubts: string[] = [];
  for (const [index, level] of levels.entries()) {
    const { name, points, par, solution, isHidden } = level;
    options.showProgress(() => `solving ${name}, level ${index + 1} of ${levels.length}`);
    // Ctrl-C is heard here, between two levels.
    await new Promise(setImmediate);
    const { state, remark } = verifyLevel(assignment, level);
    const facts = [
      plural(points, "point"),
      isHidden ? "hidden" : [],
      hasParts ? [] : par === null ? "no par" : `par ${par}`,
    ].flat();
    const proof = solution ? `; the solution takes ${plural(solution.length, puzzle.unit)}` : "";
    lines.push(`  ${name.padEnd(width)}  ${facts.join(", ")}; ${remark}${proof}`);
    if (state === "impossible") faults.push(`${name}: ${remark}`);
    if (state === "doubtful") doubts.push(name);
  }
  if (!program || faults.length > 0) return { lines, faults, doubts };
  const { leftOut } = await instructorsFiles(assignment, []);
  lines.push(...leftOut.map((notice) => `Note: ${notice}.`));
  if (!program.reference)
    return { lines: [...lines, 'There is no "reference", so no program was run.'], faults, doubts };

  const answers = (await ProgramRunner.using(assignment, options, (programs) => programs.runReference())) as Answer[];
  const score = rounded(sumOf(answers, (answer) => scoreOf(assignment.deadline, answer) ?? 0));
  const slowest = Math.max(...answers.map(({ seconds }) => seconds ?? 0));
  const passes = hasParts ? "passes every part" : "solves every level";
  lines.push(`The reference ${passes}, for ${plural(score, "point")}, in at most ${slowest} s each.`);
  return { lines, faults, doubts };
}

/** What the solver says of one level. */
interface Verification {
  /** `impossible` is proved. `doubtful` is what the instructor should read, but need not change. */
  readonly state: "sound" | "doubtful" | "impossible";
  readonly remark: string;
}

/** Solves a level, and compares what is found with what the assignment says of it. */
function verifyLevel({ puzzle, rules, program }: Assignment, level: AssignedLevel): Verification {
  const { board, par, solution, isUnsolvable, proof } = level;
  const is = (state: Verification["state"], remark: string) => ({ state, remark });
  if (!board) return is("sound", sizeOfPart(level));
  const { status, length, shortest, lowerBound, reason } =
    proof ?? searchLevel(puzzle, board, rules, par === null && !rules.maxSteps);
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
  if (lowerBound > (rules.maxSteps ?? lowerBound)) return is("impossible", `"maxSteps" is too low, as ${fewest}`);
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
