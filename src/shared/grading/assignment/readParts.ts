// The two kinds of assignment whose levels are parts: those of a suite, and those of the instructor's own tests.

import { expand } from "brace-expansion";
import type { GameError } from "../../engine/GameError.js";
import type { Puzzle } from "../../engine/Puzzle.js";
import { figure, listed, quoted } from "../../engine/text/words.js";
import { checkCase, faultOfCase } from "../../harness/suite/checkCase.js";
import { readSuite } from "../../harness/suite/readSuite.js";
import { statOf } from "../../system/files/paths.js";
import type { Config } from "../../system/files/readConfig.js";
import type { AssignedLevel, ListedTest } from "./Assignment.js";
import type { Settings } from "./schema.js";

/** A part's score depends on its cases alone. */
const PART = {
  ...{ par: null, efficiency: 0, isParStrict: false, partial: 0, isUnsolvable: false, isHidden: false },
  ...{ text: undefined, solution: undefined, proof: undefined, timeout: undefined },
};

/** The most tests that one name with braces may stand for. */
const MAX_TESTS = 10_000;

/** Reads the suite at `path`, and gives each of its parts as a level. Throws a GameError. */
export function readSuiteParts(puzzle: Puzzle, path: string, config: Config<Settings>) {
  checkKeys(config, "suite");
  if (!statOf(path)) {
    const help = `give a file's path from the assignment's folder, or ${listed(Object.keys(puzzle.suites), 8, "or")}`;
    throw config.fault(["suite"], `there is no suite ${quoted(config.value.suite ?? "")}`, help);
  }
  const { parts, fault } = readSuite(puzzle, path);
  requireOwnNames(parts, fault);
  let disputedCase: GameError | undefined;
  const levels = parts.map(({ name, weight, hidden = false, cases }, index): AssignedLevel => {
    for (const [place, test] of cases.entries()) {
      const faultOf = (why: string, cure: string) => {
        const [message = "", ...details] = why.split("\n");
        return fault(["parts", index, "cases", place], message, [cure, ...details].join("\n"));
      };
      const broken = faultOfCase(puzzle.referee, test);
      if (broken) throw faultOf(broken, "correct its board");
      // Other checkers' codes are not compared.
      const wrong = checkCase(puzzle.referee, { ...test, error: test.error && true });
      if (wrong && !config.value.program?.reference)
        disputedCase ??= faultOf(
          `by our rules this case fails: ${wrong}`,
          'correct it; if your rules differ from ours, give a "reference" program that passes it',
        );
    }
    return { ...PART, name, cases, points: weight, isHidden: hidden };
  });
  return { levels, disputedCase };
}

/** Gives each of the assignment's own `parts` as a level, with `test_{03..06}` written out. Throws a GameError. */
export function readTestParts(config: Config<Settings>): AssignedLevel[] {
  const { value, fault } = config;
  if (!value.parts) {
    const help = 'add "parts", each with a "name", "points" and the names of its "tests"';
    throw fault(["program", "report"], 'nothing says what the tests in the "report" are worth', help);
  }
  if (!value.program?.report) {
    const help = 'add "program", with the command to "run" and the JUnit XML that it writes, as in report: results.xml';
    throw fault(["parts"], '"parts" needs a "report"', help);
  }
  checkKeys(config, "parts");
  requireOwnNames(value.parts, fault);
  return value.parts.map(({ name, points, tests: written }, index) => {
    const tests = new Map<string, ListedTest>();
    for (const [place, pattern] of written.entries()) {
      const faultHere: ListedTest["fault"] = (message, help) => fault(["parts", index, "tests", place], message, help);
      const names = expand(pattern.trim(), { max: MAX_TESTS + 1 });
      if (names.length > MAX_TESTS)
        throw faultHere(`this stands for more than ${figure(MAX_TESTS)} tests`, "correct the range");
      for (const name of names) {
        if (tests.has(name)) throw faultHere(`this part lists ${quoted(name)} twice`, "list each test once");
        tests.set(name, { name, fault: faultHere });
      }
    }
    return { ...PART, name, points, tests: [...tests.values()] };
  });
}

function requireOwnNames(parts: readonly { readonly name: string }[], fault: Config<unknown>["fault"]): void {
  for (const [index, { name }] of parts.entries()) {
    if (parts.findIndex((other) => other.name.toLowerCase() === name.toLowerCase()) < index)
      throw fault(["parts", index, "name"], `two parts are named ${quoted(name)}`, "give each a name of its own");
  }
}

/** Refuses keys that would have no effect beside the one that gives the parts. */
function checkKeys({ value, fault }: Config<Settings>, given: "suite" | "parts"): void {
  const { program } = value;
  if (!program) throw fault([given], 'a "suite" marks programs', 'add "program", with the command to "run"');
  const isSuite = given === "suite";
  const own = (["levels", "notation", isSuite ? "parts" : "rules"] as const).find((key) => value[key]);
  const programs = (["answer", "unsolvable", "input", "output", "report"] as const).find(
    (key) => program[key] && (isSuite || key !== "report"),
  );
  const key = own ?? programs;
  if (key) throw fault(own ? [key] : ["program", key], `"${key}" does not go with "${given}"`, "remove one of the two");
  const why = isSuite ? "a case's files are added at the end of the command" : "the tests are given no level";
  if (/\{(level|output)\}/.test(program.run)) throw fault(["program", "run"], why, "remove what is in braces");
}
