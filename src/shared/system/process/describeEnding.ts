import { CAPS, type Ending, type Limits } from "./Run.js";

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
