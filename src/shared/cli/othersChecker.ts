import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Referee } from "../core/Referee.js";
import { UsageError } from "../core/UsageError.js";
import { runCommand } from "../process/runCommand.js";
import { faultOfCase, type TestCase } from "../suite/checkCase.js";
import { checkRun } from "../suite/checkRun.js";
import { exitOnSignal } from "./terminal.js";

/** A shell's exit status for a command that is not there. */
const NOT_FOUND = 127;

/** Makes the function that runs someone else's checker on a case, and gives why it fails, or null. */
export function othersChecker(
  referee: Referee,
  command: string,
  seconds: number,
): (test: TestCase) => Promise<string | null> {
  // The checker has a process group of its own, which Ctrl-C does not reach, so it is killed on our way out.
  const leaving = new AbortController();
  let folder: string | undefined;
  const tidy = () => folder && rmSync(folder, { recursive: true, force: true });
  process.on("exit", () => {
    leaving.abort();
    tidy();
  });
  exitOnSignal();

  return async (test) => {
    const fault = faultOfCase(referee, test);
    if (fault !== null) return fault;
    const isFirst = folder === undefined;
    // A new folder each time, so that whatever the checker does to one case's files cannot spoil the next.
    tidy();
    const mark = mkdtempSync(join(tmpdir(), "checker-"));
    folder = mark;
    const files = [join(folder, "board.txt"), join(folder, "moves.txt")] as const;
    writeFileSync(files[0], test.board);
    writeFileSync(files[1], test.moves);
    const run = await runCommand(command, files, seconds, {
      isWindows: process.platform === "win32",
      env: { ...process.env, CHECK_CASE_FOLDER: mark },
      signal: leaving.signal,
      killAll: (pid) => killAll(pid, `CHECK_CASE_FOLDER=${mark}\0`),
    });
    if (isFirst && run.ending === NOT_FOUND) {
      throw new UsageError(
        `the checker cannot be started: ${run.stderr.trim().slice(0, 200)}`,
        "check --run, and that its program is installed",
      );
    }
    return checkRun(referee, test, run);
  };
}

/** Kills a process group and, on Linux, those that left it, which are known by a variable that they inherited. */
function killAll(leader: number, variable: string): void {
  const quietly = (work: () => void) => {
    try {
      work();
    } catch {
      // It has ended already, or it is another user's.
    }
  };
  quietly(() => process.kill(-leader, "SIGKILL"));
  if (process.platform !== "linux") return;
  for (const pid of readdirSync("/proc").map(Number).filter(Boolean)) {
    quietly(() => readFileSync(`/proc/${pid}/environ`).includes(variable) && process.kill(pid, "SIGKILL"));
  }
}
