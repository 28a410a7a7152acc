import type { AssignedLevel } from "../../assignment/Assignment.js";
import { ARCHIVE, isHarmless, kindOf } from "../../submissions/fileKinds.js";
import type { StudentFile } from "../../submissions/openUploads.js";
import { type Doubt, rivalsInWords } from "../Doubt.js";
import type { Answer } from "../Marks.js";
import type { FileJudge } from "./FileJudge.js";

/** The files of a student's that count for no level. */
interface UnmatchedFiles {
  /** Text files, which can be tried on a level. */
  readonly logs: readonly StudentFile[];
  /** Documents, archives and the like. */
  readonly others: readonly StudentFile[];
  /** The last attempt that has a file for some level. */
  readonly latestAttempt: number;
}

/**
 * A doubt if a file that matched nothing may have been meant for a level. One that names a level is for that one. Any
 * other may be for a level with no file of its own name; otherwise it takes a sign: an archive, a later attempt, a better
 * score.
 */
export async function unmatchedDoubt(
  level: AssignedLevel,
  answer: Answer,
  hasOwnFile: boolean,
  { logs, others, latestAttempt }: UnmatchedFiles,
  judge: FileJudge,
): Promise<Doubt | undefined> {
  const isSolved = answer.status === "solved";
  if (answer.earned === null || (isSolved && answer.earned === level.points)) return undefined;
  const isLater = ({ attempt }: StudentFile) => attempt > latestAttempt;
  const mayBeMeant = (file: StudentFile) => {
    const named = judge.assignment.matcher.mentioned(file.name);
    if (named.length > 0) return named.includes(level) && (!isSolved || isLater(file));
    return isLater(file) || (!isSolved && (!hasOwnFile || ARCHIVE.test(file.name)));
  };

  const unread = others.filter(mayBeMeant);
  const candidates = logs.filter((file) => !isHarmless(file.name) && (!isSolved || isLater(file)));
  const trials = await judge.trials(level, candidates);
  const better = new Set(trials.filter((trial) => (trial.answer.earned ?? 0) > (answer.earned as number)));
  const tried = trials.filter((trial) => better.has(trial) || mayBeMeant(trial.file));
  if (unread.length + tried.length === 0) return undefined;

  const files = [
    ...unread.map(({ item: { path }, name, isTyped }): [string, string] => [
      path,
      `${path} is ${isTyped ? "what they typed into the site, which is not read" : kindOf(name)}`,
    ]),
    ...tried.map((trial): [string, string] => {
      const { path } = trial.file.item;
      const asLevel = rivalsInWords([{ ...judge.rival(level, trial), file: level.name }]);
      return [path, `${path} is named after no one level${better.has(trial) ? `, but fits ${asLevel}` : ""}`];
    }),
  ];
  return { code: "unmatched-file", level, files, rivals: [...better].map((trial) => judge.rival(level, trial)) };
}
