import { UsageError } from "../../engine/GameError.js";

/** What a program may use, counted over all of its processes. */
export interface Limits {
  readonly cpuSeconds: number;
  readonly clockSeconds: number;
  /** Resident memory. A limit on address space would break Java and Node. */
  readonly memoryMib: number;
}

/** The memory that a program gets unless someone says otherwise. */
export const DEFAULT_MEMORY_MIB = 2048;

/** A run ends at this many times its CPU limit, by the clock. */
const CLOCK_FACTOR = 3;

/** The limits of a run that may take so much CPU time. */
export function cpuLimits(cpuSeconds: number, memoryMib: number): Limits {
  return { cpuSeconds, clockSeconds: Number((CLOCK_FACTOR * cpuSeconds).toPrecision(12)), memoryMib };
}

/** The limits that are the same for every run. */
export const CAPS = {
  /** Standard output, or the output file. The largest board is 2 MiB of text. */
  outputMib: 4,
  /** Standard error is for debugging, so it takes far more to be a flood. */
  stderrMib: 64,
  /** These two count what a run adds to its folders. */
  diskMib: 512,
  files: 50_000,
  processes: 256,
  threads: 1024,
} as const;

/** How a run ended: by itself, or at a limit. `describeEnding` puts it in words. */
export type Ending =
  | { readonly kind: "exit"; readonly status: number }
  /** A signal that we did not send, such as SIGSEGV. */
  | { readonly kind: "signal"; readonly signal: string }
  /** This machine did not give the program what its limits allow, so the run says nothing about the program. */
  | { readonly kind: "starved"; readonly of: "CPU time" | "memory" | "disk space" }
  | { readonly kind: "output"; readonly stream: "stdout" | "stderr" | "file" }
  | { readonly kind: "cpu" | "clock" | "memory" | "disk" | "processes" };

/** What a program did. */
export interface Run {
  readonly ending: Ending;
  /**
   * Of each stream, the last `CAPS.outputMib`. For standard output that is all of it, unless the ending is `output`.
   */
  readonly stdout: string;
  readonly stderr: string;
  /** The output file, if one was asked for and the program left a plain file there. */
  readonly output?: Buffer;
  /** To a hundredth. Windows does not tell, so there it is the time by the clock. */
  readonly cpuSeconds: number;
  /** By the clock, to a hundredth. */
  readonly wallSeconds: number;
}

/** Whether a command exited 0. */
export function endedWell({ ending }: Pick<Run, "ending">): boolean {
  return ending.kind === "exit" && ending.status === 0;
}

/** Whether a command crashed, and was not stopped at a limit. */
export function hasFailed(ending: Ending): boolean {
  return ending.kind === "signal" || (ending.kind === "exit" && ending.status !== 0);
}

/** The way out of any trouble with the sandbox, and what it costs. */
export const RISK = "--sandbox none runs programs with your rights: they can read the answers and change your files";

/** A run that never got as far as its command, through no fault of the program. */
export class StartError extends UsageError {
  constructor(
    readonly reason: string,
    help?: string,
  ) {
    super(`cannot start a program: ${reason}`, help);
  }
}

/** How a run ended, in words that follow "the program". */
export function describeEnding(ending: Ending, limits: Limits): string {
  switch (ending.kind) {
    case "exit":
      return `exited ${ending.status}`;
    case "signal":
      return `was killed by ${ending.signal}`;
    case "cpu":
      return `used more than ${limits.cpuSeconds} s of CPU time`;
    case "clock":
      return `did not finish in ${limits.clockSeconds} s`;
    case "starved":
      return `got too little ${ending.of} from this machine, which is not its fault`;
    case "memory":
      return `used more than ${limits.memoryMib} MiB of memory`;
    case "disk":
      return `wrote more than ${CAPS.diskMib} MiB to disk, or too many files`;
    case "processes":
      return `had more than ${CAPS.processes} processes or ${CAPS.threads} threads at once`;
    case "output":
      return {
        stdout: `printed more than ${CAPS.outputMib} MiB`,
        stderr: `printed more than ${CAPS.stderrMib} MiB to standard error`,
        file: `wrote more than ${CAPS.outputMib} MiB to its output file`,
      }[ending.stream];
  }
}
