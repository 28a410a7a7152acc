import * as v from "valibot";
import { parse } from "yaml";
import { GameError } from "../GameError.js";
import { LIMITS } from "../limits.js";
import { decode } from "../text/decode.js";
import type { Entry } from "./Entry.js";

/** The file in a Gradescope export that says whose each folder is. */
export const METADATA = "submission_metadata.yml";

const FIELD = v.pipe(
  v.nullish(v.string(), ""),
  v.transform((text) => (/^(~|null)$/.test(text) ? "" : text.trim())),
);
const SUBMITTER = v.object({ ":name": FIELD, ":email": FIELD, ":sid": FIELD });
const SUBMISSION = v.object({ ":submitters": v.array(SUBMITTER) });

/** The submitters of each folder. A folder whose record is unusable is left out. Throws a GameError. */
export async function readSubmitters(entry: Entry): Promise<Map<string, { id: string; name: string }[]>> {
  const { text } = decode(entry.path, await entry.read(LIMITS.fileBytes, entry.path));
  let records: [string, unknown][];
  try {
    // As text, so that a student number keeps its leading zeros. Looking for repeated keys takes quadratic time.
    records = Object.entries(
      parse(text, { schema: "failsafe", uniqueKeys: false, maxAliasCount: -1, logLevel: "error" }),
    );
  } catch (error) {
    const message = `${entry.path} does not say whose each submission is: ${(error as Error).message.split("\n", 1)[0]}`;
    throw new GameError("bad-config", message, { help: "export the submissions from Gradescope again" });
  }
  const submitters = new Map<string, { id: string; name: string }[]>();
  for (const [folder, record] of records) {
    const parsed = v.safeParse(SUBMISSION, record);
    const people = (parsed.success ? parsed.output[":submitters"] : [])
      .map((person) => ({ id: person[":sid"] || person[":email"] || person[":name"], name: person[":name"] }))
      .filter(({ id }) => id !== "");
    if (people.length > 0) submitters.set(folder, people);
  }
  return submitters;
}
