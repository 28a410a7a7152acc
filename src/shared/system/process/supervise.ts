import type { EventEmitter } from "node:events";
import { availableParallelism, loadavg } from "node:os";
import { MIB } from "../../engine/limits.js";
import { rounded } from "../../engine/text/words.js";
import { reasonFor } from "../files/errors.js";
import type { DiskMeter } from "./folders.js";
import { killsForMemory, ProcessTree } from "./ProcessTree.js";
import { CAPS, type Ending, hasFailed, type Limits, type Run, StartError } from "./Run.js";
import { type Launch, type OnEnd, type Pipes, startOnUnix, startOnWindows } from "./start.js";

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

/** The end of a stream, of which the rest is only counted. */
class Tail {
  /** All that the stream has given. */
  bytes = 0;
  #kept = 0;
  readonly #chunks: Buffer[] = [];

  constructor(readonly size: number) {}

  add(chunk: Buffer): void {
    this.bytes += chunk.length;
    this.#kept += chunk.length;
    this.#chunks.push(chunk);
    while (this.#kept - (this.#chunks[0]?.length ?? 0) >= this.size) this.#kept -= this.#chunks.shift()?.length ?? 0;
  }

  toString(): string {
    return Buffer.concat(this.#chunks).subarray(-this.size).toString();
  }
}

/** The time between two looks at a run. Each costs about a millisecond, most of it in waking up. */
const PAUSE_SECONDS = { least: 0.02, most: 1 };
/** About as fast as a program can take memory. */
const MIB_PER_SECOND = 2048;
/** A run that the clock stops was starved if it has had less than this share of the CPU time that it could use. */
const FAIR_SHARE = 0.8;
/** A run that wants less of a core than this is only waiting. An idle runtime wakes now and then. */
const WORKING_CORES = 0.5;

/** Holds a run to its limits, by looking at it now and then. Without a `tree`, it sees only the clock and the disk. */
class Watch {
  /** As of the last look. */
  cpuSeconds = 0;
  readonly #started = performance.now();
  #memoryMib = 0;

  constructor(
    readonly limits: Limits,
    readonly disk: DiskMeter,
    readonly tree: ProcessTree | undefined,
  ) {}

  /** The time since the start. */
  get seconds(): number {
    return (performance.now() - this.#started) / 1000;
  }

  /** When to look next: the younger the run, or the nearer to a limit, the sooner. */
  get pauseSeconds(): number {
    const { seconds, limits } = this;
    const cores = Math.max(1, this.cpuSeconds / seconds);
    const soonest = Math.min(
      3 * seconds,
      (limits.cpuSeconds - this.cpuSeconds) / cores,
      // A run may stay just under this limit for long, and must not be looked at all the time.
      Math.max((limits.memoryMib - this.#memoryMib) / MIB_PER_SECOND, seconds / 4),
      limits.clockSeconds - seconds,
    );
    return Math.max(PAUSE_SECONDS.least, Math.min(PAUSE_SECONDS.most, soonest));
  }

  /** The limit that a run has passed while it goes on, if any. */
  look(): Ending | undefined {
    const passed = this.lookAtProcesses() ?? (this.disk.seemsOver() ? { kind: "disk" } : undefined);
    if (passed || this.seconds < this.limits.clockSeconds) return passed;
    return this.#isStarved() ? { kind: "starved", of: "CPU time" } : { kind: "clock" };
  }

  /** The limit that its processes have passed, if any. */
  lookAtProcesses(): Ending | undefined {
    if (!this.tree) return undefined;
    const { cpuSeconds, memoryMib, processes, threads } = this.tree.measure(this.limits.memoryMib);
    [this.cpuSeconds, this.#memoryMib] = [cpuSeconds, memoryMib];
    if (processes > CAPS.processes || threads > CAPS.threads) return { kind: "processes" };
    if (memoryMib > this.limits.memoryMib) return { kind: "memory" };
    return cpuSeconds > this.limits.cpuSeconds ? { kind: "cpu" } : undefined;
  }

  #isStarved(): boolean {
    if (!this.tree) return (loadavg()[0] as number) > availableParallelism();
    const coresHad = this.cpuSeconds / this.seconds;
    const wanted = this.tree.coresWanted();
    return wanted >= WORKING_CORES && coresHad < FAIR_SHARE * wanted;
  }
}
