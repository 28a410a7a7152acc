import * as v from "valibot";
import { parse } from "yaml";
import { GameError } from "../../../engine/GameError.js";
import { LIMITS } from "../../../engine/limits.js";
import { type Item, topOf } from "../../../system/archives/Item.js";
import { decode, readSource } from "../../../system/files/readFile.js";
import { type DaysLate, type Deadline, daysLateAt, readTime } from "../../assignment/Assignment.js";
import { ARCHIVE } from "../fileKinds.js";
import { noDue, Roll } from "../Roll.js";
import type { Student } from "../Student.js";
import { hold } from "../Student.js";
import type { Course, Site } from "./Site.js";

/** The file in an export that says whose each folder is. */
const METADATA = "submission_metadata.yml";

/** Gradescope's export: a folder for each submission, which a group shares. */
export const gradescope: Site = {
  title: "Gradescope",
  claims: (name) => name === METADATA || /^submission_\d+(\.zip)?$/.test(name),
  signature: METADATA,
  read,
};

const FIELD = v.pipe(
  v.nullish(v.string(), ""),
  v.transform((text) => (/^(~|null)$/.test(text) ? "" : text.trim())),
);
const SUBMITTER = v.object({ ":name": FIELD, ":email": FIELD, ":sid": FIELD });
/** Rails writes a time as text, or as an object that holds it in UTC. */
const TIME = v.union([
  v.string(),
  v.pipe(
    v.object({ utc: v.string() }),
    v.transform(({ utc }) => utc),
  ),
]);
const SUBMISSION = v.object({ ":submitters": v.array(SUBMITTER), ":created_at": v.fallback(TIME, "") });
type Submission = v.InferOutput<typeof SUBMISSION>;

async function read(items: readonly Item[], { assignment }: Course): Promise<Roll> {
  const roll = new Roll();
  const metadata = items.find(({ path }) => path === METADATA);
  const submissions = metadata ? await readMetadata(metadata) : new Map<string, Submission>();
  const enrol = enroller(roll, [...submissions.values()]);
  const { due, timezone } = assignment.deadline;
  const owners = new Map(
    [...submissions].map(([folder, submission]) => {
      const time = readTime(submission[":created_at"], timezone);
      const facts = { attempt: time?.toMillis() ?? 0, daysLate: due && daysLateAt(due, time) };
      return [folder, { students: submission[":submitters"].flatMap(enrol), facts }];
    }),
  );

  for (const item of items) {
    const { students = [], facts } = owners.get(topOf(item).replace(ARCHIVE, "")) ?? {};
    if (item === metadata) roll.skip(item);
    else if (students.length === 0) roll.keepUnclaimed(item, `belongs to nobody that a ${METADATA} names`);
    for (const student of students) roll.give(student, item, facts);
  }
  const folders = new Set(items.map((item) => topOf(item).replace(ARCHIVE, "")));
  for (const [folder, { students }] of owners) {
    if (folders.has(folder)) continue;
    const reason = `${METADATA} says that they handed in ${folder}, which the download lacks`;
    const absent = hold(
      "not-in-download",
      reason,
      `export the submissions again; or, for a mark of 0, accept the mark`,
    );
    for (const { id, name } of students) roll.enrol(id, name, absent);
  }
  if (!due) roll.noLateness = noDue("Gradescope");
  return roll;
}

/** A student's id is their number, or else their email. A number such as `N/A` that two have is nobody's. */
function enroller(roll: Roll, submissions: readonly Submission[]) {
  const emails = new Map<string, Set<string>>();
  for (const { ":sid": sid, ":email": email } of submissions.flatMap((submission) => submission[":submitters"])) {
    if (sid && email) emails.set(sid, (emails.get(sid) ?? new Set<string>()).add(email.toLowerCase()));
  }
  return ({ ":sid": sid, ":email": email, ":name": name }: Submission[":submitters"][number]): Student | [] => {
    if ((emails.get(sid)?.size ?? 0) < 2) return sid || email || name ? roll.enrol(sid || email || name, name) : [];
    roll.sharedIds.add(sid);
    const reason = `shares the student number ${sid} with someone else, and is listed by email`;
    return roll.enrol(
      email || name,
      name,
      hold("unclear-student", reason, `correct Gradescope's roster, or accept the mark`),
    );
  };
}

/** How Ruby writes a text that is not ASCII. */
const RUBY_BINARY = ["!binary", "tag:yaml.org,2002:binary"].map((tag) => ({
  tag,
  resolve: (text: string) => Buffer.from(text, "base64").toString(),
}));

/** The submission in each folder. One whose record is unusable is left out. Throws a GameError. */
async function readMetadata(item: Item): Promise<Map<string, Submission>> {
  const { text } = decode(item.path, await item.read(LIMITS.fileBytes, item.path));
  // An old libyaml closes a quoted text that ends in a line break at the margin, which YAML 1.2 forbids.
  const indented = text.replace(/^'(?=\r?$)/gm, `${" ".repeat(64)}'`);
  try {
    // As text, so that a student number keeps its leading zeros. Looking for repeated keys takes quadratic time.
    const options = { schema: "failsafe", uniqueKeys: false, maxAliasCount: -1, logLevel: "error" } as const;
    return new Map(
      Object.entries(parse(indented, { ...options, customTags: RUBY_BINARY })).flatMap(([folder, record]) => {
        const parsed = v.safeParse(SUBMISSION, record);
        return parsed.success ? [[folder, parsed.output] as const] : [];
      }),
    );
  } catch (error) {
    const message = `${item.path} does not say whose each submission is: ${(error as Error).message.split("\n", 1)[0]}`;
    throw new GameError("bad-config", message, { help: "export the submissions from Gradescope again" });
  }
}

const DUE = v.nullish(v.object({ due_date: v.nullish(v.string()) }));
const AUTOGRADER_METADATA = v.object({
  created_at: v.string(),
  assignment: DUE,
  users: v.nullish(v.array(v.object({ assignment: DUE })), []),
});

/**
 * How late the one submission is that the autograder was given, if its metadata or the assignment has a deadline. A
 * student's own deadline allows for an extension, and a group has the latest of theirs. Throws a GameError.
 */
export function autograderLateness(path: string, { due, timezone }: Deadline): DaysLate | undefined {
  const { text } = readSource(path);
  let metadata: v.InferOutput<typeof AUTOGRADER_METADATA>;
  try {
    metadata = v.parse(AUTOGRADER_METADATA, JSON.parse(text));
  } catch {
    throw new GameError("bad-config", `${path} does not say when the work was handed in`);
  }
  const dueOf = (assignment: v.InferOutput<typeof DUE>) => readTime(assignment?.due_date ?? "", timezone);
  const general = dueOf(metadata.assignment) ?? due;
  const own = metadata.users.flatMap(({ assignment }) => dueOf(assignment) ?? general ?? []);
  const latest = own.sort((a, b) => b.toMillis() - a.toMillis())[0] ?? general;
  return latest && daysLateAt(latest, readTime(metadata.created_at, timezone));
}
