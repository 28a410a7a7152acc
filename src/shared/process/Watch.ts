import { availableParallelism } from "node:os";
import type { DiskMeter } from "./DiskMeter.js";
import type { ProcessTree } from "./ProcessTree.js";
import { CAPS, type Ending, type Limits } from "./Run.js";

/** The time between two looks at a run. */
const PAUSE_SECONDS = { least: 0.02, most: 0.25 };
/** About as fast as a program can take memory. */
const MIB_PER_SECOND = 4096;
/** A program was computing if it had this share of a core in the second half of its time. An idle runtime has less. */
const COMPUTING_SHARE = 0.03;

/** Holds a run to its limits, by looking at it now and then. Without a `tree`, it sees only the clock and the disk. */
export class Watch {
  /** As of the last look. */
  cpuSeconds = 0;
  readonly #started = performance.now();
  #cpuAtHalfTime = 0;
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

  /** When to look next: the nearer the run is to a limit, the sooner. */
  get pauseSeconds(): number {
    const { cpuSeconds, clockSeconds, memoryMib } = this.limits;
    const soonest = Math.min(
      (cpuSeconds - this.cpuSeconds) / availableParallelism(),
      (memoryMib - this.#memoryMib) / MIB_PER_SECOND,
      clockSeconds - this.seconds,
      // A program that forks without end mostly does so from its start.
      this.seconds,
    );
    return Math.max(PAUSE_SECONDS.least, Math.min(PAUSE_SECONDS.most, soonest));
  }

  /** The limit that a run has passed while it goes on, if any. */
  look(): Ending | undefined {
    const passed = this.lookAtProcesses() ?? (this.disk.seemsOver() ? { kind: "disk" } : undefined);
    const half = this.limits.clockSeconds / 2;
    if (this.seconds <= half) this.#cpuAtHalfTime = this.cpuSeconds;
    if (passed || this.seconds < 2 * half) return passed;
    return {
      kind: "clock",
      wasComputing: !this.tree || this.cpuSeconds - this.#cpuAtHalfTime > COMPUTING_SHARE * half,
    };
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
}
