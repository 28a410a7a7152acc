import type { Referee } from "../core/Referee.js";
import { describeEnding } from "../process/describeEnding.js";
import type { Limits, Run } from "../process/Run.js";
import { plural } from "../text/words.js";
import { type TestCase, wrongBoard } from "./checkCase.js";

/** The most lines of a board, or of moves, that a failure shows. */
const SHOWN_LINES = 40;

/** Judges what someone else's checker did with a sound case. Gives why it fails and what it was given, or null. */
export function checkRun(referee: Referee, test: TestCase, run: Run, limits: Limits): string | null {
  const fault = faultOfRun(referee, test, run, limits);
  return fault === null ? null : [fault, ...shown("board", test.board), ...shown("moves", test.moves)].join("\n");
}

function shown(name: string, text: string): string[] {
  if (text.trim() === "") return [`${name}: none`];
  const lines = text.trimEnd().split(/\r?\n/);
  const rest = lines.length > SHOWN_LINES ? [`and ${plural(lines.length - SHOWN_LINES, "more line")}`] : [];
  return [`${name}:`, ...[...lines.slice(0, SHOWN_LINES), ...rest].map((line) => `  ${line}`)];
}

function faultOfRun(referee: Referee, { expect }: TestCase, run: Run, limits: Limits): string | null {
  const { stdout, stderr, ending } = run;
  if (ending.kind !== "exit") return `the checker ${describeEnding(ending, limits)}`;
  const { status } = ending;
  const refusal = /^GameError.*/m.exec(`${stdout}\n${stderr}`)?.[0].slice(0, 200);
  if (status !== 0 && refusal === undefined) {
    const lines = (stderr.trim() || stdout.trim()).split(/\r?\n/, 8).map((line) => line.slice(0, 200));
    return [`the checker crashed: it exited ${status} with no line that starts with GameError`, ...lines]
      .join("\n")
      .trimEnd();
  }
  if (expect !== undefined)
    return status === 0 ? wrongBoard(referee, expect, stdout) : `expected legal moves, but got ${refusal}`;
  if (status !== 0) return null;
  return refusal === undefined
    ? "expected a GameError, but the checker accepted the moves"
    : "the checker printed a GameError, but exited 0";
}
