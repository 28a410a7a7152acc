import type { AssignedLevel, Assignment } from "../../assignment/Assignment.js";
import { lastAttempt } from "../../submissions/attempts.js";
import { fileSorter, type LogFile } from "../../submissions/fileSorter.js";
import { openUploads, type StudentFile, type UnopenedFile } from "../../submissions/openUploads.js";
import type { Skipped } from "../../submissions/Student.js";
import { type AnswerJudge, blankAnswer, errorAnswer } from "../answerJudge.js";
import { type Doubt, holdsOf } from "../Doubt.js";
import { downloadInside } from "../downloadInside.js";
import type { Answer } from "../Marks.js";
import type { Examiner } from "../markStudent.js";
import { chosenFile, decisionFor, type Override } from "../Override.js";
import { assignFiles } from "./assignFiles.js";
import { chooseFile } from "./chooseFile.js";
import { FileJudge } from "./FileJudge.js";
import { unmatchedDoubt } from "./unmatchedDoubt.js";

/** A level's answer, and the files that it was chosen from. */
interface ExaminedLevel {
  readonly level: AssignedLevel;
  readonly answer: Answer;
  readonly candidates: readonly LogFile[];
  readonly doubt?: Doubt;
}

/** Makes the examiner for an assignment whose answers are files of moves. */
export function fileExaminer(assignment: Assignment, judgeAnswer: AnswerJudge): Examiner {
  const sortFiles = fileSorter(assignment);

  return async ({ uploads }, overrides) => {
    const { files, unopened } = await openUploads(uploads);
    const { logs, others, harmless, skipped, read } = await sortFiles(files);
    const judge = new FileJudge(assignment, judgeAnswer, read);
    const chosen = new Map(
      overrides.flatMap((row) => (row.file ? [[row.level, chosenFile(row, files)] as const] : [])),
    );
    const { named, doubts: unclear } = await assignFiles(logs, judge, new Set([...chosen.values()].map(pathOf)));

    const examined: ExaminedLevel[] = [];
    for (const [level, own] of named) {
      const candidates = own.length > 0 ? own : logs.filter(({ likelyLevel }) => likelyLevel === level);
      const file = chosen.get(level);
      const found = file
        ? { answer: await judge.answer(level, file) }
        : await examine(level, candidates, unopened, judge);
      if (file && found.answer.error?.code === "not-text" && others.includes(file)) {
        const row = overrides.find((row) => row.level === level && row.file) as Override;
        throw row.fault(found.answer.outcome, "give a score, or save its text in the download as a .txt file");
      }
      examined.push({ level, candidates, ...found });
    }

    const counted = new Set(examined.map(({ answer }) => answer.file));
    const isSpare = (file: StudentFile) => !counted.has(pathOf(file));
    const unmatched = {
      logs: logs.filter((file) => !file.match && isSpare(file)),
      others: others.filter(isSpare),
      latestAttempt: Math.max(0, lastAttempt(examined.flatMap(({ candidates }) => candidates))),
    };
    const doubts: Doubt[] = [];
    for (const { level, answer, doubt } of examined) {
      const decision = decisionFor(level, overrides);
      if (decision?.score !== undefined) continue;
      const unread = unreadDoubt(level, answer, decision?.file ? [] : unopened);
      if (unread) doubts.push(unread);
      if (decision?.file) continue;
      const hasOwnFile = named.get(level)?.length !== 0;
      const spare = doubt ?? (await unmatchedDoubt(level, answer, hasOwnFile, unmatched, judge));
      doubts.push(...unclear.filter((other) => other.level === level), ...(spare ? [spare] : []));
    }

    const passedOver = [...skipped, ...examined.flatMap(passedOverFor), ...unopened.map(asSkipped)];
    const explained = new Set(passedOver.map(({ file }) => file));
    return {
      answers: examined.map(({ answer }) => answer),
      holds: [...downloadInside(files), ...holdsOf(doubts)],
      unmatched: [...unmatched.logs, ...unmatched.others, ...harmless.filter(isSpare)]
        .map(pathOf)
        .filter((path) => !explained.has(path)),
      skipped: passedOver.filter(({ file }) => !counted.has(file)),
    };
  };
}

const pathOf = ({ item }: StudentFile) => item.path;

/** Judges the latest attempt at a level, unless something stands in the way of knowing which that is. */
async function examine(
  level: AssignedLevel,
  candidates: readonly LogFile[],
  unopened: readonly UnopenedFile[],
  judge: FileJudge,
): Promise<Pick<ExaminedLevel, "answer" | "doubt">> {
  const latest = lastAttempt(candidates);
  const laterZip = unopened.find(({ attempt }) => attempt > latest);
  if (laterZip)
    return { answer: { ...errorAnswer("error", laterZip.error), file: pathOf(laterZip), daysLate: laterZip.daysLate } };

  const { file, doubt } = await chooseFile(level, candidates, judge);
  if (file) return { answer: await judge.answer(level, file), doubt };
  if (doubt) return { answer: blankAnswer("ambiguous", "several files differ, and nothing says which counts"), doubt };
  const example = level.name + judge.assignment.puzzle.extensions[0];
  return { answer: blankAnswer("missing", `no file is named after it, as ${example} would be`) };
}

/** A doubt if a level's file could not be read, or if a better one may be in a zip that could not be opened. */
function unreadDoubt(level: AssignedLevel, answer: Answer, unopened: readonly UnopenedFile[]): Doubt | undefined {
  const { status, file, outcome, error } = answer;
  if (status === "error")
    return { code: error?.code === "internal" ? "internal" : "unreadable", level, files: [[file ?? "", outcome]] };
  if (status === "solved" || unopened.length === 0) return undefined;
  return { code: "unreadable", level, files: unopened.map((file) => [pathOf(file), file.error.message]) };
}

function passedOverFor({ level: { name }, answer, candidates }: ExaminedLevel): Skipped[] {
  const reason =
    answer.status === "ambiguous" ? `it is one of several files for ${name}` : `another file counts for ${name}`;
  return candidates.map((file) => ({ file: pathOf(file), reason }));
}

function asSkipped(file: UnopenedFile): Skipped {
  return { file: pathOf(file), reason: file.error.message };
}
