import { availableParallelism, constants } from "node:os";
import { MIB } from "../../engine/limits.js";
import { threadsOnMachine } from "./ProcessTree.js";
import { CAPS, type Ending, type Limits } from "./Run.js";

/** From util-linux. It is named in full, as `PATH` may lead into a program's own folder. */
const SETPRIV = "/usr/bin/setpriv";

/** The command line of a keeper for `command`. `mark` is that of its `ProcessTree`, on Linux. */
export function keeperFor(command: string, { cpuSeconds }: Limits, mark?: number, user?: number): string[] {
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
export function readReport(text: string): { ending: Ending; cpuSeconds: number } | undefined {
  const [, status, times = ""] = /^started\n(\d+)\n.*\n(.*)\n/.exec(text) ?? [];
  if (status === undefined) return undefined;
  // For example `0m1.250s 0m0.040s`, with a comma in some locales.
  const parts = [...times.matchAll(/(\d+)m(\d+)[.,](\d+)s/g)];
  const cpuSeconds = parts.reduce((sum, [, m, s, fraction]) => sum + 60 * Number(m) + Number(`${s}.${fraction}`), 0);
  return { ending: endingOf(Number(status)), cpuSeconds };
}

/** What a shell's status means. It reports a command that a signal killed as 128 plus that signal. */
export function endingOf(status: number): Ending {
  const signal = Object.entries(constants.signals).find(([, number]) => number === status - 128)?.[0];
  if (signal === "SIGXCPU") return { kind: "cpu" };
  if (signal === "SIGXFSZ") return { kind: "disk" };
  return signal ? { kind: "signal", signal } : { kind: "exit", status };
}
