import { type ChildProcess, execFileSync, spawn, spawnSync } from "node:child_process";
import { closeSync, constants, mkdtempSync, openSync, unlinkSync } from "node:fs";
import { Socket } from "node:net";
import { availableParallelism, constants as system } from "node:os";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { MIB } from "../../engine/limits.js";
import { quietly } from "../files/errors.js";
import { type ProcessTree, threadsOnMachine } from "./ProcessTree.js";
import { CAPS, type Ending, type Limits } from "./Run.js";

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

/** Our end of a pipe, and the descriptor of the other, to be closed once a program has it. */
interface Pipe {
  readonly reader: Socket;
  readonly writer: number;
}

/** Making pipes takes a process, so many are made at once. */
const BATCH = 64;

/** Makes real pipes. Node gives a child sockets instead, with which `echo x > /dev/stderr` fails on Linux. */
export class Pipes {
  readonly #folder: string;
  #unused: string[] = [];

  constructor(scratch: string) {
    this.#folder = mkdtempSync(join(scratch, "pipes-"));
  }

  open(): Pipe {
    if (this.#unused.length === 0) {
      const names = Array.from({ length: BATCH }, (_, index) => String(index));
      const env = { PATH: `/usr/bin:/bin:${process.env.PATH}` };
      // Whoever a program runs as may reopen its own pipe; the folder keeps it from the others.
      execFileSync("mkfifo", ["-m", "622", ...names], { cwd: this.#folder, env });
      this.#unused = names;
    }
    const path = join(this.#folder, String(this.#unused.pop()));
    const fd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    const writer = openSync(path, constants.O_WRONLY);
    unlinkSync(path);
    return { reader: new Socket({ fd, writable: false }), writer };
  }
}

/** From util-linux. It is named in full, as `PATH` may lead into a program's own folder. */
const SETPRIV = "/usr/bin/setpriv";

/** The command line of a keeper for `command`. `mark` is that of its `ProcessTree`, on Linux. */
function keeperFor(command: string, { cpuSeconds }: Limits, mark?: number, user?: number): string[] {
  // This only bounds a burst between two looks. The kernel may count all of the user's threads against it, so it leaves
  // room for those that there are, and for a run on each core.
  const threads = threadsOnMachine() + CAPS.threads + 256 * availableParallelism();
  const settings = [
    "ulimit -c 0",
    `ulimit -f ${(CAPS.diskMib * MIB) / 512 + 1}`,
    ...(cpuSeconds < 2 ** 31 ? [`ulimit -S -t ${Math.ceil(cpuSeconds) + 1}`] : []),
    ...(mark === undefined
      ? []
      : [
          `ulimit -S -m ${mark}`,
          // The flag is -u in bash, and -p in dash.
          `ulimit -u ${threads} || ulimit -p ${threads}`,
          // If the machine runs out of memory between two looks, the program is the one to go.
          "echo 1000 >/proc/self/oom_score_adj",
        ]),
  ];
  const script = [
    // What the keeper itself would say, such as "Killed", is not the program's output.
    "exec 4>&2 2>/dev/null",
    ...settings,
    // A script may end its children with `kill 0`, which reaches the keeper too.
    "trap : HUP INT TERM",
    "echo started >&3",
    '(exec "$@" 2>&4 3>&- 4>&-)',
    "{ echo $?; times; } >&3",
    "read _ <&3",
    // Waiting for one child collects all that have been killed, which leaves no zombies.
    "(:)",
  ];
  const asUser =
    user === undefined
      ? []
      : [SETPRIV, `--reuid=${user}`, `--regid=${user}`, "--clear-groups", "--inh-caps=-all", "--no-new-privs"];
  return ["/bin/sh", "-c", script.join("\n"), "sh", ...asUser, "/bin/sh", "-c", command];
}

/** Reads a keeper's report once it is whole: `started`, the status, then its own times and its children's. */
function readReport(text: string): { ending: Ending; cpuSeconds: number } | undefined {
  const [, status, times = ""] = /^started\n(\d+)\n.*\n(.*)\n/.exec(text) ?? [];
  if (status === undefined) return undefined;
  // For example `0m1.250s 0m0.040s`, with a comma in some locales.
  const parts = [...times.matchAll(/(\d+)m(\d+)[.,](\d+)s/g)];
  const cpuSeconds = parts.reduce((sum, [, m, s, fraction]) => sum + 60 * Number(m) + Number(`${s}.${fraction}`), 0);
  return { ending: endingOf(Number(status)), cpuSeconds };
}

/** What a shell's status means. It reports a command that a signal killed as 128 plus that signal. */
function endingOf(status: number): Ending {
  const signal = Object.entries(system.signals).find(([, number]) => number === status - 128)?.[0];
  if (signal === "SIGXCPU") return { kind: "cpu" };
  if (signal === "SIGXFSZ") return { kind: "disk" };
  return signal ? { kind: "signal", signal } : { kind: "exit", status };
}
