import type { GameError } from "../../engine/GameError.js";
import type { Puzzle } from "../../engine/Puzzle.js";
import { listed, quoted } from "../../engine/text/words.js";
import { checkCase, faultOfCase } from "../../harness/suite/checkCase.js";
import { readSuite } from "../../harness/suite/readSuite.js";
import { statOf } from "../../system/files/paths.js";
import type { Config } from "../../system/files/readConfig.js";
import type { AssignedLevel } from "./Assignment.js";
import type { Settings } from "./schema.js";

/** A part's score depends on its cases alone. */
const NO_SCORING = { par: null, efficiency: 0, isParStrict: false, partial: 0, isUnsolvable: false };

/** Reads the suite at `path`, and gives each of its parts as a level. Throws a GameError. */
export function readParts(puzzle: Puzzle, path: string, config: Config<Settings>) {
  checkKeys(config);
  if (!statOf(path)) {
    const help = `give a file's path from the assignment's folder, or ${listed(Object.keys(puzzle.suites), 8, "or")}`;
    throw config.fault(["suite"], `there is no suite ${quoted(config.value.suite ?? "")}`, help);
  }
  const { parts, fault } = readSuite(puzzle, path);
  let disputedCase: GameError | undefined;
  const levels = parts.map(({ name, weight, hidden = false, cases }, index): AssignedLevel => {
    if (parts.findIndex((other) => other.name.toLowerCase() === name.toLowerCase()) < index)
      throw fault(["parts", index, "name"], `two parts are named ${quoted(name)}`, "give each a name of its own");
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
    const unused = { text: undefined, solution: undefined, proof: undefined, timeout: undefined };
    return { ...NO_SCORING, ...unused, name, cases, points: weight, isHidden: hidden };
  });
  return { levels, disputedCase };
}

/** Refuses keys that would have no effect beside a suite. */
function checkKeys({ value, fault }: Config<Settings>): void {
  const { program } = value;
  if (!program) throw fault(["suite"], 'a "suite" marks programs', 'add "program", with the command to "run"');
  const own = (["levels", "notation"] as const).find((key) => value[key]);
  const programs = (["answer", "unsolvable", "input", "output"] as const).find((key) => program[key]);
  const key = own ?? programs;
  if (key) throw fault(own ? [key] : ["program", key], `"${key}" does not go with "suite"`, "remove one of the two");
  if (/\{(level|output)\}/.test(program.run))
    throw fault(["program", "run"], "a case's files are added at the end of the command", "remove what is in braces");
}
