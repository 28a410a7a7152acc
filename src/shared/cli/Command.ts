import type { Kit } from "../core/Puzzle.js";

/** Runs with the arguments after its name, and gives the exit status. */
export type Command = (kit: Kit, args: readonly string[]) => number | Promise<number>;
