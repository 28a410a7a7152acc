const FLAGS = [
  // Optimize a function only once it is truly hot, then inline a whole step into it, and do not compile its loops twice.
  "--interrupt-budget=700000 --max-inlined-bytecode-size-cumulative=1600 --no-turbo-loop-peeling",
  // Start no collection of garbage when idle, which is once the work is done, and wake no threads for a small one.
  "--no-incremental-marking-task --no-parallel-scavenge",
].join(" ");

let isDone = false;

/**
 * Call before a run that goes through many moves, levels or files. The V8 of Node 20 sends any function that has run a
 * few thousand times to its optimizing compiler, and for the readers and reports that costs more than it ever saves.
 * Later releases have a cheaper tier in between, and other flags, so they are left alone.
 */
export function expectLongRun(): void {
  // Every illegal log makes an error, and no report shows a stack.
  Error.stackTraceLimit = 0;
  if (isDone || !process.versions.v8.startsWith("11.3.")) return;
  isDone = true;
  // Required here, as loading it would slow a short run.
  (require("node:v8") as typeof import("node:v8")).setFlagsFromString(FLAGS);
}
