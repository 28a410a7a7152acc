import { join } from "node:path";
import * as v from "valibot";
import { CODES } from "../../engine/codes.js";
import type { Puzzle } from "../../engine/Puzzle.js";
import { statOf } from "../../system/files/paths.js";
import {
  COUNT,
  type Config,
  listOf,
  mapping,
  numberThat,
  readConfig,
  SWITCH,
  TEXT,
} from "../../system/files/readConfig.js";
import type { TestCase } from "./checkCase.js";

/** Cases in weighted parts. */
interface Suite {
  readonly title: string;
  readonly parts: readonly Part[];
  readonly fault: Config<unknown>["fault"];
}

/** Cases that share a weight. */
export interface Part {
  readonly name: string;
  readonly weight: number;
  /** Whether, in an assignment, students see none of its cases. */
  readonly hidden?: boolean | undefined;
  readonly cases: readonly NamedCase[];
}

/** A case, and the line of the suite where it stands. */
export interface NamedCase extends TestCase {
  readonly name: string;
  readonly line: number;
}

const ERROR = v.pipe(
  v.picklist(
    [...CODES, "true", "True", "TRUE"],
    "must be an error code, such as player-blocked or no-movement, or true for any",
  ),
  v.transform((code) => (/^true$/i.test(code) ? true : code)),
);
const PLAYED_CASE = mapping({
  name: TEXT,
  board: TEXT,
  moves: v.string("must be text"),
  expect: v.optional(TEXT),
  error: v.optional(ERROR),
});
/** A console game is started on a file that is not there. */
const NO_FILE = { name: TEXT, error: v.literal("unreadable") };
const NO_FILE_CASE = v.pipe(
  mapping(NO_FILE),
  v.transform((test) => ({ ...test, board: "", moves: "", expect: undefined })),
);
const CASE = v.lazy((test) => (v.is(v.strictObject(NO_FILE), test) ? NO_FILE_CASE : PLAYED_CASE));
const PART = mapping({
  name: TEXT,
  weight: numberThat("a number, 0 or more", () => true),
  hidden: v.optional(SWITCH),
  cases: listOf(CASE),
});

/** The keys of `rules` in a suite or an assignment. `each` is what a game's own rule may be. */
export function rulesSchema<S extends v.GenericSchema>({ rules }: Puzzle, each: S) {
  return v.optional(
    mapping({
      ...Object.fromEntries(rules.map(({ name }) => [name, each])),
      skipBlocked: v.optional(SWITCH),
      stopAtWin: v.optional(SWITCH),
      maxSteps: v.optional(COUNT),
    }),
  );
}

/** Where the suite of this name is: in the file at `path` if there is one, or else in the package. */
export function findSuite({ suites }: Puzzle, name: string, path = name): string {
  const isFile = statOf(path)?.isDirectory() === false;
  return Object.hasOwn(suites, name) && !isFile ? join(__dirname, "..", suites[name] as string) : path;
}

/** Reads a suite. Throws a GameError. */
export function readSuite(puzzle: Puzzle, path: string): Suite {
  const schema = mapping({
    title: TEXT,
    rules: rulesSchema(puzzle, v.optional(SWITCH)),
    console: v.optional(SWITCH),
    parts: listOf(PART),
  });
  const { value, fault, lineOf } = readConfig(path, schema);
  const { rules, console: isConsole } = value;
  if (isConsole && !puzzle.referee.console)
    throw fault(["console"], '"console" has no meaning in this game', "remove it");
  if (isConsole && rules) throw fault(["rules"], '"rules" does not go with "console"', "remove one of the two");
  const parts = value.parts.map((part, partIndex) => ({
    ...part,
    cases: part.cases.map((test, index) => {
      const at = ["parts", partIndex, "cases", index];
      if ((test.expect === undefined) === (test.error === undefined)) {
        throw fault(at, 'a case needs either "expect" or "error"', "give one of the two, and not both");
      }
      if (!isConsole && !test.board)
        throw fault(at, 'the key "board" is missing', "only a console game may be given no file");
      if (isConsole && test.error && test.board) {
        const help = 'an illegal move changes nothing there, so give the picture as "expect"';
        throw fault([...at, "error"], 'a console game has no "error"', help);
      }
      return { ...test, rules, isConsole, line: lineOf(at) };
    }),
  }));
  return { title: value.title, parts, fault };
}
