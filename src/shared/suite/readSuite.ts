import * as v from "valibot";
import { CODES } from "../core/codes.js";
import { listOf, mapping, numberThat, readConfig, TEXT } from "../files/readConfig.js";
import type { TestCase } from "./checkCase.js";

/** Cases in weighted parts. */
interface Suite {
  readonly title: string;
  readonly parts: readonly Part[];
}

/** Cases that share a weight. */
export interface Part {
  readonly name: string;
  readonly weight: number;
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
const CASE = mapping({
  name: TEXT,
  board: TEXT,
  moves: v.string("must be text"),
  expect: v.optional(TEXT),
  error: v.optional(ERROR),
});
const PART = mapping({ name: TEXT, weight: numberThat("a number, 0 or more", () => true), cases: listOf(CASE) });
const SUITE = mapping({ title: TEXT, parts: listOf(PART) });

/** Reads a suite. Throws a GameError. */
export function readSuite(path: string): Suite {
  const { value, fault, lineOf } = readConfig(path, SUITE);
  const parts = value.parts.map((part, partIndex) => ({
    ...part,
    cases: part.cases.map((test, index) => {
      const at = ["parts", partIndex, "cases", index];
      if ((test.expect === undefined) === (test.error === undefined)) {
        throw fault(at, 'a case needs either "expect" or "error"', "give one of the two, and not both");
      }
      return { ...test, line: lineOf(at) };
    }),
  }));
  return { title: value.title, parts };
}
