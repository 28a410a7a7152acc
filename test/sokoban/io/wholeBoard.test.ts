import { expect, test } from "vitest";
import { check } from "../../../src/sokoban/index.js";

const outcomes = (rows, options) => check(rows.join("\n"), options).map(({ verdict, error }) => error?.code ?? verdict);

/** The lower half of a board, which is open at the top. `R` stores its one crate. */
const LOWER = ["##  ##", "#@$. #", "######"];
const UPPER = LOWER.toReversed();

test.each([
  [["~####~", "~#$.#~", ...LOWER]],
  [["··####··", "··#$.#··", ...LOWER]],
  [["xx####", "xx#$.#", ...LOWER]],
  [["[####]", "[#  #]", ...LOWER]],
  [[...UPPER, "~#$.#~", "~####~"]],
  [["top ####", "row #$.#", ...LOWER]],
  [["XXXXXX", "X$. XX", ...LOWER]],
  [[" ####", " #$.#", "", "", ...LOWER]],
  [["[#][#][#]", "[X][+][#]", "|O|X|+|"]],
  [["|O|X|+|", "!#!X!+!#!"]],
  [["|X|+|_|", "and so on", "|O|X|+|"]],
])("part of the board %j is not played as the whole", (rows) => {
  expect(outcomes([...rows, "", "R"]).at(-1)).toBe("bad-board");
  expect(check("R", { board: rows.join("\n") })[0].verdict).toBe("error");
});

test("nor is part of a board in declared glyphs", () => {
  const notation = { board: { wall: "W", floor: ".", player: "K", crate: "B", storage: "G" } };
  const lower = ["WW..WW", "WKBG.W", "WWWWWW", "", "R"];
  expect(outcomes(["~WWWW~", "~WBGW~", ...lower], { notation })).toEqual(["bad-board"]);
  expect(outcomes(["WWW Wall One", ...lower], { notation })).toEqual(["solved"]);
});

test.each([
  "Level #1",
  "[#1] [#2]",
  "; ~####~",
  "// ## ##",
  "## Level 1",
  "=======",
  "Author: A #1 #",
  "-= ## One ## =-",
])("the text %j may touch a board", (text) => {
  const board = ["#####", "#@$.#", "#####"];
  expect([outcomes([text, ...board, "R"]), outcomes([...board, text, "R"])]).toEqual([["solved"], ["solved"]]);
});

test("a banner may touch the course's board, and open boards may follow each other", () => {
  expect(outcomes(["#########", "|O|X|+|", "#########", "1 3,1 P(E;1)"])).toEqual(["solved"]);
  expect(outcomes(["One", ...UPPER, "R", "", "Two", ...LOWER, "R"])).toEqual(["solved", "solved"]);
});
