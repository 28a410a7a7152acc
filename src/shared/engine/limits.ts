import { GameError } from "./GameError.js";
import { figure } from "./text/words.js";

/** Bytes in a mebibyte. */
export const MIB = 1024 * 1024;

/** The sizes past which input is `too-large`. Below them, time and memory grow linearly. */
export const LIMITS = {
  fileBytes: 64 * MIB,
  gradedFileBytes: 4 * MIB,
  sokobanSide: 1000,
  /** In one file, a board counted once for each of its logs. */
  sokobanSquares: 20_000_000,
  /** Levels in one file, and logs. */
  entries: 500_000,
  /** In one file. Lines that hold moves and nothing else count as one for as long as they touch. */
  lines: 5_000_000,
  /**
   * Each log's result is kept until the best is known, so one student's file could otherwise exhaust the class's
   * memory.
   */
  gradedLogs: 10_000,
  ricochetSide: 256,
  /** In one file, after run lengths are expanded. */
  steps: 100_000_000,
  gradedSteps: 5_000_000,
  /** In a file that is searched for a part that does better. */
  searchedMoves: 200_000,
  /** In a file that is rewritten. In the course's notation, so many steps may fill a file to its limit. */
  convertedSteps: 10_000_000,
  groupDepth: 64,
  zipEntries: 200_000,
  zipBytes: 2048 * MIB,
  /** A zip inside a zip, and no deeper. */
  zipDepth: 2,
} as const;

/** The error for a file that has more of something than its limit allows. */
export function tooMany(what: string, limit: number): GameError {
  const message = `there are more than ${figure(limit)} ${what}, which is the limit for one file`;
  return new GameError("too-large", message, { help: "split the file" });
}
