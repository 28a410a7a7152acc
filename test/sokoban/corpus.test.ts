import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { decode } from "../../src/shared/system/files/readFile.js";
import { hasLog, Parser } from "../../src/sokoban/io/Parser.js";
import { optionalData, workspace } from "../support/cli.js";

const DATA = optionalData("sokoban", "the public Sokoban collections");

describe.skipIf(!DATA)("public collections", { tags: "slow" }, () => {
  const parsed = (name) => new Parser(decode(name, readFileSync(join(DATA, name)))).parse();

  test.each([
    ["Microban.txt", 155, 0],
    ["microban.slc", 155, 0],
    ["Sasquatch.txt", 50, 0],
    ["SokEvo.sok", 107, 0],
    ["ExtremelyEasy.sok", 10, 10],
    ["IllustrativeLevels.sok", 20, 17],
  ])("%s has %d levels, of which %d have logs", (name, levels, withLogs) => {
    expect(parsed(name).boards.map((entry) => entry.read())).toHaveLength(levels);
    expect(parsed(name).sections.filter(hasLog)).toHaveLength(withLogs);
  });

  test("the text and the SLC of Microban are the same levels", () => {
    const slc = parsed("microban.slc").boards;
    expect(parsed("Microban.txt").boards.filter((entry, index) => !entry.read().equals(slc[index].read()))).toEqual([]);
  });

  test("titles below the boards name the right ones", () => {
    expect(parsed("SokEvo.sok").boards.filter(({ number, title }) => title !== `Level ${number}`)).toEqual([]);
  });

  test.each([
    ["ExtremelyEasy.sok", 12],
    ["IllustrativeLevels.sok", 91],
    ["microban-solved", 155],
  ])("all of %s solves, with no warning", (name, solved) => {
    const { results, summary } = workspace()
      .check([join(DATA, name), "--format", "json"])
      .json();
    expect(summary).toEqual({ solved, unfinished: 0, illegal: 0, malformed: 0, error: 0 });
    expect(results.flatMap(({ warnings }) => warnings)).toEqual([]);
  });
});
