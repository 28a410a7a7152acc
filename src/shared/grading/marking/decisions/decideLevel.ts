import type { AssignedLevel, Assignment, DaysLate } from "../../assignment/Assignment.js";
import { exactly } from "../../assignment/Assignment.js";
import type { Hold } from "../../intake/Student.js";
import { hold } from "../../intake/Student.js";
import { scoreOf } from "../answers.js";
import type { Alternative, Answer, Decision, ExaminedWork, LevelWork, Override, Question } from "../Marks.js";
import type { Ledger } from "./Ledger.js";
import { chosenFile } from "./readOverrides.js";

/** One level, once the instructor's decisions have been applied to it. */
export interface DecidedLevel {
  readonly answer: Answer;
  /** As it was computed or decided, though it may still be held. */
  readonly score: number | null;
  readonly decision: Decision | null;
  readonly question: Question;
  /** Whether all that it lacks is how late it was, which is asked once for all such levels. */
  readonly lacksDays: boolean;
}

/** Gives a level its score and its question. Throws `bad-config` for a row that cannot be applied. */
export function decideLevel(
  { deadline }: Assignment,
  level: AssignedLevel,
  work: LevelWork,
  student: ExaminedWork,
  ledger: Ledger,
): DecidedLevel {
  const {
    rows,
    holds,
    open,
    work: stamp,
  } = ledger.on(level, work.holds, scoreOf(deadline, work.answer) === level.points);
  const blanket = ledger.wholeRows.filter(
    (row) => row.settles && holds.some((hold) => ledger.answers(row, { level, hold })),
  );
  const decision = decisionOf(rows, blanket, ledger.wholeRows);
  const { late, settles } = decision;
  const timed = (answer: Answer) =>
    late === undefined || answer.status === "missing" ? answer : { ...answer, daysLate: exactly(late) };

  const choice = rows.find(({ file }) => file);
  const marked = (choice && chosenAnswer(choice, level, student)) ?? work.answer;
  const answer = timed((settles === "best" && work.best) || marked);
  // The best case that the instructor saw stands, unless they have since said how late it was.
  const seen = settles === "best" && (late === undefined || !work.best) ? decision.best : undefined;
  const score = decision.score ?? seen ?? scoreOf(deadline, answer);

  // A word cannot settle a level that has no mark to accept, or no best case to give.
  const isFutile =
    decision.score === undefined &&
    seen === undefined &&
    (answer.earned === null || (settles === "best" && !work.best));
  const options = [work.answer, work.best ?? [], work.rivals ?? []].flat().map(timed);
  const needsDays = (one: Answer) => one.earned !== null && scoreOf(deadline, one) === null;
  const isOpen = open.length > 0 || (holds.length > 0 && (isFutile || score === null));
  const days = isOpen ? options.filter(needsDays).slice(0, 1).map(latenessHold) : [];

  const alternativeOf = (one: Answer): Alternative => {
    const { status, outcome, file, evidence } = one;
    return {
      status,
      outcome,
      file,
      score: scoreOf(deadline, timed(one)),
      isPlayed: evidence?.result?.recording !== undefined,
    };
  };
  return {
    answer,
    score,
    decision: rows.length > 0 || late !== undefined ? decision : null,
    lacksDays: !isOpen && score === null && needsDays(answer),
    question: {
      level,
      holds: [...new Set(holds), ...days],
      isOpen,
      work: stamp,
      mark: work.answer.earned === null ? undefined : alternativeOf(work.answer),
      best: work.best && alternativeOf(work.best),
      rivals: (work.rivals ?? []).map(alternativeOf),
      rows,
    },
  };
}

/**
 * What a level's own `rows` come to, with those for the whole student that answer its holds. Of its own, only those that
 * answer the most say how it is settled, as the others were about an earlier question.
 */
function decisionOf(rows: readonly Override[], blanket: readonly Override[], wholeRows: readonly Override[]): Decision {
  const latest = rows.filter(({ work }) => work.length === rows[0]?.work.length);
  const first = <Key extends keyof Decision>(key: Key, among: readonly Override[]) =>
    among.find((row) => row[key] !== undefined)?.[key];
  const ways = (latest.some(({ settles }) => settles) ? latest : blanket).map(({ settles }) => settles);
  const timing = [...rows, ...wholeRows].find(({ late }) => late !== undefined);
  return {
    file: first("file", rows),
    score: first("score", latest),
    late: timing?.late,
    settles: (["best", "accept"] as const).find((way) => ways.includes(way)),
    best: first("best", latest),
    reason: [...new Set([...latest, timing].map((row) => row?.reason).filter(Boolean))].join("; "),
  };
}

function chosenAnswer(row: Override, level: AssignedLevel, student: ExaminedWork): Answer | undefined {
  const answer = student.answerIn?.(chosenFile(row, student.files), level);
  if (answer?.error?.code === "not-text")
    throw row.fault(answer.outcome, "give a score, or save its text in the download as a .txt file");
  return answer;
}

/** The hold for work whose share of its mark depends on a day that the site does not give. */
export function latenessHold({ daysLate }: Pick<Answer, "daysLate">): Hold {
  const { least, most } = daysLate as DaysLate;
  const reason = Number.isFinite(most)
    ? `it was handed in ${least} or ${most} days late, and the site does not say which`
    : `it ${least > 0 ? "was" : "may have been"} handed in late, and the site does not say by how many days`;
  return {
    ...hold("unclear-lateness", reason, "look up when it came, and give the days late"),
    topic: "late by an unknown number of days",
  };
}
