import type { EventEmitter } from "node:events";
import { MIB } from "../../engine/limits.js";
import { rounded } from "../../engine/rounded.js";
import { reasonFor } from "../files/system.js";
import type { DiskMeter } from "./DiskMeter.js";
import type { Pipes } from "./Pipes.js";
import { killsForMemory, ProcessTree } from "./ProcessTree.js";
import { CAPS, type Ending, hasFailed, type Run, StartError } from "./Run.js";
import { type Launch, type OnEnd, startOnUnix, startOnWindows } from "./start.js";
import { Tail } from "./Tail.js";
import { Watch } from "./Watch.js";

/** How long to wait, once all is killed, if a process that got away holds the pipes open. */
const GRACE_MILLISECONDS = 1000;

/**
 * Runs a command until its main process exits or it passes a limit, and then kills all that it started. While it runs,
 * `running` holds a function that kills it at once. Throws a StartError if the command was never reached.
 */
export async function supervise(launch: Launch, pipes: Pipes, disk: DiskMeter, running: Set<() => void>): Promise<Run> {
  const tree = process.platform === "linux" ? new ProcessTree() : undefined;
  const watch = new Watch(launch.limits, disk, tree);
  const killsBefore = killsForMemory();
  let ending: Ending | undefined;
  let [reportedSeconds, wallSeconds] = [0, 0];
  let failure: string | undefined;
  let timer: NodeJS.Timeout | undefined;

  const stop = (why: Ending) => {
    if (ending) return;
    [ending, wallSeconds] = [why, rounded(watch.seconds)];
    started.kill();
    clearTimeout(timer);
    timer = afterPendingEvents(GRACE_MILLISECONDS, () => {
      started.child.kill("SIGKILL");
      for (const stream of [started.stdout, started.stderr]) stream?.destroy();
    });
  };
  const onEnd: OnEnd = (own, cpuSeconds = 0) => {
    if (ending) return;
    reportedSeconds = cpuSeconds;
    stop(watch.lookAtProcesses() ?? (cpuSeconds > launch.limits.cpuSeconds ? { kind: "cpu" } : own));
  };
  const lookLater = () => {
    timer = afterPendingEvents(1000 * watch.pauseSeconds, () => {
      if (ending) return;
      const passed = watch.look();
      if (passed) stop(passed);
      else lookLater();
    });
  };

  const isWindows = process.platform === "win32";
  const started = isWindows ? startOnWindows(launch, onEnd) : startOnUnix(launch, pipes, tree, onEnd);
  running.add(started.abort);
  started.child.on("error", (error) => {
    failure = `${started.child.spawnfile}: ${reasonFor(error)}`;
    stop({ kind: "exit", status: 1 });
  });
  let flood: Ending | undefined;
  const keep = (stream: "stdout" | "stderr", mib: number) => {
    const tail = new Tail(CAPS.outputMib * MIB);
    started[stream]?.on("data", (chunk: Buffer) => {
      tail.add(chunk);
      if (tail.bytes <= mib * MIB) return;
      flood ??= { kind: "output", stream };
      if (!ending) watch.lookAtProcesses();
      stop(flood);
    });
    return tail;
  };
  const [stdout, stderr] = [keep("stdout", CAPS.outputMib), keep("stderr", CAPS.stderrMib)];
  lookLater();

  await Promise.all([started.child, started.stdout, started.stderr].map(closed));
  clearTimeout(timer);
  running.delete(started.abort);
  const isOutOfTime = ending?.kind === "clock" || ending?.kind === "starved";
  if (!ending || (!started.hasBegun() && !isOutOfTime)) throw new StartError(failure ?? String(stderr).trim());
  if (!started.hasBegun()) ending = { kind: "starved", of: "CPU time" };
  if (hasFailed(ending) && disk.isDiskFull()) ending = { kind: "starved", of: "disk space" };
  if (hasFailed(ending) && killsForMemory() > killsBefore) ending = { kind: "starved", of: "memory" };
  return {
    // The last of a flood may be read only after the exit.
    ending: flood ?? (disk.isOver() ? { kind: "disk" } : ending),
    stdout: String(stdout),
    stderr: String(stderr),
    cpuSeconds: rounded(isWindows ? watch.seconds : Math.max(watch.cpuSeconds, reportedSeconds)),
    wallSeconds,
  };
}

/** A timer that lets waiting output and exits be handled first, so that our being busy makes no program late. */
function afterPendingEvents(milliseconds: number, work: () => void): NodeJS.Timeout {
  return setTimeout(() => setImmediate(work), milliseconds);
}

function closed(emitter: EventEmitter | null): Promise<unknown> | undefined {
  return emitter ? new Promise((resolve) => emitter.once("close", resolve)) : undefined;
}
