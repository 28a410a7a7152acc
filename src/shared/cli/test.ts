import type { DeclaredNotation } from "../engine/DeclaredNotation.js";
import type { Referee } from "../engine/Referee.js";
import { quoted } from "../engine/text/words.js";
import { UsageError } from "../engine/UsageError.js";
import { checkCase, type TestCase } from "../harness/suite/checkCase.js";
import { findSuite, readSuite } from "../harness/suite/readSuite.js";
import { type RunPart, suiteReport } from "../harness/suite/suiteReport.js";
import { SANDBOXES, type Sandbox } from "../system/process/Runner.js";
import { deliver, reportOptions } from "./deliver.js";
import type { Command } from "./main.js";
import { othersChecker } from "./othersChecker.js";
import { parseArguments, positive, valued } from "./parseArguments.js";
import { notationFrom, notationOption, ruleOptions, rulesFrom } from "./ruleFlags.js";
import { showProgress } from "./terminal.js";

/** `test SUITE` */
export const run: Command = async (puzzle, args) => {
  const { operands, flags } = await parseArguments(args, {
    name: `${puzzle.command} test`,
    operands: ["SUITE"],
    summary: "Runs the cases in a YAML suite, and gives a mark out of its total weight.",
    options: {
      filter: valued("Run only the cases whose name, or part's name, holds this text"),
      run: valued("Mark this command, which is given a board file, and the moves in a file or typed"),
      timeout: positive("timeout", 10, "Seconds that --run allows for each case, by the clock"),
      sandbox: {
        ...valued("Isolate --run with bubblewrap, or run it with your own rights"),
        choices: SANDBOXES,
        default: "bwrap" as Sandbox,
      },
      ...notationOption(puzzle),
      ...ruleOptions(puzzle),
      ...reportOptions(),
    },
    examples: [
      ...Object.keys(puzzle.suites).map((name) => [name, "Run a suite that comes with this command"] as const),
      ["suite.yaml --filter pull", "Run some of the cases"],
      ['suite.yaml --run "java -cp out Main"', "Mark someone else's checker, in a sandbox"],
    ],
    epilogue: "Exit status: 0 every case passed, 1 some failed, 2 the suite could not be run.",
  });
  const path = findSuite(puzzle, operands[0]);
  const suite = readSuite(puzzle, path);
  const filter = flags.filter?.toLowerCase() ?? "";
  const referee = inNotation(puzzle.referee, await notationFrom(puzzle, flags));
  const rules = rulesFrom(puzzle, flags);
  const check = flags.run
    ? await othersChecker(referee, {
        command: flags.run,
        seconds: flags.timeout,
        sandbox: flags.sandbox,
        hidden: [path, ...(flags.output ? [flags.output] : [])],
      })
    : (test: TestCase) => checkCase(referee, test);

  const parts: RunPart[] = [];
  for (const part of suite.parts) {
    const cases: RunPart["cases"][number][] = [];
    for (const test of part.cases.filter(({ name }) =>
      [name, part.name].some((text) => text.toLowerCase().includes(filter)),
    )) {
      showProgress(() => `running ${test.name}`);
      cases.push({ ...test, message: await check({ ...test, rules: { ...test.rules, ...rules } }) });
    }
    if (cases.length > 0) parts.push({ ...part, cases });
  }
  if (parts.length === 0)
    throw new UsageError(`no case or part of ${path} has ${quoted(flags.filter ?? "")} in its name`);
  return deliver(suiteReport(path, suite.title, parts, flags.run !== undefined), flags);
};

/** The referee, reading the cases and what a checker prints in a declared notation. */
function inNotation(referee: Referee, notation: DeclaredNotation | undefined): Referee {
  return {
    ...referee,
    readBoard: (source, level) => referee.readBoard(source, level, notation),
    judge: (source, options) => referee.judge(source, { ...options, notation }),
    normalize: (printed) => referee.normalize(printed, notation),
  };
}
