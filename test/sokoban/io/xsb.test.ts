import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { check, Parser, writeBoard } from "../../../src/sokoban/index.js";
import { anyRows, boardOf, brief, CORRIDOR, course, only } from "../../support/sokoban.js";

describe("XSB boards", () => {
  const LEVEL = "  ####\n###+ #\n# $$*#\n#.####\n###";

  test.each([
    LEVEL,
    "--####\n###P_#\n#-bbB#\n#.####\n###",
    LEVEL.replace(/^/gm, "\t  "),
    LEVEL.replaceAll(" ", "\u00a0").replaceAll("\n", " \t\r\n"),
    LEVEL.replace(/^/gm, ">> ").replace(">>", ">"),
    "2-4#|3#+-#|#-2$*#|#.4#|3#|",
    "2-2(2#)|3#+-#\n#-2$*#\n#.4#|3#",
    `Level 1\n-------\n${LEVEL}\n-------`,
    `#50 (3)\n\n${LEVEL}\n30-8-55`,
    `*************\n* My levels *\n*************\n\n${LEVEL}`,
    `#######\n# Lab 1 #\n#######\n\n######\n# 2024 #\n######\n\n*******\n*     *\n* Set *\n*     *\n*******\n\n${LEVEL}`,
    `${LEVEL}\n\n#####`,
  ])("reads %j", (text) => expect(writeBoard(boardOf(text), "xsb")).toBe(LEVEL));

  test.each(["####\n#@*#\n####\n-\n  *", "***\n*@*\n***", "####\n#@ #\n#$.#\n#### #*"])("keeps %j as it is", (text) => {
    expect(writeBoard(boardOf(text), "xsb")).toBe(text);
  });

  test("a group may repeat whole rows, and B may end one", () => {
    expect(writeBoard(boardOf("3#|2(#-#|)#@#|3#"), "xsb")).toBe("###\n# #\n# #\n#@#\n###");
    expect(writeBoard(boardOf("BBB\nBpB\nBBB"), "xsb")).toBe("***\n*@*\n***");
  });

  test.each([
    ["#####\n#@$x#\n#####", "bad-board 2:4"],
    ["#####\n#a$.#\n#####", "bad-board 2:2"],
    ["#####\n#@$.\n#####", "bad-board 2:4"],
    ["#####\n @$.#\n#####", "bad-board 2:2"],
    ["x####\n#@$.#\n#####", "bad-board 1:1"],
    ["#####\n#@$.#\n#####\n####x", "bad-board 4:5"],
    ["#####\n#@\t.#\n#####", "bad-board 2:3"],
    ["#####\n#@0.#\n#####", "bad-board 2:3"],
    ["#####\n# my note\n#@$.#\n#####", "bad-board 2:3"],
    ["# # # # #\n# @ $ . #\n# # # # #", "bad-board 1:1"],
    ["#####\n# $.#\n#####", "bad-board 1:1"],
    ["#####\n#@$.#\n#   #\n\n#$ .#\n#####", "bad-board 4:1"],
    ["#####\n#@$.#\n#   #\n3$ .3\n#####", "bad-board 4:1"],
    ["#####\r\n#$ .#\r\n:: half\r\n#   #\r\n#@$.#\r\n#####", "bad-board 3:1"],
    ["#1\n#####\n#@$.#\n#####", "bad-board 1:2"],
    ["5#|#@$@#|5#", "bad-board 1:1"],
    ["5#|#@$x#|5#", "bad-board 1:7"],
    ["5#|#@$.#|5#3", "syntax 1:12"],
    ["5#|#@0$.#|5#", "syntax 1:6"],
    ["5#|#@$.#|5(#", "syntax 1:11"],
  ])("fails its log for %j", (board, fault) => expect(brief(only(`${board}\n\nR`))).toBe(`malformed ${fault}`));

  test.each([
    ["#@$.#", "1:1"],
    ["#####\r\n  #@$.# ", "2:3"],
    ["#####\n\n#@$.#\n\n#####", "3:1"],
  ])("%j has too few rows for a board, and the error says so at %s", (rows, place) => {
    const result = only(`${rows}\n\nR`);
    expect(brief(result)).toBe(`error no-board ${place}`);
    expect(result.error.message).toContain("at least 3 rows");
  });

  test.each(["@$.", " @\n $\n .", "@ $ .\n  *"])("%j has no wall around it, and the error says so", (rows) => {
    const said = { code: "no-board", line: 1, message: expect.stringContaining("wall") };
    for (const result of [only(rows), only(`${rows}\n\nR`), only("R", { board: rows })]) {
      expect(result.error).toMatchObject(said);
    }
  });

  test("unequal crates and storage warn, which is strict only for the log's own file", () => {
    const board = "######\n#@$..#\n######";
    expect(only(`${board}\nR`)).toMatchObject({
      verdict: "solved",
      warnings: [{ code: "unbalanced", line: 1, message: "the board has 1 crate but 2 storage squares" }],
    });
    expect(only(`${board}\nR`, { strict: true }).verdict).toBe("malformed");
    expect(only("R", { board, strict: true })).toMatchObject({ verdict: "solved", warnings: [{ file: "board" }] });
    expect(only("R", { board: course("OX++") }).warnings).toEqual([]);
    expect(only("######\n#+$ *#\n######\nR").warnings).toEqual([]);
  });

  test("a walled board survives a round trip, with or without run lengths", () => {
    fc.assert(
      fc.property(anyRows, (rows) => {
        const edge = "#".repeat(rows[0].length + 2);
        const board = boardOf(course(edge, ...rows.map((row) => `#${row}#`), edge));
        const text = writeBoard(board, "xsb");
        const packed = text
          .replaceAll(" ", "-")
          .replaceAll("\n", "|")
          .replace(/(.)\1+/g, (run, glyph) => run.length + glyph);
        expect([boardOf(text).equals(board), boardOf(packed).equals(board)]).toEqual([true, true]);
      }),
    );
  });
});

describe("LURD logs", () => {
  const judge = (log) => only(log, { board: CORRIDOR });

  test.each([
    ["rRR", 3],
    ["RRr", 3],
    ["r R\n\nR", 3],
    ["3r", 3],
    ["*rR*R", 3],
    ["2(2(rl))3r", 11],
    ["(r)1(2r)", 3],
    ["rl1\n0(rl)3r", 25],
    ["rl\n1\n\n0(rl)3r", 25],
    ["2(\nrl\n)\nrrr", 7],
    ["r2(r\n)", 3],
    ["rR :: so far\n:: and now\nR", 3],
    ["Solution\nrRR\n12", 3],
  ])("%j solves in %d steps", (log, steps) =>
    expect(judge(log)).toMatchObject({ verdict: "solved", counts: { moves: steps, steps, pushes: 2 } }),
  );

  test.each([
    ["r0r", "syntax 1:2"],
    ["rr3", "syntax 1:3"],
    ["2(r3)", "syntax 1:4"],
    ["r2()", "syntax 1:3"],
    ["r2(r", "syntax 1:3"],
    ["rr)", "syntax 1:3"],
    ["rlrlxrr", "syntax 1:5"],
    ["rl\nrxr", "syntax 2:2"],
    ["Solution\nrxr", "syntax 2:2"],
    ["r[l]r", "syntax 1:2"],
    ["uuuuu\nrlrlrlrl,rlrl.\nrl", "syntax 2:14"],
    ["W N 1", "syntax 1:1"],
    ["[]R", "unsupported 1:1"],
    ["[]\nR", "unsupported 1:1"],
    ["99999(99999(lr))", "too-large 1:1"],
  ])("refuses %j", (log, fault) => expect(brief(judge(log))).toBe(`malformed ${fault}`));

  test.each([
    ["rlrlx", false],
    ["rlrlrx", true],
    ["rlrlrlrxx", false],
    ["rlrlrlrlxx", true],
  ])("that %j is mistyped moves, and not a note, is %s", (line, isMoves) => {
    expect(judge(`${line}\n\nrRR`).verdict).toBe(isMoves ? "malformed" : "solved");
  });

  test("an illegal step is pointed at, also inside run lengths", () => {
    expect(judge("rlrl\nrl rrrr").error).toMatchObject({ code: "crate-blocked", line: 2, column: 7, move: 10 });
    expect(judge("3(rl)\n2(2r)").error).toMatchObject({ code: "crate-blocked", line: 2, column: 4, move: 10 });
  });

  test("a position that was solved and then spoilt warns, in LURD only", () => {
    const board = "######\n#@$. #\n######";
    expect(only("RlrR", { board })).toMatchObject({
      verdict: "unfinished",
      warnings: [{ code: "solved-earlier", move: 1, column: 1 }],
    });
    expect(only("Rl", { board })).toMatchObject({ verdict: "solved", warnings: [] });
    expect(only("2 6,3 P(E;1) P(E;1)", { board })).toMatchObject({ verdict: "unfinished", warnings: [] });
    expect(only("r", { board: course("O_") })).toMatchObject({ verdict: "unfinished", warnings: [] });
  });

  test.each([
    ["Solution 3/2", "rRR", 0],
    ["Solution 4/2", "rRR", 1],
    ["Best Solution 3/1 (YASS 2.1)", "rRR", 1],
    ["9/9", "rRR", 1],
    ["Solution 9/9", "rR", 0],
    ["Solution 12/25/2026", "rRR", 0],
    ["Solution/Pushes 3/2/1/1/1", "rRR", 0],
    ["Attempt 1/2", "rRR", 0],
  ])("the title %j over %j has %d stated-counts warnings", (title, log, count) => {
    expect(judge(`${title}\n${log}`).warnings.map(({ code }) => code)).toEqual(Array(count).fill("stated-counts"));
  });

  test("run lengths mean what writing them out does", () => {
    const count = fc.integer({ min: 1, max: 3 });
    const repeated = (inner) =>
      fc.tuple(count, inner).map(([times, { text, flat }]) => ({ text: `${times}${text}`, flat: flat.repeat(times) }));
    const { group } = fc.letrec((tie) => ({
      item: fc.oneof(
        { maxDepth: 3 },
        fc.constantFrom(..."lurdR").map((text) => ({ text, flat: text })),
        tie("group"),
      ),
      group: fc.array(fc.oneof(tie("item"), repeated(tie("item"))), { minLength: 1, maxLength: 3 }).map((items) => ({
        text: `(${items.map(({ text }) => text).join(" ")})`,
        flat: items.map(({ flat }) => flat).join(""),
      })),
    }));
    const letters = (text) =>
      new Parser(text)
        .moves()
        .map(({ direction }) => ({ west: "l", north: "u", east: "r", south: "d" })[direction.name])
        .join("");
    fc.assert(fc.property(repeated(group), ({ text, flat }) => letters(text) === flat.toLowerCase()));
  });

  test("one mistyped character in a line of a solution is never a note", () => {
    fc.assert(
      fc.property(fc.nat(19), fc.constantFrom(..."xkie.:-_/'é"), fc.constantFrom(4, 5, 10, 20), (at, slip, width) => {
        // A full stop may end a log.
        fc.pre(at < 19 || slip !== ".");
        const lines = [..."rl".repeat(10)]
          .with(at, slip)
          .join("")
          .match(new RegExp(`.{1,${width}}`, "g"));
        expect(check(`${CORRIDOR}\n\nSolution\nrl\n${lines.join("\n")}\nrRR`).map(({ verdict }) => verdict)).toEqual([
          "malformed",
        ]);
      }),
    );
  });
});
