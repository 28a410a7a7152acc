import type { Assignment } from "../../assignment/Assignment.js";
import { hasPenalty } from "../../assignment/Assignment.js";
import type { Roll } from "../../intake/Roll.js";
import type { Hold } from "../../intake/Student.js";
import { hold } from "../../intake/Student.js";
import { readContent } from "../../intake/uploads.js";
import type { KnownFile, Override, Question } from "../Marks.js";
import { isOldStampCurrent, Stamps } from "./Ledger.js";

/**
 * The questions that are about no one student: whose some files are, and who was late. `rows` are the decisions on them.
 * A decision holds for the files that it was asked about, so a download with any other asks again.
 */
export async function classQuestions(
  roll: Roll,
  strayHolds: readonly Hold[],
  { deadline }: Assignment,
  rows: readonly Override[],
): Promise<Question[]> {
  const asked = strayHolds.map((hold) => ({
    hold,
    items: roll.strays.filter(({ path }) => hold.files.includes(path)),
  }));
  if (roll.noLateness && hasPenalty(deadline)) {
    const { why, cure } = roll.noLateness;
    const byHand = "accept that everyone was on time, and add a row with the days late for each student who was not";
    const reason = `late work loses marks, but we cannot tell who was late: ${why}`;
    const items = roll.inOrder().flatMap(({ uploads }) => uploads.map(({ item }) => item));
    asked.push({
      hold: {
        ...hold("unclear-lateness", reason, cure ? `${cure}. Failing that, ${byHand}` : byHand),
        topic: "a download that does not say who was late",
      },
      items,
    });
  }

  const questions: Question[] = [];
  for (const { hold, items } of asked) {
    const files: Pick<KnownFile, "name" | "sha256">[] = [];
    for (const item of items) files.push({ name: item.path, sha256: (await readContent(item, 0)).sha256 });
    const stamps = new Stamps([]);
    const one = { level: undefined, hold: { ...hold, facts: files.map(({ name, sha256 }) => `${name} ${sha256}`) } };
    const work = stamps.of([], [one]);
    const answers = (row: Override) =>
      row.code === hold.code &&
      (!row.work || stamps.lists(row.work, one) || isOldStampCurrent(row.work, undefined, files, []));
    const own = rows.filter(answers).map((row) => (row.work.startsWith("c") ? row : { ...row, work }));
    const outcome = hold.code === "no-owner" ? "These files count for nobody." : "Everyone else counts as on time.";
    const mark = { status: "solved", outcome, file: null, score: null, isPlayed: false } as const;
    questions.push({ level: undefined, holds: [hold], isOpen: own.length === 0, work, mark, rivals: [], rows: own });
  }
  return questions;
}
