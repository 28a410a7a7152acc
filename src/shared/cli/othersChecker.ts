import type { Referee } from "../core/Referee.js";
import { UsageError } from "../core/UsageError.js";
import { DEFAULT_MEMORY_MIB, type Limits } from "../process/Run.js";
import { Runner, type RunnerOptions } from "../process/Runner.js";
import { faultOfCase, type TestCase } from "../suite/checkCase.js";
import { caseJob, checkRun } from "../suite/checkRun.js";
import { exitOnSignal } from "./terminal.js";

/** A shell's exit status for a command that is not there. */
const NOT_FOUND = 127;

/** How to run someone else's checker. */
interface Checker extends Pick<RunnerOptions, "sandbox" | "hidden"> {
  readonly command: string;
  /** For each case, by the clock. */
  readonly seconds: number;
}

/** Makes the function that runs someone else's checker on a case, and gives why it fails, or null. */
export async function othersChecker(
  referee: Referee,
  { command, seconds, sandbox, hidden }: Checker,
): Promise<(test: TestCase) => Promise<string | null>> {
  exitOnSignal();
  const runner = await Runner.open({ sandbox, hidden, workingFolder: process.cwd() });
  const limits: Limits = { cpuSeconds: Infinity, clockSeconds: seconds, memoryMib: DEFAULT_MEMORY_MIB };
  let hasRun = false;

  return async (test) => {
    const fault = faultOfCase(referee, test);
    if (fault !== null) return fault;
    const run = await runner.runInPlace(caseJob(command, test, limits));
    if (!hasRun && run.ending.kind === "exit" && run.ending.status === NOT_FOUND) {
      const where = sandbox === "bwrap" ? "on PATH or in the working folder" : "installed";
      throw new UsageError(
        `the checker cannot be started: ${run.stderr.trim().slice(0, 200)}`,
        `check --run, and that its program is ${where}`,
      );
    }
    hasRun = true;
    return checkRun(referee, test, run, limits);
  };
}
