import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Game, Parser, writeBoard } from "../../../src/sokoban/index.js";
import { writeCourseLog } from "../../../src/sokoban/io/course/CourseLog.js";
import { anyBoard, anyMove, boardOf, brief, course, only, playLegal, TINY } from "../../support/sokoban.js";

const judge = (log) => only(log, { board: TINY });

describe("the course's log", () => {
  test.each([
    "2 5,3\nP(E;1)\nF\n",
    "2 5,3\r\nP(E;1)\r\nF\r\n",
    "2 5,3 P(E;1)F",
    "  2  5 , 3\n p ( e ; 1 ) \n\n f ",
    "2 5,3\nP(E,1), F;",
    "2 5,3 // header\nP(E;1) # W(N;9)\n// W(N;9)\n# done\nF",
    "2 5,3\nP(E;\n1)\u00a0F",
    "Du Lu 300123456\nWalks, pushes\n\n2 5,3\nP(E;1)\nF",
    "##########\n# Lab 3  #\n#        #\n##########\n#W(N;1)\n2 5,3\nP(E;1)\nF\n#####\n#####\n#####",
    "```text\n2 5,3\nP(E;1)\nF\n```",
    "##########\n# Lab 1  #\n# C++    #\n##########\n\n2 5,3\nP(E;1)\nF",
    `2 5,3\nP(E;1)\nF\nThe board:\n${TINY}`,
    `2 5,3\nP(E;1)\nF // level done\n${TINY}`,
    `2 5,3\nP(E;1)\nF\n# mine\n${TINY}`,
    "\ufeff> 2 5,3\n> P(E;1)\n> F",
  ])("reads %j", (log) =>
    expect(judge(log)).toMatchObject({ verdict: "solved", counts: { moves: 1, steps: 1, pushes: 1 }, warnings: [] }),
  );

  test.each([
    ["1 5,3\nQ(E;1)", "2:1", 'expected a move (W, P, L or F), found "Q"'],
    ["1 5,3\nW[E;1)", "2:2", 'expected "(", found "["'],
    ["1 5,3\nW(U;1)", "2:3", "expected a direction"],
    ["1 5,3\nW(E:1)", "2:4", 'expected ";"'],
    ["1 5,3\nW(E\u037e1)", "2:4", "U+037E"],
    ["1 5,3\nW(E;0)", "2:5", "from 1 to 9"],
    ["1 5,3\nW(E;12)", "2:5", 'from 1 to 9, found "12"'],
    ["2 5,3\nW(E;1\nF", "2:6", "found the end of the line"],
    ["1 5,3\nW(E;1", "2:6", "found the end of the file"],
    ["1 5,3\nF / no", "2:3", 'found "/"'],
    [`1 5,3\nW E 1 off the board\n${TINY}`, "2:3", 'expected "("'],
    ["1 5,3 Ada\nP(E;1)", "1:7", 'found "A"'],
    ["2 5,3\nW(N;1)\nthe end", "3:1", 'found "t"'],
    ["W(E;1)\n1 5,3\nF", "1:1", "above the header"],
    [" f\n1 5,3\nF", "1:2", "above the header"],
    ["Q (e , 1)\n1 5,3\nF", "1:1", "above the header"],
    ["2 5 3\nP(E;1)\nF", "1:1", "expected a header"],
    ["2 5 3\nP(E;1)\nF", "1:1", "expected a header"],
    ["F", "1:1", 'found only text: "F"'],
    ["\n  my moves", "2:3", 'found only text: "my moves"'],
    ["```\n```", "1:1", "found none"],
  ])("refuses %j at %s", (log, place, message) => {
    expect(brief(judge(log))).toBe(`malformed syntax ${place}`);
    expect(judge(log).error.message).toContain(message);
  });

  test("a wrong count only warns, and F is one of the moves that it counts", () => {
    const warning = {
      code: "move-count",
      line: 1,
      column: 1,
      message: "the header says 1 move, but the log has 2",
    };
    expect(judge("1 5,3\nP(E;1)F")).toMatchObject({ verdict: "solved", warnings: [warning] });
    expect(judge("9 5,3\nW(E;1)")).toMatchObject({ verdict: "illegal", warnings: [{ code: "move-count" }] });
    expect(judge("0 5,3")).toMatchObject({ verdict: "unfinished", warnings: [] });
    expect(brief(only("1 5,3\nP(E;1)F", { board: TINY, strict: true }))).toBe("malformed move-count 1:1");
    expect(only("9 5,3\nW(E;1)", { board: TINY, strict: true }).verdict).toBe("illegal");
  });

  test.each(["0 3,5", "0 5,4", "0 4,3"])("the header %s is not the board's size", (log) =>
    expect(brief(judge(log))).toBe("malformed board-size 1:1"),
  );

  test("an illegal move has its number and place, and the board and counts before it", () => {
    expect(judge("3 5,3\nP(E;1)\nW(W;1)\n  W(W;1)\n")).toMatchObject({
      verdict: "illegal",
      board: "2|#|#|#|#|#|\n1|#|O|_|*|#|\n0|#|#|#|#|#|\n  0 1 2 3 4",
      counts: { moves: 2, steps: 2, pushes: 1, pulls: 0 },
      error: { code: "player-blocked", move: 3, line: 4, column: 3 },
    });
    expect(judge("3 5,3\nP(E;1) F F").error).toMatchObject({ code: "after-finish", move: 3, column: 10 });
  });

  test("a log survives a round trip", () => {
    fc.assert(
      fc.property(
        anyBoard,
        fc.array(anyMove, { maxLength: 60, size: "max" }),
        fc.constantFrom("\n", "\r\n", " "),
        (board, moves, gap) => {
          const game = new Game(board);
          const log = writeCourseLog(board, playLegal(game, moves), game.isSolved).replaceAll("\n", gap);
          const { moves: _, ...counts } = game.counts;
          expect(only(log, { board: writeBoard(board) })).toMatchObject({
            board: writeBoard(game.board),
            counts,
            warnings: [],
            error: null,
          });
        },
      ),
    );
  });
});

describe("the course's board", () => {
  const PRINTED = "4|#|#|#|#|#|\n3|#|_|_|+|#|\n2|#|O|X|_|#|\n1|#|_|_|*|#|\n0|#|#|#|#|#|\n  0 1 2 3 4";

  test.each([
    PRINTED,
    course("#####", "#__+#", "#OX_#", "#__*#", "#####"),
    PRINTED.replaceAll("\n", "\r\r"),
    `/*\n * Ada\n */\n####\n${PRINTED}`,
    `# My level\n${PRINTED.replace(/^/gm, "\t")}\n// a|#|b`,
    `${course("#####", "#__+#")}\n\n${course("#OX_#", "#__*#", "#####")}`,
  ])("reads %j, and prints it byte for byte", (text) => expect(writeBoard(boardOf(text))).toBe(PRINTED));

  test("a larger board keeps its labels in line", () => {
    const lines = writeBoard(boardOf(course(...Array(10).fill("_".repeat(12)), `@${"_".repeat(11)}`))).split("\n");
    expect([lines[0], ...lines.slice(-3)]).toEqual([
      `10${"|_".repeat(12)}|`,
      ` 0|@${"|_".repeat(11)}|`,
      "   0 1 2 3 4 5 6 7 8 9 0 1",
      `${" ".repeat(23)}10`,
    ]);
  });

  test.each([
    [course("__", "X+"), "1:2", "no player"],
    [course("O_", "_@"), "2:4", "two players, at (0,1) and (1,0)"],
    [course("O_", "_x"), "2:4", '"x" is not a square'],
    [course("O__", "__"), "2:1", "2 squares, but the top row has 3"],
    ["|O|_|\n|_|_", "2:5", "found the end of the line"],
    ["|O|_|_|\n|_|__|_|", "2:5", 'expected "|"'],
    ["1#|_|_|\n0|O|_|_|", "1:2", 'expected "|"'],
    ["1|X|_|\n// my row\n0|O|_|", "2:1", 'expected "|"'],
    ["1 | X | _ |\n0 | O | _ |", "1:5", 'expected "|"'],
  ])("refuses %j", (board, place, message) => {
    const result = only(`${board}\n\nu`);
    expect([brief(result), result.error.message]).toEqual([
      `malformed bad-board ${place}`,
      expect.stringContaining(message),
    ]);
  });

  test("labelled boards with a blank line between them are two", () => {
    expect(new Parser("1|O|_|\n0|_|_|\n\n2|_|_|\n1|_|_|\n0|_|O|").board(2).player).toEqual({ x: 1, y: 0 });
  });

  test("a board survives a round trip, above or below a log", () => {
    fc.assert(
      fc.property(anyBoard, fc.boolean(), (board, isAbove) => {
        const parts = [writeBoard(board), `0 ${board.width},${board.height}`];
        expect(only((isAbove ? parts : parts.reverse()).join("\n")).board).toBe(writeBoard(board));
        expect(boardOf(writeBoard(board)).equals(board)).toBe(true);
      }),
    );
  });
});
