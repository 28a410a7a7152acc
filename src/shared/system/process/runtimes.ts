// Java, Node and .NET size themselves by the machine, and so must be told about a run's limits.

import type { Limits, Run } from "./Run.js";
import { hasFailed } from "./Run.js";

/** The share of a run's memory that a heap may take. The rest is for the runtime's own code, stacks and tables. */
const HEAP_SHARE = 0.7;
/** Neither runtime starts with a much smaller heap. */
const SMALLEST_HEAP_MIB = 16;
const OUT_OF_HEAP = /java\.lang\.OutOfMemoryError: (?:Java heap|GC overhead)|JavaScript heap out of memory/;

/** The variables for a run. Options that are in `env` already come last, and so win, as do a command's own. */
export function runtimeVariables({ memoryMib }: Limits, env: NodeJS.ProcessEnv): Record<string, string> {
  const heap = Math.max(SMALLEST_HEAP_MIB, Math.floor(memoryMib * HEAP_SHARE));
  return {
    JAVA_TOOL_OPTIONS: `-Xmx${heap}m ${env.JAVA_TOOL_OPTIONS ?? ""}`.trim(),
    NODE_OPTIONS: `--max-old-space-size=${heap} ${env.NODE_OPTIONS ?? ""}`.trim(),
    // .NET otherwise maps a huge file for its code, and dies of the limit on a file's size.
    DOTNET_EnableWriteXorExecute: "0",
  };
}

/** A run without Java's remark on those variables, and ended by its memory if it filled the heap that we set. */
export function asRuntimesMeant(run: Run): Run {
  const stderr = run.stderr.replace(/^Picked up JAVA_TOOL_OPTIONS: .*\r?\n/gm, "");
  const { ending } = run;
  return { ...run, stderr, ending: hasFailed(ending) && OUT_OF_HEAP.test(stderr) ? { kind: "memory" } : ending };
}
