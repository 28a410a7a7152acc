import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { checkInvalid, checkValid } from "../../src/sokoban/testing.js";
import { fixture } from "../support/cli.js";
import { course, TINY } from "../support/sokoban.js";

const { parts } = parse(fixture("sokoban/midterm.yaml"));

for (const { name, cases } of parts) {
  describe(name, () => {
    test.each(cases)("$name", ({ moves, board, expect, error }) =>
      error ? checkInvalid(moves, board, error) : checkValid(moves, board, expect),
    );
  });
}

test("the suite has the course's parts, weights and numbers", () => {
  expect(parts.map(({ weight }) => weight)).toEqual([5, 10, 10, 20, 30, 15, 10]);
  expect(parts.map(({ cases }) => cases.length)).toEqual([2, 4, 5, 6, 8, 7, 8]);
  const numbers = parts.flatMap(({ cases }) => cases.map(({ name }) => Number(/^test_(\d\d) /.exec(name)[1])));
  expect(numbers).toEqual(Array.from({ length: 40 }, (_, index) => index + 1));
});

describe("the helpers", () => {
  const PUSH = "1 5,3\nP(E;1)";
  const WALK = "1 5,3\nW(E;1)";

  test("checkValid marks the squares that differ", () => {
    const message = "1|#|O|X|+|#|    1|#|_|O|*|#|\n    ^ ^ ^           ^ ^ ^\n";
    expect(() => checkValid(PUSH, TINY, TINY)).toThrow(
      expect.objectContaining({ name: "AssertionError", message: expect.stringContaining(message) }),
    );
  });

  test("checkValid takes the expected board in either notation, and fails on an error", () => {
    expect(() => checkValid(PUSH, TINY, "#####\n# @*#\n#####")).not.toThrow();
    expect(() => checkValid(WALK, TINY, TINY)).toThrow("expected legal moves, but got GameError[player-blocked]");
  });

  test("checkValid allows the assignment's pulls on an XSB board too", () => {
    expect(() => checkValid("W(E;1) L(W;1)", "######\n# @.$#\n######", "######\n# @* #\n######")).not.toThrow();
  });

  test("checkInvalid wants an error, and the right one", () => {
    expect(() => checkInvalid(WALK, TINY)).not.toThrow();
    expect(() => checkInvalid("1 5,3\nW(E;0)", TINY, "syntax")).not.toThrow();
    expect(() => checkInvalid(PUSH, TINY)).toThrow("every move is legal");
    expect(() => checkInvalid(WALK, TINY, "no-crate")).toThrow(
      "expected GameError[no-crate], but got GameError[player-blocked]",
    );
  });

  test("a broken test fails both", () => {
    expect(() => checkInvalid(WALK, course("___"))).toThrow("the test is broken: the board has no player");
    expect(() => checkValid(PUSH, "", TINY)).toThrow("the test is broken");
    expect(() => checkValid(PUSH, TINY, "what?")).toThrow("the test is broken");
    expect(() => checkInvalid(TINY, TINY)).toThrow("the test is broken");
    expect(() => checkInvalid("l\n\nAgain\nl", TINY)).toThrow("several logs");
  });
});
