// Reads the JUnit XML that somebody else's test runner has written.

import { SaxesParser, type SaxesTagPlain } from "saxes";
import { GameError } from "../engine/GameError.js";
import type { Source } from "../engine/Source.js";

/** One `testcase` of a report. */
interface TestResult {
  /** Its class and its name, as in `sokoban.Tests.test_01()`. */
  readonly fullName: string;
  /** Why it did not pass, or null if it did. */
  failure: string | null;
}

/** The tests of a report, each under every name by which it may be listed. */
export type JunitResults = ReadonlyMap<string, readonly TestResult[]>;

/** How much of a failure is kept. It may show two boards, but of a stack trace only the top tells anything. */
const SHOWN = { lines: 40, frames: 4, width: 200 };

/** Reads a report. Throws `no-answer` unless it is whole, and is JUnit XML. */
export function readJunit({ name: file, text }: Source): JunitResults {
  const results = new Map<string, TestResult[]>();
  const parser = new SaxesParser();
  const refuse = (why: string) => new GameError("no-answer", `${file} ${why}`);
  let hasRoot = false;
  let isAtEnd = false;
  let test: TestResult | undefined;
  let content = "";

  parser.on("error", ({ message }) => {
    throw refuse(isAtEnd && hasRoot ? "is cut off before its end" : `is not XML (${message})`);
  });
  parser.on("opentag", ({ name, attributes }) => {
    if (!hasRoot && !/^testsuites?$/.test(name)) throw refuse("is not a JUnit report: it starts with no <testsuite>");
    hasRoot = true;
    content = "";
    if (name !== "testcase") return;
    const { classname, name: own = "", status = "" } = attributes;
    const fullName = classname ? `${classname}.${own}` : own;
    // Google Test and CTest say it in an attribute.
    test = { fullName, failure: /^(notrun|disabled|skip|fail|error)/i.test(status) ? `its status is ${status}` : null };
    for (const alias of namesOf(classname, own)) {
      if (!results.has(alias)) results.set(alias, []);
      results.get(alias)?.push(test);
    }
  });
  for (const event of ["text", "cdata"] as const) parser.on(event, (piece) => (content += piece));
  parser.on("closetag", (tag) => {
    if (tag.name === "testcase") test = undefined;
    else if (test && /^(failure|error|skipped)$/.test(tag.name)) test.failure = failureIn(tag, content.trim());
  });

  parser.write(text);
  isAtEnd = true;
  parser.close();
  return results;
}

/** Why the test of this name has failed, or null. A name that fits several tests passes only if they all do. */
export function failureOf(results: JunitResults, name: string): string | null {
  const tests = results.get(name);
  if (!tests) return "the report has no test of this name";
  const failed = tests.find(({ failure }) => failure !== null);
  return failed ? `${tests.length > 1 ? `${failed.fullName}: ` : ""}${failed.failure}` : null;
}

/** `test_01()`, `test_01`, and each of those after `Tests.` and after `sokoban.Tests.`; or with `#` for that dot. */
function namesOf(className = "", name: string): Set<string> {
  const bare = name.replace(/[([].*/s, "");
  const owners = [className, className.slice(className.lastIndexOf(".") + 1)];
  const starts = ["", ...owners.flatMap((owner) => [`${owner}.`, `${owner}#`])];
  return new Set(starts.flatMap((start) => [name, bare, `${bare}()`].map((end) => start + end)));
}

/** A failed assertion needs only its message, and an exception also the top of its stack trace. */
function failureIn({ name, attributes: { message = "", type = "" } }: SaxesTagPlain, content: string): string {
  // The content usually repeats the message, with the line breaks that XML takes out of an attribute.
  const isRepeated = content.replace(/\s/g, "").includes(message.replace(/\s/g, "").slice(0, SHOWN.width));
  const text = (isRepeated ? content : `${message}\n${content}`).trim() || type;
  let frames = name === "error" ? SHOWN.frames : 0;
  const said = text
    .split(/\r?\n/)
    .filter((line) => !/^\s+(at |\.\.\. \d+ more)/.test(line) || frames-- > 0)
    .slice(0, SHOWN.lines)
    .map((line) => line.slice(0, SHOWN.width))
    .join("\n");
  return name === "skipped" ? `it was skipped${said && `: ${said}`}` : said || "it failed, with no message";
}
