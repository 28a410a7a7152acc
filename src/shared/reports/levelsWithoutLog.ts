import type { Result } from "../engine/Result.js";
import { figure, listed } from "../engine/text/words.js";

/** The levels of one collection that no log was for. */
interface LevelGap {
  readonly file: string;
  readonly levelCount: number;
  readonly numbers: readonly number[];
}

/** The gaps in each collection that was checked as a whole. Without them, "55 solved" would pass for all of 56. */
export function levelsWithoutLog(results: readonly Result[]): LevelGap[] {
  const seen = new Map<string, boolean[]>();
  for (const { boardFile, level, levelCount } of results) {
    if (boardFile === null || !level || levelCount === undefined) continue;
    const hasLog = seen.get(boardFile) ?? new Array<boolean>(levelCount).fill(false);
    hasLog[level.number - 1] = true;
    seen.set(boardFile, hasLog);
  }
  return [...seen].flatMap(([file, hasLog]) => {
    const numbers = hasLog.includes(false) ? hasLog.flatMap((has, index) => (has ? [] : index + 1)) : [];
    return numbers.length > 0 ? { file, levelCount: hasLog.length, numbers } : [];
  });
}

/** "2 of 56 levels have no log: 7 and 31". It lists at `most` so many. */
export function gapInWords({ file, levelCount, numbers }: LevelGap, withFile: boolean, most?: number): string {
  const levels = `${figure(numbers.length)} of ${figure(levelCount)} levels${withFile ? ` in ${file}` : ""}`;
  return `${levels} ${numbers.length === 1 ? "has" : "have"} no log: ${listed(numbers.map(String), most)}`;
}
