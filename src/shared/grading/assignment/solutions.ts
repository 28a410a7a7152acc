import type { JudgeOptions, Referee, StartingBoard } from "../../engine/Referee.js";
import type { Result } from "../../engine/Result.js";
import { Source } from "../../engine/Source.js";

/** Whether a text solves the board of the `options`: as it stands, or behind comment marks and labels. */
export function holdsSolution(
  referee: Referee,
  source: Source,
  options: JudgeOptions & { board: StartingBoard },
): boolean {
  const rows = new Set(
    referee
      .writeBoard(options.board)
      .split("\n")
      .map((row) => row.trim()),
  );
  const others = source.text.split(/[\r\n]+/).filter((line) => !rows.has(line.trim()));
  const uncovered = others.map((line) => line.replace(/^[\s;#/:*]*(?:[\p{L}\d ()]{1,40}:)?/u, ""));
  return [source, new Source(source.name, uncovered.join("\n"))].some((text) =>
    referee.judge(text, options).some(({ verdict }) => verdict === "solved"),
  );
}

/** The same for legal logs that play the same moves, whatever their case, spacing, line ends and comments. */
export function fingerprintOf({ recording, error }: Result): string | null {
  if (!recording || error) return null;
  const hash = new Int32Array(2);
  for (const frame of recording.frames) {
    const entry = recording.kinds[frame]?.[0] ?? "";
    for (let at = 0; at < entry.length; at++) mix(hash, entry.charCodeAt(at));
  }
  return hash.join();
}

/** Two multiplicative hashes. A digest of a log's moves, taken one at a time, would cost more than playing them. */
function mix(hash: Int32Array, code: number): void {
  const [low, high] = [hash[0] as number, hash[1] as number];
  hash[0] = Math.imul(low ^ code, 0x01000193) ^ (high >>> 15);
  hash[1] = Math.imul(high + code, 0x9e3779b1) ^ (low >>> 13);
}
