import { AssertionError } from "node:assert";
import { checkCase, type TestCase } from "../shared/harness/suite/checkCase.js";
import { referee } from "./referee/referee.js";

/** Throws an AssertionError, which marks any differing squares, unless the moves are legal and end in that board. */
export function checkValid(moves: string, startingBoard: string, expectedFinalBoard: string): void {
  assertCase({ moves, board: startingBoard, expect: expectedFinalBoard }, checkValid);
}

/**
 * Throws an AssertionError unless the moves raise a GameError, with `code` if that is given. The board must be sound.
 */
export function checkInvalid(moves: string, startingBoard: string, code?: string): void {
  assertCase({ moves, board: startingBoard, error: code ?? true }, checkInvalid);
}

function assertCase(testCase: TestCase, stackStartFn: (...args: never[]) => void): void {
  // These are the assignment's helpers, so as in its `Game`, crates may be pulled on any board.
  const message = checkCase(referee, { ...testCase, rules: { pulls: true } });
  if (message !== null) throw new AssertionError({ message, stackStartFn });
}
