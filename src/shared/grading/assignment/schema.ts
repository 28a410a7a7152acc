import * as v from "valibot";
import type { Puzzle } from "../../engine/Puzzle.js";
import { AnswerPattern, patternFault } from "../../engine/reading/answer.js";
import { keyOf } from "../../engine/text/names.js";
import { rulesSchema } from "../../harness/suite/readSuite.js";
import {
  COUNT,
  isCount,
  listOf,
  mapping,
  NOTATION,
  numberThat,
  oneOrMore,
  SWITCH,
  TEXT,
} from "../../system/files/readConfig.js";
import { DEFAULT_MEMORY_MIB } from "../../system/process/Run.js";
import { isTimezone } from "./Assignment.js";

const SHARE = numberThat("a number from 0 to 1", (value) => value <= 1);
const POSITIVE = numberThat("a number above 0", (value) => value > 0);
const AUTO = v.literal("auto");
const PAR = v.lazy((value) => (value === "auto" ? AUTO : numberThat("a whole number above 0, or auto", isCount)));
const RANGE = v.pipe(
  listOf(COUNT),
  v.check(([first = 0, last = 0, more]) => first <= last && !more, "must be a first and a last level, as in [1, 20]"),
);
const NOT_HERE = v.optional(v.never("has no meaning in this game, so remove it"));

const ANSWER = v.pipe(
  TEXT,
  v.rawTransform(({ dataset: { value }, addIssue, NEVER }) => {
    const message = patternFault(value);
    if (!message) return new AnswerPattern(value, false);
    addIssue({ message });
    return NEVER;
  }),
);

const FILE_NAME = v.pipe(TEXT, v.regex(/^\w[\w.-]*$/, "must be a plain file name with no folder, as in input.txt"));

const REPORT = v.pipe(
  TEXT,
  v.transform((path) => path.replaceAll("\\", "/").replace(/^\.\//, "")),
  v.regex(
    /^(\w[\w.-]*\/)*\w[\w.-]*$/,
    "must be one file's plain path from the program's folder, as in out/results.xml",
  ),
);
const POINTS = numberThat(
  "a number, 0 or more, with at most 2 decimals",
  (value) => Number(value.toFixed(2)) === value,
);

const PROGRAM = mapping({
  requires: v.optional(
    oneOrMore(
      v.pipe(
        TEXT,
        v.check(
          (path) => !/^[/\\]|\.\.[/\\]|[*?]|[/\\]$/.test(path),
          "must be a file's path from the program's folder, as in src/Main.java",
        ),
      ),
    ),
  ),
  build: v.optional(TEXT),
  run: TEXT,
  files: v.optional(oneOrMore(TEXT)),
  timeout: v.optional(POSITIVE, "10"),
  clock: v.optional(v.picklist(["cpu", "wall"], "must be cpu or wall"), "cpu"),
  input: v.optional(FILE_NAME),
  output: v.optional(FILE_NAME),
  report: v.optional(REPORT),
  memory: v.optional(POSITIVE, String(DEFAULT_MEMORY_MIB)),
  answer: v.optional(ANSWER),
  unsolvable: v.optional(TEXT),
  reference: v.optional(TEXT),
});

/** The keys of an assignment for a game, and what each may be. */
export function schemaFor(puzzle: Puzzle) {
  const { hasCollections, hasNotations, hasPartialCredit } = puzzle;
  const level = mapping({
    name: v.pipe(
      TEXT,
      v.check((name) => keyOf(name) !== "", "needs a letter or a digit, as students name their file after it"),
    ),
    board: TEXT,
    level: hasCollections ? v.optional(TEXT) : NOT_HERE,
    range: hasCollections ? v.optional(RANGE) : NOT_HERE,
    points: POINTS,
    solution: v.optional(TEXT),
    par: v.optional(PAR),
    efficiency: v.optional(SHARE),
    strictPar: v.optional(SWITCH),
    partial: hasPartialCredit ? v.optional(SHARE) : NOT_HERE,
    timeout: v.optional(POSITIVE),
    hidden: v.optional(SWITCH),
    unsolvable: v.optional(SWITCH),
  });
  return mapping({
    title: TEXT,
    rules: rulesSchema(puzzle, SWITCH),
    due: v.optional(TEXT),
    timezone: v.optional(
      v.pipe(TEXT, v.check(isTimezone, "must be the full name of a time zone, such as Pacific/Auckland, or UTC")),
    ),
    late: v.optional(oneOrMore(SHARE)),
    ignore: v.optional(oneOrMore(TEXT)),
    program: v.optional(PROGRAM),
    notation: hasNotations ? v.optional(NOTATION) : NOT_HERE,
    levels: v.optional(listOf(level)),
    suite: v.optional(TEXT),
    parts: v.optional(listOf(mapping({ name: TEXT, points: POINTS, tests: oneOrMore(TEXT) }))),
  });
}

/** An assignment as its file has it. */
export type Settings = v.InferOutput<ReturnType<typeof schemaFor>>;

/** One item of its `levels`. */
export type LevelSettings = NonNullable<Settings["levels"]>[number];
