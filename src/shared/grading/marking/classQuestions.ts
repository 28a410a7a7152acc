import type { Assignment } from "../assignment/Assignment.js";
import { hasPenalty } from "../assignment/Deadline.js";
import type { Roll } from "../sites/Roll.js";
import type { Hold, HoldCode } from "../submissions/Hold.js";
import { ACCEPT, hold } from "../submissions/Hold.js";
import type { Item } from "../submissions/Item.js";
import { readContent } from "../submissions/readContent.js";
import { digestOf } from "./examine.js";
import type { Override } from "./Marks.js";

/** The questions that are about no one student: whose some work is, and who was late. `rows` are the decisions on them. */
export async function classQuestions(
  roll: Roll,
  strayHolds: readonly Hold[],
  { deadline }: Assignment,
  rows: readonly Override[],
) {
  const holds = [...strayHolds];
  const held = new Set(strayHolds.flatMap(({ files }) => files));
  const digests = new Map<HoldCode, string>([
    ["no-owner", await digestOfItems(roll.strays.filter(({ path }) => held.has(path)))],
  ]);
  if (roll.noLateness && hasPenalty(deadline)) {
    const { why, cure } = roll.noLateness;
    const byHand = `${ACCEPT}, and add a row with the days in the column late for each student who was late`;
    holds.push(
      hold(
        "unclear-lateness",
        `late work loses marks, but we cannot tell who was late: ${why}`,
        cure ? `${cure}. Failing that, ${byHand}` : byHand,
      ),
    );
    digests.set(
      "unclear-lateness",
      await digestOfItems(roll.inOrder().flatMap(({ uploads }) => uploads.map(({ item }) => item))),
    );
  }
  const ledger = rows.filter(({ code, work }) => !work || work === digests.get(code as HoldCode));
  return { holds: holds.filter(({ code }) => !ledger.some((row) => row.code === code)), ledger, digests };
}

async function digestOfItems(items: readonly Item[]): Promise<string> {
  const files = [];
  for (const item of items) files.push({ name: item.path, sha256: (await readContent(item)).sha256 });
  return digestOf(undefined, files);
}
