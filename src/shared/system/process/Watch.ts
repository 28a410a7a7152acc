import { availableParallelism, loadavg } from "node:os";
import type { DiskMeter } from "./DiskMeter.js";
import type { ProcessTree } from "./ProcessTree.js";
import { CAPS, type Ending, type Limits } from "./Run.js";

/** The time between two looks at a run. Each costs about a millisecond, most of it in waking up. */
const PAUSE_SECONDS = { least: 0.02, most: 1 };
/** About as fast as a program can take memory. */
const MIB_PER_SECOND = 2048;
/** A run that the clock stops was starved if it has had less than this share of the CPU time that it could use. */
const FAIR_SHARE = 0.8;
/** A run that wants less of a core than this is only waiting. An idle runtime wakes now and then. */
const WORKING_CORES = 0.5;

/** Holds a run to its limits, by looking at it now and then. Without a `tree`, it sees only the clock and the disk. */
export class Watch {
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
