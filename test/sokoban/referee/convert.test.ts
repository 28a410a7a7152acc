import fc from "fast-check";
import { expect, test } from "vitest";
import { Source } from "../../../src/shared/engine/Source.js";
import { Game, writeBoard } from "../../../src/sokoban/index.js";
import { writeCourseLog } from "../../../src/sokoban/io/course/CourseLog.js";
import { givenBoard } from "../../../src/sokoban/referee/chooseBoard.js";
import { convert } from "../../../src/sokoban/referee/convert.js";
import { referee } from "../../../src/sokoban/referee/referee.js";
import { anyBoard, anyMove, CORRIDOR, course, only, playLegal, TINY } from "../../support/sokoban.js";

const to = (notation, text, options = {}) => convert(new Source("game", text), options, notation).text;
const TWO = `One\n${CORRIDOR}\nrR\n\nSolves\nrRR\n\nTwo\n#####\n#@$.#\n#####`;

test("runs merge into moves of at most 9, and a solved log ends in F", () => {
  const text = to("course", `${"#".repeat(16)}\n#@${" ".repeat(10)}$ .#\n${"#".repeat(16)}\n12r`);
  expect(text.split("\n\n")[1]).toBe("4 16,3\nW(E;9)\nW(E;1)\nP(E;2)\nF\n");
});

test("a course game becomes a level and its solution, with a wall added if it needs one", () => {
  expect(to("sok", `${TINY}\n2 5,3\nP(E;1)\nF`)).toBe("#####\n#@$.#\n#####\n\nSolution 1/1\nR\n");
  expect(to("sok", `${course("O_X_+")}\n2 5,1\nW(E;1)\nP(E;1)`)).toBe(
    "#######\n#@ $ .#\n#######\n\nSavegame 2/1\nrR\n",
  );
  expect(to("sok", `${CORRIDOR}\n40(right left)`).split("\n").slice(-3)).toEqual(["rl".repeat(35), "rl".repeat(5), ""]);
});

test("a collection keeps its levels, and the course's form takes one level's first solving log", () => {
  expect(to("sok", TWO)).toBe(TWO);
  expect(() => to("course", TWO)).toThrow(
    expect.objectContaining({ code: "no-level", help: expect.stringContaining("position") }),
  );
  expect(to("course", TWO, { level: "One" })).toContain("3 7,3\nW(E;1)\nP(E;2)\nF\n");
  expect(to("course", TWO, { level: "2" })).toBe("2|#|#|#|#|#|\n1|#|O|X|+|#|\n0|#|#|#|#|#|\n  0 1 2 3 4\n");
});

test("a separate board comes along", () => {
  expect(to("sok", "rRR", { board: referee.readBoard(new Source("levels", TWO), "1") })).toBe(
    `; One\n\n${CORRIDOR}\n\nSolution 3/2\nrRR\n`,
  );
});

test("logs are paired with the levels of a collection", () => {
  const given = givenBoard(() => new Source("levels", TWO), undefined);
  const both = "Two\nR\n\nLevel 1\nrRR";
  expect(to("sok", both, given)).toBe(
    `; Two\n\n#####\n#@$.#\n#####\n\nSolution 1/1\nR\n\n; One\n\n${CORRIDOR}\n\nSolution 3/2\nrRR\n`,
  );
  expect(to("course", "Two\nR", given)).toContain("2 5,3\nP(E;1)\nF");
  expect(() => to("course", both, given)).toThrow("logs for 2 levels");
  expect(() => to("sok", "R", given)).toThrow("none was picked");
});

test.each([
  [`${TINY}\n2 5,3\nP(E;1)\nL(W;1)`, "a pull has no LURD form"],
  [`${TINY}\n0 5,3`, "no steps"],
  [`${course("O_")}\n2 2,1 W(E;1) F`, "solved only by F"],
  [`${TINY}\nRR`, "move 2"],
  [`${TINY}\nR0R`, "zero"],
  ["R", "no board"],
])("%j is refused", (text, why) => expect(() => to("sok", text)).toThrow(why));

test("the verdict, steps and pushes survive both ways", () => {
  const pushesAndWalks = fc.array(
    anyMove.filter(({ kind }) => kind !== "pull"),
    { maxLength: 40, size: "max" },
  );
  fc.assert(
    fc.property(anyBoard, pushesAndWalks, (board, moves) => {
      const game = new Game(board);
      const log = writeCourseLog(board, playLegal(game, moves), game.isSolved);
      const { steps, pushes } = game.counts;
      fc.pre(steps > 0);
      const sok = to("sok", `${writeBoard(board)}\n${log}`);
      for (const text of [sok, to("course", sok)])
        expect(only(text)).toMatchObject({
          verdict: game.isSolved ? "solved" : "unfinished",
          counts: { steps, pushes },
        });
    }),
  );
});
