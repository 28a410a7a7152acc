// From a student's judged work and the instructor's decisions to their marks. Nothing here reads a file or plays a log.

import { sumOf } from "../../core/lists.js";
import { rounded } from "../../core/rounded.js";
import type { AssignedLevel, Assignment } from "../assignment/Assignment.js";
import { type DaysLate, exactly, knownDays } from "../assignment/Deadline.js";
import { markIn } from "../sites/columns.js";
import { ACCEPT, type Hold, hold } from "../submissions/Hold.js";
import type { Student } from "../submissions/Student.js";
import { chosenFile } from "./chosenFile.js";
import { type DecidedLevel, decideLevel, settles } from "./decideLevel.js";
import { digestOf } from "./examine.js";
import { bestCasesOf, holdsOf } from "./holdsOf.js";
import type { ExaminedWork, Graded, LevelWork, Mark, Override } from "./Marks.js";
import { shareOf } from "./score.js";

/**
 * Marks one student. Any doubt that their overrides leave becomes a hold. Throws `bad-config` for a faulty override.
 */
export function decide(
  assignment: Assignment,
  student: Student,
  work: ExaminedWork,
  overrides: readonly Override[],
): Graded {
  // To accept a lower mark is a decision about the mark that was in the gradebook, too.
  const cellDigest = () => digestOf(student.cell?.mark, [{ name: work.digestOf(undefined), sha256: null }]);
  const digests = overrides.some((row) => row.work)
    ? [cellDigest(), ...[undefined, ...assignment.levels].map(work.digestOf)]
    : [];
  const rows = overrides.filter((row) => !row.work || digests.includes(row.work));
  const stale = overrides.filter((row) => !rows.includes(row));
  // A decision about work that has changed since is asked for again, unless it has been made again.
  const toAskAgain = stale.filter((old) => !rows.some((row) => row.work && row.level === old.level));

  const works = assignment.levels.map((level) => levelWork(work, level, rows, toAskAgain));
  const decided = assignment.levels.map((level, at) => decideLevel(assignment, level, works[at] as LevelWork, rows));
  const computed = assignment.levels.map((level, at) => markOf(level, decided[at] as DecidedLevel));

  const used = new Set(decided.flatMap((level) => level.used));
  const doubts = decided.flatMap((level) => level.doubts);
  const levelHolds = holdsOf(doubts);
  const isAllScored = computed.every(({ override }) => override?.score !== undefined);
  const lateness = latenessHold(assignment, computed);
  const isAbsent = student.uploads.length === 0 && !rows.some((row) => row.settles || row.score !== undefined);
  const unsure = new Set([...levelHolds, ...lateness].flatMap(({ levels }) => levels));
  const least = sumOf(computed, ({ name, score }) => (unsure.has(name) ? 0 : (score ?? 0)));
  const mayBeLate =
    unsure.size > 0 ||
    computed.some(({ daysLate, score, override }) => score && !daysLate && override?.score === undefined);
  const own = (
    isAllScored ? [] : [...student.holds, ...work.holds, ...(isAbsent ? [] : lowerMark(student, least))]
  ).filter(({ isForClass }) => !isForClass || mayBeLate);
  const askedAgain = isAllScored ? [] : wholeAgain(toAskAgain, [...own, ...levelHolds, ...lateness]);
  const unaccepted = [...own, ...askedAgain].filter(({ code }) => {
    const row = rows.find((row) => settles(row, code, "accept") || settles(row, code, "best"));
    if (row) used.add(row);
    return !row;
  });
  const isExcused = student.isExcused === true;
  const holds = isExcused ? [] : [...unaccepted, ...levelHolds, ...lateness];

  const held = new Set(holds.flatMap(({ levels }) => levels));
  const levels = computed.map((mark) => (held.has(mark.name) ? { ...mark, score: null } : mark));
  const total = computed.some(({ score }) => score === null)
    ? null
    : rounded(sumOf(computed, ({ score }) => score ?? 0));
  const release = rows.find((row) => row.settles === "accept" && (!row.code || (used.has(row) && !row.level)));
  if (release && holds.length === 0) used.add(release);
  const isFutile = (row: Override) => !used.has(row) && holds.some(({ code }) => code === row.code);
  const daysLate = latenessOf(student, levels, rows);
  const counted = new Set(levels.map(({ file }) => file));
  const skipped = [...work.skipped, ...works.flatMap(({ passedOver }) => passedOver)];
  return {
    marks: {
      id: student.id,
      name: student.name,
      rosterName: student.rosterName,
      late: (daysLate?.least ?? 0) > 0,
      daysLate: knownDays(daysLate),
      score: holds.length > 0 || (isExcused && isAbsent) ? null : total,
      isExcused,
      isAbsent,
      accepted: release && holds.length === 0 ? release.reason : null,
      levels,
      unmatched: work.unmatched.filter((file) => !counted.has(file) && !skipped.some((other) => other.file === file)),
      skipped: skipped.filter(({ file }) => !counted.has(file)),
      holds,
      computed: total,
      ledger: rows.filter((row) => !isFutile(row)),
      decisions: rows.filter((row) => used.has(row)),
      remarks: [
        ...stale.map(({ where }) => `${where} was about work that has changed since, so it no longer counts`),
        ...rows.filter((row) => !used.has(row)).map((row) => unusedRemark(row, holds.length > 0)),
      ],
      digests: new Map(
        holds.length > 0 ? [...digestsOf(work, assignment.levels, held), [LOWER_MARK, cellDigest()]] : [],
      ),
      folder: work.folder,
    },
    evidence: decided.map(({ answer }) => answer.evidence),
    bestCases: isExcused ? [] : bestCasesOf(doubts),
  };
}

/** A level's work with the file that the instructor chose, and with a doubt if their last decision on it has lapsed. */
function levelWork(
  work: ExaminedWork,
  level: AssignedLevel,
  rows: readonly Override[],
  lapsed: readonly Override[],
): LevelWork {
  const row = rows.find((row) => row.level === level && row.file);
  const path = row && work.choices && chosenFile(row, work.choices).item.path;
  const found = work.levelWork(level, path);
  const { answer, doubts } = found;
  if (row && path && answer.error?.code === "not-text") {
    throw row.fault(answer.outcome, "give a score, or save its text in the download as a .txt file");
  }
  const old = answer.earned === level.points ? undefined : lapsed.find((row) => row.level === level);
  if (!old) return found;
  const again = {
    code: old.code ?? "unmatched-file",
    files: [[answer.file ?? "", lapsedReason(old)]],
    advice: "",
  } as const;
  // If the old doubt still applies, it keeps its best case. If not, the instructor is asked all the same.
  const same = doubts.find(
    ({ code, best }) => code === again.code && (best?.answer.earned ?? 0) > (answer.earned ?? 0),
  );
  const renewed = same ? { ...same, files: [...same.files, ...again.files] } : again;
  return { ...found, doubts: [...doubts.filter((doubt) => doubt !== same), renewed] };
}

/**
 * Holds the student again for each lapsed decision that was about no one level, unless that hold has come back anyway.
 */
function wholeAgain(lapsed: readonly Override[], holds: readonly Hold[]): Hold[] {
  const help = 'look at the new work, and write "accept" as the score in its row of review.csv, or decide again';
  return lapsed
    .filter(({ level, code, settles }) => !level && !settles && !holds.some((other) => other.code === code))
    .map((old) => hold(old.code ?? "unmatched-file", lapsedReason(old), help));
}

function lapsedReason({ file, score, late, settles, reason }: Override): string {
  const decided = file ?? score ?? settles ?? `${late} days late`;
  return `the work has changed since it was settled with ${decided}${reason ? ` (${reason})` : ""}`;
}

function unusedRemark({ where, settles }: Override, isHeld: boolean): string {
  const why = isHeld
    ? "no hold that it can settle; where there is no mark to accept, give a file or a score"
    : "no hold";
  return `${where} says ${settles}, but there is ${why}`;
}

function digestsOf(work: ExaminedWork, levels: readonly AssignedLevel[], held: ReadonlySet<string>) {
  const named = [undefined, ...levels.filter(({ name }) => held.has(name))];
  return named.map((level) => [level?.name ?? "", work.digestOf(level)] as const);
}

function markOf(level: AssignedLevel, { answer: found, score, doubts, decision }: DecidedLevel): Mark {
  const { evidence, ...answer } = found;
  return {
    ...answer,
    name: level.name,
    score,
    maxScore: level.points,
    late: (answer.daysLate?.least ?? 0) > 0,
    override: decision,
    advice: doubts.map(({ advice }) => advice).filter(Boolean),
    output: (level.isHidden && evidence?.output) || null,
  };
}

/** The key of the digest for the hold `lower-mark`. No level has this name. */
export const LOWER_MARK = "-";

/** A hold if the upload may replace what is in the gradebook by less. `least` is the total without the held levels. */
function lowerMark({ cell }: Student, least: number): Hold[] {
  if (!cell?.mark || cell.isLocked) return [];
  const now = rounded(least * cell.scale);
  if (now >= (markIn(cell.mark) ?? Infinity)) return [];
  const reason = `the gradebook has the mark ${cell.mark}, and this work is sure of only ${now}`;
  return [hold("lower-mark", reason, `to replace that mark, ${ACCEPT}; to keep it, give scores that add up to it`)];
}

/** A hold if the share that some work keeps depends on a day that the site does not give. */
function latenessHold({ deadline }: Assignment, marks: readonly Mark[]): Hold[] {
  const vague = marks.filter((mark) => mark.score === null && shareOf(deadline, mark) === undefined);
  const daysLate = vague[0]?.daysLate;
  if (!daysLate) return [];
  const { least, most } = daysLate;
  const reason = Number.isFinite(most)
    ? `was handed in ${least} or ${most} days late, and the site does not say which`
    : `${least > 0 ? "was" : "may have been"} handed in late, and the site does not say how late`;
  const help = "look up when it came, and write the days in the column late of its row in review.csv";
  const files = [...new Set(vague.flatMap(({ file }) => file ?? []))];
  return [{ ...hold("unclear-lateness", reason, help, files), levels: vague.map(({ name }) => name) }];
}

/** A student is as late as their latest work that counts, or failing any, as the latest that they handed in. */
function latenessOf(
  { uploads }: Student,
  marks: readonly Mark[],
  overrides: readonly Override[],
): DaysLate | undefined {
  const counted = marks.flatMap(({ daysLate }) => daysLate ?? []);
  const set = overrides.find(({ level, late }) => !level && late !== undefined)?.late;
  if (counted.length === 0 && set !== undefined) return exactly(set);
  const all = counted.length > 0 ? counted : uploads.flatMap(({ daysLate }) => daysLate ?? []);
  const later = (a: DaysLate, b: DaysLate) => ({ least: Math.max(a.least, b.least), most: Math.max(a.most, b.most) });
  return all.length > 0 ? all.reduce(later) : undefined;
}
