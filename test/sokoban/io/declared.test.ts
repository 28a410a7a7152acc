import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Source } from "../../../src/shared/engine/Source.js";
import { writeBoard } from "../../../src/sokoban/index.js";
import { referee } from "../../../src/sokoban/referee/referee.js";
import { anyRows, boardOf, CORRIDOR, course } from "../../support/sokoban.js";

const LETTERS = { wall: "W", floor: ".", player: "K", crate: "B", storage: "G", storedCrate: "*", storedPlayer: "+" };
const DIGITS = { wall: "1", floor: "0", player: "2", crate: "3", storage: "4", storedCrate: "5", storedPlayer: "6" };
const SPACES = { wall: "X", floor: " ", player: "@", crate: "*", storage: "." };
const WASD = { up: "W", down: "S", left: "A", right: "D" };
const NSEW = { up: "N", down: "S", left: "W", right: "E" };
const NUMBERS = { up: "0", right: "1", down: "2", left: "3" };
const GERMAN = { up: "hoch", down: "runter", left: "links", right: "rechts" };
const ARROWS = { up: "^", down: "v", left: "<", right: ">" };

const read = (text, notation, level) => referee.readBoard(new Source("board", text), level, notation);
const judge = (text, notation, board) =>
  referee.judge(new Source("game", text), { notation, board: board && read(board, notation) });
const told = ({ verdict, error, warnings }) =>
  [
    error ? `${error.code} ${error.place?.line}:${error.place?.column}` : verdict,
    ...warnings.map(({ code }) => code),
  ].join(" + ");

describe("a board in declared glyphs", () => {
  test.each([
    [LETTERS, "WWWWWWW\nWK.B.GW\nWWWWWWW"],
    [LETTERS, "7 3\nWWWWWWW\nWK.B.GW\nWWWWWWW\n"],
    [LETTERS, "; Easy\r\n3 7\r\n  WWWWWWW \r\n  WK.B.GW\r\n  WWWWWWW\r\n\r\nAuthor: A"],
    [DIGITS, "1111111\n1203041\n1111111"],
    [DIGITS, "7 3\n1111111\n1203041\n1111111"],
    [DIGITS, "3 3\n1 1 1 1 1 1 1\n1 2 0 3 0 4 1\n1 1 1 1 1 1 1"],
    [DIGITS, "1\n1,1,1,1,1,1,1\n1,2,0,3,0,4,1\n1,1,1,1,1,1,1"],
    [SPACES, "XXXXXXX  \nX@ * .X\nXXXXXXX"],
    [{ ...SPACES, wall: "█", player: "☺" }, "███████\n█☺ * .█\n███████"],
    [LETTERS, CORRIDOR],
  ])("in %j, %j is the corridor", (board, text) => {
    expect(writeBoard(read(text, { board }).board, "xsb")).toBe(CORRIDOR);
    expect(referee.holdsOnlyBoards(new Source("", text), { board, moves: WASD })).toBe(true);
  });

  test.each([
    [LETTERS, "K.B.G", ["O_X_+"]],
    [LETTERS, "3 2\n...\nKBG", ["___", "OX+"]],
    [SPACES, "     \n @*. \n     \n", ["_____", "_OX+_", "_____"]],
  ])("in %j, %j needs no wall", (board, text, rows) => {
    expect(writeBoard(read(text, { board }).board)).toBe(writeBoard(boardOf(course(...rows))));
  });

  test.each([
    ["WWWWW\nWK?GW\nWWWWW", "bad-board 2:3"],
    ["WWWWW\nW.BGW\nWWWWW", "bad-board 1:1"],
    ["WWWWW\nWKBKW\nWWWWW", "bad-board 2:4"],
  ])("%j is %s, with help in those glyphs", (text, fault) => {
    const [result] = judge(`${text}\n\nR`, { board: LETTERS });
    expect([told(result), result.error.help]).toEqual([fault, expect.stringContaining("W wall, . floor, K player")]);
  });

  test("is printed in them, unless it has a piece that they cannot show", () => {
    expect(judge("WWWWW\nWKBGW\nWWWWW\nR", { board: LETTERS })[0].board).toBe("WWWWW\nW.K*W\nWWWWW");
    expect(judge("XXXXX\nX@*.X\nXXXXX\nR", { board: SPACES })[0].board).toContain("|#|_|O|*|#|");
  });

  test("may touch a log that is written with one of its glyphs", () => {
    const notation = { board: LETTERS, moves: WASD };
    expect(judge("WWW\nWGW\nW.W\nWBW\nWKW\nWWW\nWW", notation).map(told)).toEqual(["solved"]);
    expect(judge("WWWWW\nWKBGW\nWWWWW\nD", notation).map(told)).toEqual(["solved"]);
    expect(judge("WWWWW\nWKBGW\nWWWWW\nWWD", notation).map(told)).toEqual(["player-blocked 4:1"]);
    expect(read("WWWWW\nWKBGW\nW.WWW\nWWW", notation).board.height).toBe(4);
    expect(judge("11111\n12341\n11111\n1", { board: DIGITS, moves: NUMBERS }).map(told)).toEqual(["solved"]);
  });

  test("is not seen in a log of the same digits", () => {
    expect(judge("13\n02", { board: DIGITS, moves: NUMBERS }, "000\n200\n034").map(told)).toEqual(["unfinished"]);
  });

  test("is not seen in a line of spaces above a log", () => {
    const notation = { board: { ...LETTERS, floor: " " }, moves: WASD };
    expect(judge("    \nWWWW\nWW", notation, "WWWWW\nWKBGW\nWWWWW").map(told)).toEqual(["player-blocked 2:1"]);
  });

  test("goes with a course log", () => {
    expect(judge("1 5,3\nP(E;1)\n\nWWWWW\nWKBGW\nWWWWW", { board: LETTERS, moves: WASD }).map(told)).toEqual([
      "solved",
    ]);
  });

  test("reads back as it is written", () => {
    const glyphs = fc.constantFrom(LETTERS, DIGITS, { ...LETTERS, floor: " " }, { ...LETTERS, wall: "#", crate: "$" });
    fc.assert(
      fc.property(anyRows, glyphs, fc.constantFrom(undefined, WASD, NUMBERS), (rows, board, moves) => {
        fc.pre(rows.length > 1 && rows[0].length > 2 && /X.*\+|\+.*X/.test(rows.join("")));
        const own = Object.values(board);
        const text = rows.map((row) => row.replace(/./g, (glyph) => own["#_OX+*@".indexOf(glyph)])).join("\n");
        const level = read(text, { board, moves });
        if (board.floor !== " ") expect(level.board.equals(boardOf(course(...rows))), text).toBe(true);
        expect(read(referee.writeBoard(level), { board, moves }).board.equals(level.board), text).toBe(true);
      }),
    );
  });
});

describe("a file's levels", () => {
  const SET = "; One\n5 3\nWWWWW\nWKBGW\nWWWWW\n\n; Two\r\n6 3\r\nWWWWWW\r\nWKB.GW\r\nWWWWWW";
  const levels = (text) => referee.readLevels(new Source("set", text), { board: LETTERS });

  test("are counted, and picked by position or title", () => {
    const set = levels(SET);
    expect([set.count, set.board(1).board.width, set.board("Two").name]).toEqual([2, 5, { number: 2, title: "Two" }]);
    expect(() => set.board(3)).toThrow("no level");
  });

  test("reach a program as the whole file if that is one board, and otherwise as their rows", () => {
    expect(levels("5 3\nWWWWW\nWKBGW\nWWWWW\n").text()).toBe("5 3\nWWWWW\nWKBGW\nWWWWW\n");
    expect(levels("5 3\nWWWWW\nWKBGW\nWWWWW\nR").text()).toBe("WWWWW\nWKBGW\nWWWWW\n");
    expect(levels(SET).text(2)).toBe("WWWWWW\nWKB.GW\nWWWWWW\n");
  });
});

describe("a log in declared steps", () => {
  test.each([
    [WASD, "DDD"],
    [WASD, "d a d, d\n; on\nD"],
    [WASD, "Solution: 3D\nNodes: 12"],
    [WASD, "A*: ['D', 'D', 'D']"],
    [WASD, "3 D D D"],
    [WASD, "right right right"],
    [NSEW, "They made much of it\n\nEEE"],
    [NSEW, "e -> w -> e -> e -> e"],
    [NUMBERS, "111"],
    [NUMBERS, "Path: [1, 3, 1, 1, 1]\nNodes: 120\nTime: 0.01"],
    [NUMBERS, "5 1,3,1,1,1"],
    [NUMBERS, "1\n1\n1"],
    [GERMAN, "Rechts, links, RECHTS\nrechts 2"],
    [ARROWS, "><>\n>>"],
  ])("in %j, %j solves", (moves, text) => {
    expect(judge(text, { moves }, CORRIDOR).map(told)).toEqual(["solved"]);
    expect(judge(`${CORRIDOR}\n\n${text}`, { moves }).map(told)).toEqual(["solved"]);
  });

  test.each([
    [WASD, "Path: D, D, X", "syntax 1:13", "(A, W, D or S)"],
    [WASD, "rRR", "syntax 1:1", "(A, W, D or S)"],
    [WASD, "D\n  DW", "player-blocked 2:4", "wall"],
    [NUMBERS, "1 1 7", "syntax 1:5", "(3, 0, 1 or 2)"],
    [NUMBERS, "9 1 1 1", "syntax 1:1", "has 3 steps"],
    [GERMAN, "rechts rehcts", "syntax 1:8", "(links, hoch, rechts or runter)"],
  ])("in %j, %j is refused in the declared letters", (moves, text, fault, message) => {
    const [result] = judge(text, { moves }, CORRIDOR);
    expect([told(result), result.error.message]).toEqual([fault, expect.stringContaining(message)]);
  });

  test("a file with none says what they are", () => {
    expect(judge("hello there", { moves: WASD }, CORRIDOR)[0].error.help).toContain("W for up, S for down");
  });
});

test.each([
  [{ board: LETTERS, moves: WASD }, undefined],
  [{ board: SPACES, moves: GERMAN }, undefined],
  [{ moves: ARROWS }, undefined],
  [{ board: { ...LETTERS, crate: "W" } }, '"W" stands for both wall and crate'],
  [{ board: { ...LETTERS, wall: "WW" } }, 'the glyph for wall, "WW", is not one visible character'],
  [{ board: { ...LETTERS, wall: " " } }, 'the glyph for wall, " ", is a space, which only floor may be'],
  [{ moves: { ...WASD, left: "w" } }, '"w" stands for both up and left'],
  [{ moves: { ...WASD, up: ";" } }, 'the step for up, ";", already has a meaning in a log'],
  [{ moves: { ...WASD, up: "go up" } }, 'the step for up, "go up", is neither one character nor one word'],
])("the fault of %j is %s", (notation, fault) => expect(referee.notationFault(notation)).toBe(fault));
