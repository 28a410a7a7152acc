import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import { closeSync } from "node:fs";
import type { Readable } from "node:stream";
import { endingOf, keeperFor, readReport } from "./keeper.js";
import type { Pipes } from "./Pipes.js";
import type { ProcessTree } from "./ProcessTree.js";
import { quietly } from "./quietly.js";
import type { Ending, Limits } from "./Run.js";

/** A command, and where to start it. */
export interface Launch {
  readonly command: string;
  readonly limits: Limits;
  readonly cwd: string;
  readonly env: NodeJS.ProcessEnv;
  /** A descriptor. */
  readonly stdin: number;
  /** Who runs it, if not we. */
  readonly user: number | undefined;
  /** Puts a keeper's command line into its sandbox. */
  enclose(keeper: readonly string[]): readonly string[];
}

/** A command that has been started. */
interface StartedCommand {
  readonly child: ChildProcess;
  readonly stdout: Readable | null;
  readonly stderr: Readable | null;
  /** Whether it got as far as the command. If not, the fault is ours. */
  hasBegun(): boolean;
  /** Kills all of its processes, and lets `child` end in order. */
  kill(): void;
  /** Kills `child` too, for when we are about to exit. */
  abort(): void;
}

/** Told when the command's main process has ended, with the CPU time that the system reports, if it does. */
export type OnEnd = (ending: Ending, cpuSeconds?: number) => void;

/** Starts a command under a keeper, in a session of its own. Only Linux has a `tree`, and needs the `pipes`. */
export function startOnUnix(launch: Launch, pipes: Pipes, tree: ProcessTree | undefined, onEnd: OnEnd): StartedCommand {
  const { command, limits, cwd, env, stdin, user } = launch;
  const [program = "", ...args] = launch.enclose(keeperFor(command, limits, tree?.mark, user));
  const [stdout, stderr] = tree ? [pipes.open(), pipes.open()] : [];
  const child = spawn(program, args, {
    cwd,
    env,
    detached: true,
    stdio: [stdin, stdout?.writer ?? "pipe", stderr?.writer ?? "pipe", "pipe"],
  });
  for (const pipe of [stdout, stderr]) if (pipe) closeSync(pipe.writer);
  const { pid } = child;
  if (pid !== undefined) tree?.setRoot(pid);

  const channel = child.stdio?.[3];
  let text = "";
  const killGroup = () => pid !== undefined && quietly(() => process.kill(-pid, "SIGKILL"));
  channel?.on("data", (chunk: Buffer) => {
    text = (text + chunk).slice(0, 1000);
    const report = readReport(text);
    if (report) onEnd(report.ending, report.cpuSeconds);
  });
  // Only a program that kills its keeper, or a sandbox that cannot start, ends with no report.
  child.on("exit", killGroup);
  child.on("close", (status, signal) => onEnd(signal ? { kind: "signal", signal } : endingOf(status ?? 0)));
  return {
    child,
    stdout: stdout?.reader ?? child.stdout,
    stderr: stderr?.reader ?? child.stderr,
    hasBegun: () => text !== "",
    kill() {
      tree?.killDescendants();
      // A keeper that has started is left alive. It collects the killed processes, and exits when its channel closes.
      if (!tree || text === "") killGroup();
      channel?.destroy();
    },
    abort() {
      killGroup();
      tree?.killDescendants();
    },
  };
}

/** Starts a command with `cmd.exe`. */
export function startOnWindows({ command, cwd, env, stdin }: Launch, onEnd: OnEnd): StartedCommand {
  const child = spawn(command, { cwd, env, shell: true, windowsHide: true, stdio: [stdin, "pipe", "pipe"] });
  child.on("exit", (status) => onEnd({ kind: "exit", status: status ?? 1 }));
  const kill = () => {
    if (child.pid && child.exitCode === null) spawnSync("taskkill", ["/pid", String(child.pid), "/t", "/f"]);
  };
  return {
    child,
    stdout: child.stdout,
    stderr: child.stderr,
    hasBegun: () => child.pid !== undefined,
    kill,
    abort: kill,
  };
}
