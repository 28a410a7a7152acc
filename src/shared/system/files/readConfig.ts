import * as v from "valibot";
import { type Document, isMap, isNode, isScalar, isSeq, parseDocument } from "yaml";
import { GameError } from "../../engine/GameError.js";
import type { DeclaredNotation, Referee } from "../../engine/Referee.js";
import { Source } from "../../engine/Source.js";
import { tidied } from "../../engine/text/lines.js";
import { listed, quoted } from "../../engine/text/words.js";
import { readSource } from "./readFile.js";

/** The keys and indices that lead to a value. */
type Path = readonly (string | number)[];

/** A YAML file that has passed its schema. */
export interface Config<T> {
  readonly value: T;
  /** A `bad-config` error that points at one of its values. */
  fault(path: Path, message: string, help?: string): GameError;
  lineOf(path: Path): number;
}

// Every scalar is read as text, so that a level named 01 stays 01, and the schema says what else it must be.

/** Text that is not empty. */
export const TEXT = v.pipe(v.string("must be text"), v.regex(/\S/, "is empty"));

/** True or false. */
export const SWITCH = v.pipe(
  v.string("must be true or false"),
  v.regex(/^(true|false|yes|no)$/i, "must be true or false"),
  v.transform((text) => /^[ty]/i.test(text)),
);

/** A number that passes `test`, which `requirement` puts in words. */
export function numberThat(requirement: string, test: (value: number) => boolean) {
  const message = `must be ${requirement}`;
  return v.pipe(
    v.string(message),
    v.regex(/^(\d{1,15}\.?\d*|\.\d+)$/, message),
    v.transform(Number),
    v.check(test, message),
  );
}

/** Whether a number is whole, and above 0. */
export const isCount = (value: number) => Number.isInteger(value) && value > 0;

/** Such a number. */
export const COUNT = numberThat("a whole number above 0", isCount);

/** A mapping with these keys and no others. */
export function mapping<const E extends v.ObjectEntries>(entries: E) {
  // The message is only the list of keys, which `readConfig` puts into its help.
  return v.strictObject(entries, listed(Object.keys(entries), 20));
}

/** A list of at least one item. */
export function listOf<const S extends v.GenericSchema>(item: S) {
  return v.pipe(v.array(item, "must be a list, with - before each item"), v.nonEmpty("is an empty list"));
}

/** A list, or its only item. */
export function oneOrMore<S extends v.GenericSchema>(item: S) {
  return v.pipe(
    v.unknown(),
    v.transform((value) => [value].flat()),
    listOf(item),
  );
}

/** Reads a YAML file and checks it against a schema. Throws a GameError that names the first fault and its line. */
export function readConfig<S extends v.GenericSchema>(path: string, schema: S): Config<v.InferOutput<S>> {
  const saved = readSource(path);
  saved.requireContent();
  // YAML minds lone CRs and trailing tabs. Lines and columns are the same without them.
  const lines = tidied(saved.text).split(/\r\n?|\n/);
  const source = new Source(path, lines.map((line) => line.trimEnd()).join("\n"));
  const document = parseDocument(source.text, { schema: "failsafe", prettyErrors: false, logLevel: "silent" });
  const [syntax] = document.errors;
  if (syntax) {
    throw new GameError("bad-config", `this is not valid YAML: ${syntax.message}`, {
      place: source.place(syntax.pos[0]),
      help: 'indent with spaces, and quote text that holds ": " or "#"',
    });
  }

  const fault = (path: Path, message: string, help?: string, atKey = false) => {
    const [start, end] = rangeOf(document, path, atKey);
    return new GameError("bad-config", message, { place: source.place(start, end - start), help });
  };
  const parsed = v.safeParse(schema, contentOf(document, fault));
  if (parsed.success)
    return { value: parsed.output, fault, lineOf: (path) => source.place(rangeOf(document, path, false)[0]).line };

  // A misspelt key is both unknown and missing, and "unknown" points at the slip.
  const issue = parsed.issues.find(({ expected }) => expected === "never") ?? parsed.issues[0];
  const at = (issue.path ?? []).map(({ key }) => key as string | number);
  const key = quoted(String(at.findLast((step) => typeof step === "string") ?? path));
  if (issue.type !== "strict_object") {
    const isComment = issue.input === "" && source.text.slice(rangeOf(document, at, true)[1]).match(/^:\s*#/);
    throw fault(
      at,
      `${key} ${issue.message}`,
      isComment ? "YAML reads # as a comment: put | after the colon, and the rows below" : undefined,
    );
  }
  const help = `the keys here are ${issue.message}`;
  if (issue.expected === "never") throw fault(at, `unknown key ${key}`, help, true);
  throw fault(
    at,
    issue.expected === "Object" ? `expected keys and values in ${key}` : `the key ${key} is missing`,
    help,
  );
}

function contentOf(document: Document, fault: Config<unknown>["fault"]): unknown {
  try {
    return document.toJS({ maxAliasCount: 10_000 });
  } catch (error) {
    throw fault([], `this is not valid YAML: ${(error as Error).message}`, "quote text that starts with *");
  }
}

/** Where the value at `path`, or its key, stands; or else the nearest thing above it that is there. */
function rangeOf(document: Document, path: Path, atKey: boolean): [number, number] {
  let node: unknown = document.contents;
  let range = [0, 1];
  for (const step of path) {
    const pair = isMap(node) ? node.items.find(({ key }) => isScalar(key) && key.value === step) : undefined;
    node = isSeq(node) ? node.items[Number(step)] : pair?.value;
    const shown = pair && (atKey || !isScalar(node) || node.value === "") ? pair.key : node;
    if (isNode(shown) && shown.range) range = shown.range;
  }
  return [range[0] ?? 0, range[1] ?? 1];
}

/** A floor may be a space, so this is not `TEXT`. */
const SYMBOL = oneOrMore(v.pipe(v.string("must be text"), v.nonEmpty("is empty")));
const STEP = oneOrMore(TEXT);

/** The keys of a declared notation. */
export const NOTATION = mapping({
  board: v.optional(
    mapping({
      wall: SYMBOL,
      floor: SYMBOL,
      player: SYMBOL,
      crate: SYMBOL,
      storage: SYMBOL,
      storedCrate: v.optional(SYMBOL),
      storedPlayer: v.optional(SYMBOL),
    }),
  ),
  moves: v.optional(mapping({ up: STEP, down: STEP, left: STEP, right: STEP })),
});

/** Throws `bad-config` for a notation, which stands at `path` in its file, that could not be read in one way. */
export function checkNotation(
  referee: Referee,
  notation: DeclaredNotation,
  { fault }: Config<unknown>,
  path: readonly string[],
): void {
  const message = referee.notationFault(notation);
  if (message) throw fault(path, message, "give each square and each step a different character");
}

/** Reads a file that declares a notation. Throws a GameError. */
export function readNotation(referee: Referee, path: string): DeclaredNotation {
  const config = readConfig(path, NOTATION);
  checkNotation(referee, config.value, config, []);
  return config.value;
}
