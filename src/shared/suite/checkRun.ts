import type { Referee } from "../core/Referee.js";
import type { Run } from "../process/runCommand.js";
import { type TestCase, wrongBoard } from "./checkCase.js";

/** Judges what someone else's checker did with a sound case. Gives why it fails, or null if it passes. */
export function checkRun(referee: Referee, { expect }: TestCase, { stdout, stderr, ending }: Run): string | null {
  if (typeof ending === "string") return `the checker ${ending}`;
  const refusal = /^GameError.*/m.exec(`${stdout}\n${stderr}`)?.[0].slice(0, 200);
  if (ending !== 0 && refusal === undefined) {
    const lines = (stderr.trim() || stdout.trim()).split(/\r?\n/, 8).map((line) => line.slice(0, 200));
    return [`the checker crashed: it exited ${ending} with no line that starts with GameError`, ...lines]
      .join("\n")
      .trimEnd();
  }
  if (expect !== undefined)
    return ending === 0 ? wrongBoard(referee, expect, stdout) : `expected legal moves, but got ${refusal}`;
  if (ending !== 0) return null;
  return refusal === undefined
    ? "expected a GameError, but the checker accepted the moves"
    : "the checker printed a GameError, but exited 0";
}
