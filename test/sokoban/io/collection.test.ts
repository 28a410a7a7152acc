import { describe, expect, test } from "vitest";
import { check, Parser, writeBoard } from "../../../src/sokoban/index.js";
import { brief, CORRIDOR, only } from "../../support/sokoban.js";

const SHORT = "#####\n#@$.#\n#####";
const names = (text, options) =>
  check(text, options).map(({ level, title, verdict }) => [level?.number, level?.title, title, verdict]);

describe("collections", () => {
  test("every log gets a result, with its level and title", () => {
    const text = `:: made up\nTitle: The file\nNotes\n;\n; One\n\n${CORRIDOR}\nAuthor: A\nmore notes\nrRR\n\nSecond\nrR\nA note\n\n2\n${SHORT}\n\n"Rudd Dull"\nR\n\nNo log\n${SHORT}\n\n${SHORT}\n; Dull\nL`;
    expect(names(text)).toEqual([
      [1, "One", null, "solved"],
      [1, "One", "Second", "unfinished"],
      [2, "2", '"Rudd Dull"', "solved"],
      [4, null, "Dull", "illegal"],
    ]);
  });

  test("Title: names the level above, and wins", () => {
    const text = `Above\n${SHORT}\nID: 1\nTitle: First\nTitle: Again\nR\n\n${SHORT}\n\ntitle: Second\n\n${SHORT}\nR`;
    expect(names(text).map(([, title]) => title)).toEqual(["First", null]);
    expect(brief(only(text, { level: "Second" }))).toBe("error no-moves");
    expect(only(`Title: Alone\n${SHORT}\nR`).level).toEqual({ number: 1, title: "Alone" });
  });

  test("unless each stands on top of its board, from the first on", () => {
    expect(names(`Title: One\n${SHORT}\nR\n\nTitle: Two\n${SHORT}\nR`).map(([, title]) => title)).toEqual([
      "One",
      "Two",
    ]);
  });

  test.each(["P (c) 2020", "L (shape)", "; W(N;1)", "Solution: LURD"])("the note %j is no move", (note) => {
    expect(only(`${SHORT}\nR\n\n${note}`).verdict).toBe("solved");
  });

  test("a comment block is notes whatever it holds, unless it is never ended", () => {
    expect(names(`${SHORT}\nComment:\nuuuuuu\n${CORRIDOR}\nComment-End:\nR`)).toEqual([
      [undefined, undefined, null, "solved"],
    ]);
    expect(only(`${SHORT}\nComment:\nR`).verdict).toBe("solved");
    expect(only(`Comment-End\n${SHORT}\nComment: short\nR`).verdict).toBe("solved");
  });

  test("a broken level or log fails only itself", () => {
    const text = `${SHORT}\nR\n\n${SHORT.replace(".", "?")}\nR\n\nAgain\nR\n\n${SHORT}\n99999(99999(lr))\n\nCourse\nP(E;1)\n\nGood\nR`;
    expect(check(text).map(brief)).toEqual([
      "solved",
      "malformed bad-board 7:4",
      "malformed bad-board 7:4",
      "malformed too-large 17:1",
      "malformed syntax 20:1",
      "solved",
    ]);
  });

  test("a lone board may stand below its moves, and may be called F", () => {
    expect(only(`R\n\n${SHORT}`).verdict).toBe("solved");
    expect(only(`F\n${SHORT}\nR`).verdict).toBe("solved");
    expect(check(`R\n\n${SHORT}\n\n${SHORT}\nR`).map(brief)).toEqual(["error no-board", "solved"]);
  });

  test("numbers in the notes are no header", () =>
    expect(only(`${SHORT}\n12 3,456 players tried\nthis one\nR`).verdict).toBe("solved"));

  describe("picking a level", () => {
    const text = `Twin\n${SHORT}\nR\n\n"Dull"\n${CORRIDOR}\nrRR\n\nTwin\n${SHORT}\nL`;

    test.each([[2], ["02"], ["Dull"], ['"Dull"']])("%j picks the second", (level) =>
      expect(names(text, { level })).toEqual([[2, '"Dull"', null, "solved"]]),
    );

    test.each([
      [4, "holds 3 levels, but no level"],
      [0, "no level"],
      ["Other", "no level"],
      ["Twin", "levels 1 and 3"],
    ])("%j picks none", (level, message) => {
      expect(only(text, { level })).toMatchObject({
        verdict: "error",
        error: { code: "no-level", message: expect.stringContaining(message) },
      });
    });

    test("in a separate board's file", () => {
      expect(only("rRR", { board: text, level: 2 })).toMatchObject({
        verdict: "solved",
        level: { number: 2 },
        boardFile: "board",
      });
      expect(only(`${CORRIDOR}\nrRR`, { board: text, level: 2 }).verdict).toBe("solved");
      expect(brief(only("rRR", { board: text }))).toBe("error no-level");
    });
  });
});

describe("SLC", () => {
  const slc = (levels) =>
    `<?xml version="1.0" encoding="ISO-8859-1"?>\n<!DOCTYPE SokobanLevels SYSTEM "levels.dtd" [<!ENTITY big "x">]>\n<SokobanLevels><Title>#</Title><LevelCollection>\n${levels}\n</LevelCollection></SokobanLevels>`;
  const level = (id, rows) => `<Level${id ? ` Id="${id}"` : ""}>${rows.map((row) => `<L>${row}</L>`).join("")}</Level>`;
  const GOOD = level("Tom &amp; Jo", ["  ###", "### #", "#@$.#", "<![CDATA[#####]]>", ""]);

  test("keeps the spaces of rows", () => {
    expect(writeBoard(new Parser(slc(GOOD)).board("Tom & Jo"), "xsb")).toBe("  ###\n### #\n#@$.#\n#####");
  });

  test.each([
    [level("", []), "bad-board 4:7"],
    [level("", ["#@x#"]), "bad-board 4:13"],
    [level("", ["#@|#"]), "bad-board 4:13"],
  ])("a broken level %j fails only itself", (broken, fault) => {
    expect([1, 2].map((number) => brief(only("R", { board: slc(broken + GOOD), level: number })))).toEqual([
      `error ${fault}`,
      "solved",
    ]);
  });

  test.each([[level("", ["&big;"])], ["<Level>"]])("refuses %j, and expands nothing", (levels) => {
    expect(only("R", { board: slc(levels) })).toMatchObject({
      verdict: "error",
      error: { code: "syntax", message: expect.stringContaining("XML") },
    });
  });
});

test("the Parser gives the moves of one log only", () => {
  expect(new Parser("2 8,8\nW(N;3)\nF").moves()).toMatchObject([
    { kind: "walk", direction: { name: "north" }, steps: 3 },
    { kind: "finish" },
  ]);
  expect(() => new Parser(SHORT).moves()).toThrow("no moves");
  expect(() => new Parser("r\n\nAgain\nl").moves()).toThrow("several logs");
  expect(() => new Parser("99999(99999(lr))").moves()).toThrow("limit");
  expect(() => new Parser("1 8,8\n W(N)").moves()).toThrow(
    expect.objectContaining({ code: "syntax", line: 2, column: 5 }),
  );
});
