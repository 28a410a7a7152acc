import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { decode } from "../../../src/shared/system/files/readFile.js";
import { check, Parser, writeBoard } from "../../../src/sokoban/index.js";
import { brief, corridor, only } from "../../support/sokoban.js";

/** Writes a file in which `/` is a line break, and `<2>` the corridor of two pushes. */
const file = (text) => text.replaceAll("/", "\n").replace(/<(\d)>/g, (_, pushes) => corridor(Number(pushes)));
const titles = (text) => new Parser(text).levels().map(({ title }) => title);
const warnings = (result) => result.warnings.map(({ code }) => code);

describe("titles", () => {
  test.each([
    "<1>/; One//<2>/; Two//<3>/; Three",
    "; My set//<1>/; One//<2>/; Two//<3>/; Three",
    "<1>//One//<2>//Two//<3>//Three",
    "<1>/One/Author: A//<2>/Two/Author: A//<3>/Three/Author: A",
    "<1>/; One//R//<2>/; Two//RR//<3>/; Three//RRR",
    "<1>/R/; One//<2>/RR/; Two//<3>/RRR/; Three",
    "One/<1>/Two/<2>/Three/<3>",
    "One/<1>//Two/<2>//Three/<3>//The end",
    "One//<1>/a note//Two//<2>/b note//Three//<3>/c note",
    "One/Author: A/<1>//Two/Author: B/<2>//Three/Author: C/<3>",
    "Title: One//<1>//Title: Two//<2>//Title: Three//<3>",
    "Title: One/Author: A/<1>//Title: Two/Author: A/<2>//Title: Three/Author: A/<3>",
    "Title: My set//<1>/Title: One//<2>/Title: Two//<3>/Title: Three",
    "Level 1/;Author: A/;Title: One/'One'/<1>//Level 2/;Author: A/;Title: Two/'Two'/<2>//Level 3/;Title: Three/'3'/<3>",
    "Level 1/;Author: A/'One'/<1>//Level 2/;Author: A/'Two'/<2>//Level 3/;Author: A/'Three'/<3>",
    "<1>/Title: One//Title: Two/<2>//<3>/; Title: Three",
  ])("in %j are One, Two and Three", (text) => {
    expect(titles(file(text))).toEqual(["One", "Two", "Three"]);
    expect(only("RR", { board: file(text), level: "Two" })).toMatchObject({ verdict: "solved", warnings: [] });
  });

  test.each(["# One/<1>//# Two/<2>", "<1>/## One//<2>/## Two", "Dull/<1>//Two/<2>//Lulu/<3>"])(
    "in %j, Two is the second level",
    (text) =>
      expect(only("RR", { board: file(text), level: "Two" })).toMatchObject({ verdict: "solved", warnings: [] }),
  );

  test.each([
    "; 1/'One'/<1>//; 2/'Long one'/<2>",
    "; 1/; One//<1>//; 2/; Long one//<2>",
    "Level 1/One/Author: A/<1>/R//Level 2/Long one/Author: A/<2>/RR",
  ])("in %j, a number has a name below it", (text) => expect(titles(file(text))).toEqual(["One", "Long one"]));

  test("a name that is given as a property stays with its board", () => {
    expect(titles(file("<1>/Name: A//<2>/Name: B//<3>/Name: C"))).toEqual(["Name: A", "Name: B", "Name: C"]);
  });

  test.each([
    ["C", "D", "E"],
    ["One", "Dull", "Three"],
    ["1C", "1D", "1E"],
    ["L1", "L2", "L3"],
    ["Push right (1)", "Push right (2)", "Up (3)"],
  ])("%s, %s and %s are no moves, above their boards", (...names) => {
    const text = file(names.map((name, index) => `${name}//<${index + 1}>//${"R".repeat(index + 1)}`).join("//"));
    expect(check(text).map(({ level, verdict }) => [level.title, verdict])).toEqual(
      names.map((name) => [name, "solved"]),
    );
  });

  test("a title that is spelled like moves belongs to the one board that it touches", () => {
    expect(titles(file("One/<1>/R//Push right/<2>/RR"))).toEqual(["One", "Push right"]);
    expect(titles(file("<1>/Push right (1)//<2>/Push right (2)"))).toEqual(["Push right (1)", "Push right (2)"]);
  });

  test.each(["; One//<1>/", "<1>/Author: A/"])("stated counts are checked where they touch %j", (above) => {
    expect(warnings(only(`${file(above)}Solution (moves 8, pushes 4):\nR`))).toEqual(["stated-counts"]);
  });

  test("their wording may show which end has a line to spare", () => {
    expect(titles(file("Set//<1>//No 1//<2>//No 2"))).toEqual(["No 1", "No 2"]);
    expect(titles(file("No 1//<1>//No 2//<2>//Bye"))).toEqual(["No 1", "No 2"]);
  });

  test("where it is unclear, picking by title is refused, and picking by position is not", () => {
    const board = file("Alpha//<1>//Beta//<2>//Gamma");
    const { code, message } = only("RR", { board, level: "Beta" }).error;
    expect([code, message]).toEqual(["no-level", expect.stringContaining("level 1 or level 2")]);
    expect(warnings(only("RR", { board, level: 2 }))).toEqual([]);
  });

  test("0 is a title, as it is no position; other numbers are positions, and warn if they are titles too", () => {
    const board = file("; 0/<1>//; 1/<2>//; 2/<3>");
    expect(only("R", { board, level: 0 })).toMatchObject({ verdict: "solved", level: { number: 1 }, warnings: [] });
    expect(only("R", { board, level: 1 })).toMatchObject({
      level: { number: 1 },
      warnings: [{ code: "ambiguous-level", help: "if you meant that level, pick 2" }],
    });
    expect(warnings(only("RRR", { board, level: 3 }))).toEqual([]);
    expect(warnings(only(`${board}\nRRR`.replace("; 2", "; 3"), { level: 3 }))).toEqual([]);
    expect(only("R", { board: file("; 7/<1>//; 9/<2>"), level: 9 }).error.help).toContain("with that title is 2");
  });

  test("however a collection places them, each stays with its board", () => {
    const layouts = fc.record({
      names: fc.uniqueArray(
        fc.constantFrom("Alpha", "The Maze", "Level 7", "Duel", "12", "No way", "Escape route", "Été", "Up and down"),
        { minLength: 2, maxLength: 6 },
      ),
      mark: fc.constantFrom("", "; ", ";", "Title: "),
      isBelow: fc.boolean(),
      near: fc.constantFrom("\n", "\n\n"),
      far: fc.constantFrom("\n\n", "\n\n\n"),
      hasLogs: fc.boolean(),
      preface: fc.constantFrom("", "; My levels\n; by me\n\n"),
      end: fc.constantFrom("\n", "\r\n"),
    });
    fc.assert(
      fc.property(layouts, ({ names, mark, isBelow, near, far, hasLogs, preface, end }) => {
        const levels = names.map((name, index) => {
          const parts = [mark + name, corridor(index + 1)];
          const log = hasLogs ? `\n\nSolution\n${"R".repeat(index + 1)}` : "";
          return (isBelow ? parts.reverse() : parts).join(near) + log;
        });
        const text = (preface + levels.join(far)).replaceAll("\n", end);
        expect(titles(text), text).toEqual(names);
        expect(check(text).map(brief), text).toEqual(hasLogs ? names.map(() => "solved") : ["error no-moves"]);
      }),
      { numRuns: 600 },
    );
  });
});

test("a log below a level's final position is warned that it is played from there", () => {
  const [start, end, other] = ["#@ $.#", "#  @*#", "#@ * #"].map((row) => `######\n${row}\n######`);
  expect(warnings(only(`Start\n${start}\n\nEnd\n${end}\n\nSolution: ll`))).toEqual(["ambiguous-level"]);
  expect(warnings(only(`One\n${start}\n\nTwo\n${other}\n\nSolution: r`))).toEqual([]);
});

describe("numbered rows", () => {
  const ROWS = ["  ###", "### #", "#@$.#", "#####"];

  test.each(["1|", "0|", "9|", "1 |", "1: ", "1:", "1. ", "1) ", "1\t", "1 ", "1"])(
    "after %j are the board",
    (first) => {
      const [, start, mark] = /(\d)(.*)/s.exec(first);
      const text = ROWS.map((row, index) => `${Number(start) + index}${mark}${row}`).join("\n");
      expect(writeBoard(new Parser(text).board(), "xsb")).toBe(ROWS.join("\n"));
    },
  );

  test("may count down, and stand below an axis", () => {
    expect(only("  01234\n2|#####\n1|#@$.#\n0|#####\nR")).toMatchObject({ board: "#####\n# @*#\n#####" });
  });

  test.each(["1|#####\n3|#@$.#\n4|#####", "1|#####\n#@$.#\n3|#####", "9 #####\n10 #@$.#\n11 #####"])(
    "%j names the numbers",
    (board) => {
      expect(only(`${board}\nR`).error).toMatchObject({
        code: "bad-board",
        line: 1,
        message: expect.stringContaining("numbers"),
      });
    },
  );

  test("are not seen in run lengths", () => {
    expect(writeBoard(new Parser("5#\n4-#@#\n3#").board(), "xsb")).toBe("#####\n    #@#\n###");
  });
});

describe("a board in other glyphs", () => {
  const said = {
    code: "bad-board",
    message: expect.stringContaining("looks like a board"),
    help: expect.stringContaining("$ crate"),
  };

  test.each([
    "XXXXXXX\nX@ * .X\nXXXXXXX",
    "WWWWW\nWKBGW\nWWWWW",
    "1 1 1 1 1\n1 2 3 4 1\n1 1 1 1 1",
    "1,1,1,1,1\n1,2,3,4,1\n1,1,1,1,1",
    "🧱🧱🧱🧱🧱\n🧱😀📦🎯🧱\n🧱🧱🧱🧱🧱",
    "  ███\n███ █\n█☺□·█\n█████",
  ])("%j is called one, and the glyphs that are read are named", (board) => {
    expect(only(board).error).toMatchObject(said);
    expect(only(`${board}\n\nR`).error).toMatchObject(said);
    expect(only("R", { board })).toMatchObject({ verdict: "error", error: said });
  });

  test("is not seen in a banner", () => expect(brief(only("=======\n= Lab =\n=======\n\nR"))).toBe("error no-board"));
});

test.each([
  ["windows-1251", [0xcc, 0xe8, 0xf0], "Мир"],
  ["ISO-8859-2", [0xa3, 0xf3, 0x64, 0xbc], "Łódź"],
  ["Shift_JIS", [0x91, 0x71, 0x8c, 0xc9], "倉庫"],
  ["ISO-8859-1", [0xc3, 0x89, 0x74, 0xc3, 0xa9], "Été"],
  ["no-such-encoding", [0xc9, 0x74, 0xe9], "Été"],
])("SLC that declares %s has the title that was meant", (encoding, bytes, title) => {
  const slc = Buffer.concat([
    Buffer.from(`<?xml version="1.0" encoding="${encoding}"?><SokobanLevels><Level Id="`),
    Buffer.from(bytes),
    Buffer.from('"><L>#####</L><L>#@$.#</L><L>#####</L></Level></SokobanLevels>'),
  ]);
  expect(titles(decode("set.slc", slc).text)).toEqual([title]);
});
