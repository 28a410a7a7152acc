import { spawn, spawnSync } from "node:child_process";
import { MIB } from "../core/limits.js";

/** How a command ended. */
export interface Run {
  readonly stdout: string;
  readonly stderr: string;
  /** Its exit status, or in words why it has none. */
  readonly ending: number | string;
}

/** The largest board is 2 MiB of text. */
const MAX_OUTPUT = 4 * MIB;
/** How long output may still arrive after the exit, if a process that got away holds the pipes open. */
const GRACE_MILLISECONDS = 500;

/** What running a command needs from its caller. */
export interface Host {
  readonly isWindows: boolean;
  readonly env: NodeJS.ProcessEnv;
  /** Kills a process, which leads a group, and all that it started. */
  killAll(pid: number): void;
  /** Aborts when the run is interrupted. */
  readonly signal: AbortSignal;
}

/** Runs a shell command with more arguments. However it ends, the processes that it started are killed. */
export function runCommand(command: string, args: readonly string[], seconds: number, host: Host): Promise<Run> {
  const stdio: ["ignore", "pipe", "pipe"] = ["ignore", "pipe", "pipe"];
  const child = host.isWindows
    ? spawn(`${command} ${args.map((arg) => `"${arg}"`).join(" ")}`, { shell: true, stdio })
    : spawn("/bin/sh", ["-c", `${command.trim()} "$@"`, "sh", ...args], { detached: true, stdio, env: host.env });
  const output = { stdout: [] as Buffer[], stderr: [] as Buffer[] };
  let bytes = 0;
  let ending: Run["ending"] | undefined;

  const kill = () => {
    if (child.pid === undefined) return;
    if (host.isWindows) spawnSync("taskkill", ["/pid", String(child.pid), "/t", "/f"]);
    else host.killAll(child.pid);
  };
  const stop = (reason: string) => {
    ending = reason;
    kill();
  };
  host.signal.addEventListener("abort", kill);
  let timer = setTimeout(() => stop(`did not finish in ${seconds} s`), Math.min(1000 * seconds, 2 ** 31 - 1));

  for (const name of ["stdout", "stderr"] as const) {
    child[name].on("data", (chunk: Buffer) => {
      bytes += chunk.length;
      if (bytes <= MAX_OUTPUT) output[name].push(chunk);
      else stop(`printed more than ${MAX_OUTPUT / MIB} MiB`);
    });
  }
  child.on("error", (error) => stop(`could not be started: ${error.message}`));
  child.on("exit", (status, signal) => {
    // A shell reports a command that a signal killed as 128 plus that signal.
    const isKilled = status === null || (!host.isWindows && status > 128 && status < 160);
    ending ??= isKilled ? `was killed by ${signal ?? `signal ${Number(status) - 128}`}` : status;
    kill();
    clearTimeout(timer);
    timer = setTimeout(() => {
      child.stdout.destroy();
      child.stderr.destroy();
    }, GRACE_MILLISECONDS);
  });
  return new Promise((resolve) => {
    child.on("close", () => {
      clearTimeout(timer);
      host.signal.removeEventListener("abort", kill);
      const text = (chunks: Buffer[]) => Buffer.concat(chunks).toString();
      resolve({ stdout: text(output.stdout), stderr: text(output.stderr), ending: ending ?? "ended with no status" });
    });
  });
}
