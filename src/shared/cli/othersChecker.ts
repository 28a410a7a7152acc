import { existsSync } from "node:fs";
import type { Referee } from "../engine/Referee.js";
import { UsageError } from "../engine/UsageError.js";
import { faultOfCase, type TestCase } from "../harness/suite/checkCase.js";
import { caseJob, checkRun, hasCrashed } from "../harness/suite/checkRun.js";
import { describeEnding } from "../system/process/describeEnding.js";
import { cpuLimits, DEFAULT_MEMORY_MIB, endedWell, type Limits, RISK, type Run } from "../system/process/Run.js";
import { Runner, type RunnerOptions } from "../system/process/Runner.js";
import { pathsIn } from "../system/process/shellWords.js";
import { exitOnSignal } from "./terminal.js";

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
export async function othersChecker(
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
