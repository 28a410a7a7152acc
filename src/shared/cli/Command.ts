import type { Puzzle } from "../core/Puzzle.js";

/** Runs with the arguments after its name, and gives the exit status. */
export type Command = (puzzle: Puzzle, args: readonly string[]) => Promise<number>;
