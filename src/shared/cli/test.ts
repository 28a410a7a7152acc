import { existsSync } from "node:fs";
import { UsageError } from "../engine/GameError.js";
import type { DeclaredNotation, Referee } from "../engine/Referee.js";
import { quoted } from "../engine/text/words.js";
import { checkCase, faultOfCase, type TestCase } from "../harness/suite/checkCase.js";
import { caseJob, checkRun, hasCrashed } from "../harness/suite/checkRun.js";
import { findSuite, readSuite } from "../harness/suite/readSuite.js";
import { type RunPart, suiteReport } from "../harness/suite/suiteReport.js";
import {
  cpuLimits,
  DEFAULT_MEMORY_MIB,
  describeEnding,
  endedWell,
  type Limits,
  RISK,
  type Run,
} from "../system/process/Run.js";
import { Runner, type RunnerOptions, SANDBOXES, type Sandbox } from "../system/process/Runner.js";
import { pathsIn } from "../system/process/toolchains.js";
import { deliver, reportOptions } from "./deliver.js";
import { notationFrom, notationOption, ruleOptions, rulesFrom } from "./flags.js";
import type { Command } from "./main.js";
import { parseArguments, positive, valued } from "./parseArguments.js";
import { exitOnSignal, showProgress } from "./terminal.js";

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

/** A shell's exit status for a command that is not there. */
const NOT_FOUND = 127;

/** How to run someone else's checker. */
interface Checker extends Pick<RunnerOptions, "sandbox" | "hidden"> {
  readonly command: string;
  /** For each case, by the clock. */
  readonly seconds: number;
}

/**
 * Makes the function that runs someone else's checker on a case, and gives why it fails, or null. Where the fault may
 * be the sandbox's or the machine's, it throws a UsageError, so that there is no mark.
 */
async function othersChecker(
  referee: Referee,
  { command, seconds, sandbox, hidden }: Checker,
): Promise<(test: TestCase) => Promise<string | null>> {
  exitOnSignal();
  const runner = await Runner.open({ sandbox, commands: [command], hidden, workingFolder: process.cwd() });
  if (sandbox === "bwrap") await requirePathsShown(runner, command);
  const byClock: Limits = { cpuSeconds: Infinity, clockSeconds: seconds, memoryMib: DEFAULT_MEMORY_MIB };
  let hasRun = false;

  return async (test) => {
    const fault = faultOfCase(referee, test);
    if (fault !== null) return fault;
    let limits = byClock;
    let run = await runner.runInPlace(caseJob(command, test, limits));
    if (run.ending.kind === "starved") {
      // On a busy machine, only CPU time can tell a slow checker from one that had to wait.
      limits = cpuLimits(seconds, DEFAULT_MEMORY_MIB);
      run = await runner.runInPlace(caseJob(command, test, limits));
    }
    if (run.ending.kind === "starved")
      throw new UsageError(`the checker ${describeEnding(run.ending, limits)}`, "try again when it is less busy");
    if (!hasRun && hasCrashed(test, run)) requireStart(run, sandbox);
    hasRun = true;
    return checkRun(referee, test, run, limits);
  };
}

/** A checker that lies outside the working folder, as in `python3 ../ann/check.py`, would fail every case. */
async function requirePathsShown(runner: Runner, command: string): Promise<void> {
  for (const path of pathsIn(command).filter((path) => existsSync(path))) {
    const job = { command: 'test -e "$(cat)"', stdin: path, limits: cpuLimits(60, DEFAULT_MEMORY_MIB) };
    if (endedWell(await runner.runInPlace(job))) continue;
    throw new UsageError(
      `--run names ${path}, which the sandbox does not show`,
      `run this in a folder that holds all of the checker. ${RISK}`,
    );
  }
}

/** Refuses a first run that crashed because of how it was started. */
function requireStart({ ending, stderr }: Run, sandbox: Checker["sandbox"]): void {
  const message = `the checker cannot be started: ${stderr.trim().slice(0, 200)}`;
  if (ending.kind === "exit" && ending.status === NOT_FOUND) {
    const where = sandbox === "bwrap" ? "on PATH or in the working folder" : "installed";
    throw new UsageError(message, `check --run, and that its program is ${where}`);
  }
  if (sandbox === "bwrap" && /read-only file system|permission denied/i.test(stderr))
    throw new UsageError(message, `the sandbox lets it write only to /tmp, so build it first. ${RISK}`);
}
