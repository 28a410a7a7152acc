import type { JudgeOptions, Moment, Referee } from "../../core/Referee.js";
import type { Result } from "../../core/Result.js";
import type { Source } from "../../core/Source.js";

/** One log of a file, judged. */
export interface JudgedLog {
  readonly result: Result;
  /** The same for logs that play the same moves, whatever their case, spacing, line ends and comments. */
  readonly fingerprint: string;
}

/** Judges each log of a file, and takes its fingerprint on the way. There is at least one. */
export function judgeLogs(referee: Referee, source: Source, options: JudgeOptions): JudgedLog[] {
  const hashes: Int32Array[] = [];
  const watch = (index: number) => {
    const hash = new Int32Array(2);
    hashes[index] = hash;
    return ({ text, offset, length }: Moment) => {
      for (let at = offset; at < offset + length; at++) {
        const code = text.charCodeAt(at);
        if (code > 32) mix(hash, code | 32);
      }
    };
  };
  return referee
    .judge(source, { ...options, watch, keepsLogs: true })
    .map((result, index) => ({ result, fingerprint: hashes[index]?.join() ?? "" }));
}

/** Two multiplicative hashes. A digest of a log's moves, taken one at a time, would cost more than playing them. */
function mix(hash: Int32Array, code: number): void {
  const [low, high] = [hash[0] as number, hash[1] as number];
  hash[0] = Math.imul(low ^ code, 0x01000193) ^ (high >>> 15);
  hash[1] = Math.imul(high + code, 0x9e3779b1) ^ (low >>> 13);
}
