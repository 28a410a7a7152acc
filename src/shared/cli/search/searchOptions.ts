import type { Puzzle } from "../../engine/Puzzle.js";
import { DEFAULT_MEMORY } from "../../engine/search/searchInTime.js";
import { UsageError } from "../../engine/UsageError.js";
import { isStudentsCopy } from "../installed.js";
import { jobsOption, positive, valued } from "../parseArguments.js";
import { notationOption, ruleOptions } from "../ruleFlags.js";

/** The flags of a command that searches, for `timeout` seconds unless told otherwise. Throws a UsageError in a pack. */
export function searchOptions(puzzle: Puzzle, timeout: number) {
  if (isStudentsCopy())
    throw new UsageError("the tool in a students' pack solves nothing", "finding the solutions is the assignment");
  return {
    ...notationOption(puzzle),
    ...ruleOptions(puzzle),
    timeout: positive("timeout", timeout, "Stop after this many seconds on a board"),
    "max-memory": positive("max-memory", DEFAULT_MEMORY, "Stop when one search needs more MiB than this"),
    ...((puzzle.hasCollections ? { jobs: jobsOption(1, "Work on this many levels at once") } : {}) as object),
    format: { ...valued("The kind of report"), choices: ["text", "json"], default: "text" },
    output: valued("Write the report to this file, and still print the text"),
  } as const;
}
