import { GameError, orError } from "../../engine/GameError.js";
import type { ConsoleRules, Referee, Rules } from "../../engine/Referee.js";
import { Source } from "../../engine/Source.js";
import { drawDiagnostic } from "../../reports/drawDiagnostic.js";
import { PLAIN } from "../../reports/Report.js";

/** One test of a checker: moves that must end in the board `expect`, or must raise `error`. */
export interface TestCase {
  readonly board: string;
  readonly moves: string;
  readonly expect?: string;
  /** A code, or true for any GameError. */
  readonly error?: string | true;
  /** The rules that its suite gives. */
  readonly rules?: Rules | undefined;
  /** Whether its moves are typed into a console game. */
  readonly isConsole?: boolean;
}

/** Whether a case starts a console game on a file that is not there. */
export function hasNoFile({ isConsole, error }: TestCase): boolean {
  return isConsole === true && error !== undefined;
}

/** Runs a case through the referee. Gives why it fails, or null if it passes. A case with no file asks nothing of the rules. */
export function checkCase(referee: Referee, test: TestCase): string | null {
  if (hasNoFile(test)) return null;
  const fault = faultOfCase(referee, test);
  if (fault !== null) return fault;
  if (test.isConsole) return wrongBoard(referee, test.expect ?? "", playTyped(referee, test).picture);
  const board = referee.readBoard(new Source("board", test.board));
  const [result, another] = referee.judge(new Source("moves", test.moves), { board, rules: test.rules });
  if (!result || another) return "the test is broken: its moves hold several logs";

  const { error, verdict } = result;
  const diagnostic = error ? `\n${drawDiagnostic(error, verdict, PLAIN)}` : "";
  if (verdict === "error") return `the test is broken: ${error?.message}`;
  if (test.expect !== undefined) {
    if (error) return `expected legal moves, but got GameError[${error.code}]${diagnostic}`;
    return wrongBoard(referee, test.expect, result.board ?? "");
  }
  const wanted = test.error === true ? "a GameError" : `GameError[${test.error}]`;
  if (!error) return `expected ${wanted}, but every move is legal; they end in\n${result.board}`;
  return test.error === true || test.error === error.code
    ? null
    : `expected ${wanted}, but got GameError[${error.code}]${diagnostic}`;
}

/** What is typed for a console case. */
export function typedLines({ moves }: TestCase): string[] {
  return [...(moves === "" ? [] : moves.replace(/\n$/, "").split("\n")), "quit"];
}

/** How a sound console case ends by the rules. */
export function playTyped(referee: Referee, test: TestCase) {
  return (referee.console as ConsoleRules).play(referee.readBoard(new Source("board", test.board)), typedLines(test));
}

/** Why the case's own boards cannot be read, or null. A broken test must not pass as "invalid". */
export function faultOfCase(referee: Referee, test: TestCase): string | null {
  const { board, expect } = test;
  if (hasNoFile(test)) return null;
  const fault = orError(() => {
    referee.readBoard(new Source("the starting board", board));
    if (expect !== undefined) referee.normalize(new Source("the expected board", expect));
  });
  if (!(fault instanceof GameError)) return null;
  return `the test is broken: ${fault.message}\n${drawDiagnostic(fault.diagnostic, "error", PLAIN)}`;
}

/** How a printed board differs from the expected one, which must be readable, or null if it does not. */
export function wrongBoard(referee: Referee, expect: string, printed: string): string | null {
  const expected = referee.normalize(new Source("the expected board", expect));
  const actual = orError(() => referee.normalize(new Source("the output", printed)));
  if (actual instanceof GameError) return `the final board cannot be read: ${actual.message}`;
  return actual === expected ? null : `the final board is not the expected one\n${boardDifference(expected, actual)}`;
}

/** Two boards side by side, with a caret under each square that differs. */
export function boardDifference(expected: string, actual: string): string {
  const left = expected.split("\n");
  const right = actual.split("\n");
  const width = Math.max("expected".length, ...left.map((line) => line.length)) + 4;
  const lines = [`${"expected".padEnd(width)}actual`];
  for (let row = 0; row < Math.max(left.length, right.length); row++) {
    const [a = "", b = ""] = [left[row], right[row]];
    lines.push(a.padEnd(width) + b);
    if (a === b) continue;
    const length = Math.max(a.length, b.length);
    const carets = Array.from({ length }, (_, at) => (a[at] === b[at] ? " " : "^")).join("");
    lines.push(carets.slice(0, a.length).padEnd(width) + carets.slice(0, b.length));
  }
  return lines.map((line) => line.trimEnd()).join("\n");
}
