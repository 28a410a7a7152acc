import * as v from "valibot";
import { parse } from "yaml";
import { GameError } from "../../core/GameError.js";
import { LIMITS } from "../../core/limits.js";
import { decode } from "../../files/decode.js";
import type { Item } from "../submissions/Item.js";
import type { Person } from "../submissions/Student.js";

/** The file in a Gradescope export that says whose each folder is. */
export const METADATA = "submission_metadata.yml";

const FIELD = v.pipe(
  v.nullish(v.string(), ""),
  v.transform((text) => (/^(~|null)$/.test(text) ? "" : text.trim())),
);
const SUBMITTER = v.object({ ":name": FIELD, ":email": FIELD, ":sid": FIELD });
const SUBMISSION = v.object({ ":submitters": v.array(SUBMITTER) });

/** How Ruby writes a name that is not ASCII. */
const RUBY_BINARY = { tag: "!binary", resolve: (text: string) => Buffer.from(text, "base64").toString() };

/** The submitters of each folder. A folder whose record is unusable is left out. Throws a GameError. */
export async function readSubmitters(entry: Item): Promise<Map<string, Person[]>> {
  const { text } = decode(entry.path, await entry.read(LIMITS.fileBytes, entry.path));
  let records: [string, unknown][];
  try {
    // As text, so that a student number keeps its leading zeros. Looking for repeated keys takes quadratic time.
    records = Object.entries(
      parse(text, {
        schema: "failsafe",
        uniqueKeys: false,
        maxAliasCount: -1,
        logLevel: "error",
        customTags: [RUBY_BINARY],
      }),
    );
  } catch (error) {
    const message = `${entry.path} does not say whose each submission is: ${(error as Error).message.split("\n", 1)[0]}`;
    throw new GameError("bad-config", message, { help: "export the submissions from Gradescope again" });
  }
  const submissions = records.map(([folder, record]) => {
    const parsed = v.safeParse(SUBMISSION, record);
    return { folder, all: parsed.success ? parsed.output[":submitters"] : [] };
  });
  const emails = new Map<string, Set<string>>();
  for (const { ":sid": sid, ":email": email } of submissions.flatMap(({ all }) => all)) {
    if (sid && email) emails.set(sid, (emails.get(sid) ?? new Set<string>()).add(email.toLowerCase()));
  }

  const submitters = new Map<string, Person[]>();
  for (const { folder, all } of submissions) {
    const people = all
      .map(({ ":sid": sid, ":email": email, ":name": name }): Person => {
        if ((emails.get(sid)?.size ?? 0) < 2) return { id: sid || email || name, name };
        return {
          id: email || name,
          name,
          doubt: `shares the student number ${sid} with someone else, and is listed by email`,
        };
      })
      .filter(({ id }) => id !== "");
    if (people.length > 0) submitters.set(folder, people);
  }
  return submitters;
}
