import { sumOf } from "../engine/lists.js";
import { rounded } from "../engine/rounded.js";
import { plural } from "../engine/text/words.js";
import { type Assignment, maxScoreOf } from "./assignment/Assignment.js";
import { verifyLevel } from "./assignment/verifyLevel.js";
import type { Answer } from "./marking/Marks.js";
import { instructorsFiles } from "./marking/programs/instructorsFiles.js";
import { ProgramRunner, type RunOptions } from "./marking/programs/ProgramRunner.js";
import { scoreOf } from "./marking/score.js";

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
  const { title, levels, program, puzzle, hasSuite } = assignment;
  const width = Math.max(...levels.map(({ name }) => name.length));
  const lines = [
    `${title}: ${plural(levels.length, hasSuite ? "part" : "level")}, ${plural(maxScoreOf(assignment), "point")}`,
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
      hasSuite ? [] : par === null ? "no par" : `par ${par}`,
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
  const passes = hasSuite ? "passes every part" : "solves every level";
  lines.push(`The reference ${passes}, for ${plural(score, "point")}, in at most ${slowest} s each.`);
  return { lines, faults, doubts };
}
