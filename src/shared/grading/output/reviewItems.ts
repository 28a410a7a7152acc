// The holds of a class, as the choices that its page offers.
import type { Choice, Question, ReviewItem } from "../../page/dashboard/ClassPage.js";
import { listed } from "../../text/words.js";
import { maxScoreOf } from "../assignment/Assignment.js";
import type { Mark, Marks, OpenBestCase } from "../marking/Marks.js";
import { ACCEPT, BEST, type Hold } from "../submissions/Hold.js";
import type { ClassMarks } from "./ClassMarks.js";
import { outOf } from "./inWords.js";
import { holdsToSettle, type Row } from "./reviewCsv.js";

const LONGEST_LINE = 200;

/** What the page needs of a best case. The rest of it would keep its file's text in memory. */
export interface ShownBestCase
  extends Pick<OpenBestCase, "level" | "code">,
    Pick<Choice, "status" | "outcome" | "line" | "log"> {}

/** Cuts down a student's best cases. `replayed` are those that their feedback shows, after its `levels`. */
export function shownBestCases(
  all: readonly OpenBestCase[],
  replayed: readonly OpenBestCase[],
  levels: number,
): ShownBestCase[] {
  return all.map((best) => {
    const { level, code, line, answer } = best;
    const text = answer.evidence?.log?.result.played?.text.split(/\r\n?|\n/, line ?? 0)[(line ?? 0) - 1];
    return structuredClone({
      level,
      code,
      status: answer.evidence ? answer.status : undefined,
      outcome: answer.outcome,
      line: line === null ? undefined : { number: line, text: text?.slice(0, LONGEST_LINE) ?? "" },
      log: replayed.includes(best) ? levels + replayed.indexOf(best) : undefined,
    });
  });
}

/** Everything that needs a person. `bestCases` are by student's id. */
export function reviewItems(marks: ClassMarks, bestCases: ReadonlyMap<string, readonly ShownBestCase[]>): ReviewItem[] {
  const indices = new Map(marks.students.map((student, index) => [student, index]));
  return holdsToSettle(marks).map(({ student, hold, rows }) => {
    const { code, levels, rivals, reason, help } = hold;
    const questions = rows.map((row) => {
      const mark = student?.levels.find(({ name }) => name === row.level);
      const best = bestCases.get(student?.id ?? "")?.find((best) => best.level === row.level && best.code === code);
      const ways = student && mark ? levelWays(student, hold, mark, best) : wholeWays(marks, student, hold, row);
      const cause = `${code} ${student && mark ? sourceOfBest(student, mark, ways) : ""}`;
      return { id: student?.id ?? "", code, work: String(row.work ?? ""), cause, ...ways };
    });
    // The usual reason lists the files and their scores. The page shows those as choices, so it needs less.
    const isSpelledOut = code === "rival-files" && rivals.length > 1;
    return {
      student: student && indices.get(student),
      reason: isSpelledOut ? `More than one file could count for ${listed(levels)}.` : reason,
      help: help.replace(ACCEPT, 'pick "As marked"').replace(BEST, 'pick "Best case"'),
      questions,
    };
  });
}

type Ways = Omit<Question, "id" | "code" | "work" | "cause">;

/** What a best case rests on. To excuse a mistyped name is not to give full marks for a file that nobody has read. */
function sourceOfBest({ levels }: Marks, mark: Mark, { choices }: Ways): string {
  const best = choices.find(({ kind }) => kind === "best");
  if (!best?.status) return "unread";
  return levels.some((other) => other !== mark && other.file === best.file) ? "another level" : "played";
}

/** The ways to settle a hold on one level: the mark, the best case, or another of the rival files. */
function levelWays({ levels }: Marks, { scores, rivals }: Hold, mark: Mark, best: ShownBestCase | undefined): Ways {
  const { name, maxScore, status, outcome, file, earned } = mark;
  const level = levels.indexOf(mark);
  const heldScore = scores.find((heldScore) => heldScore.level === name);
  const choices: Choice[] = [];
  // `accept` cannot give a score where there is none.
  if (earned !== null)
    choices.push({
      kind: "accept",
      score: outOf(heldScore?.mark ?? null, maxScore),
      status,
      outcome,
      file,
      log: status === "missing" ? undefined : level,
    });
  if (best)
    choices.push({ ...best, kind: "best", score: outOf(heldScore?.best ?? null, maxScore), file: heldScore?.file });
  for (const { level, file, status, score } of rivals) {
    const isNew = level === name && !choices.some((choice) => choice.file === file);
    if (isNew) choices.push({ kind: "file", score: outOf(score, maxScore), status, file });
  }
  return { level, choices, scored: [level] };
}

/** The ways to settle a hold on a student as a whole, on their program, or on work that is nobody's. */
function wholeWays({ assignment }: ClassMarks, student: Marks | undefined, hold: Hold, row: Row): Ways {
  const outcome = hold.code === "no-owner" ? "This work counts for nobody." : "Everyone else counts as on time.";
  if (!student) return { choices: [{ kind: "accept", outcome }], scored: [] };
  const concerned = student.levels.filter(({ name }) => hold.levels.length === 0 || hold.levels.includes(name));
  const scored = concerned.map((mark) => student.levels.indexOf(mark));
  if (hold.code === "unclear-lateness") return { choices: [], scored, asksDays: true };
  const score = outOf(typeof row.mark === "number" ? row.mark : null, maxScoreOf(assignment));
  const mayAccept = hold.levels.length === 0 || concerned.every(({ earned }) => earned !== null);
  const programs = assignment.program && hold.code === "rival-files" ? hold.files : [];
  const choices: Choice[] = programs.map((file) => ({ kind: "file", file }));
  return { choices: mayAccept ? [{ kind: "accept", score, log: scored[0] }, ...choices] : choices, scored };
}
