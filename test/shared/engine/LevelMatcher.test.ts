import { expect, test } from "vitest";
import { LevelMatcher } from "../../../src/shared/engine/text/LevelMatcher.js";
import { fileNamer } from "../../../src/shared/grading/assignment/assignmentFiles.js";

const match = (file, ...names) =>
  new LevelMatcher(
    names.map((name) => ({ name })),
    [".txt", ".sol"],
  ).match(file)?.level.name;

test.each([
  "level1.txt",
  "LEVEL1.TXT",
  "Level 1.sol",
  "level_1.txt",
  "level-1.txt",
  "jdoe_level1.txt",
  "Lab 3 - level 1.txt",
  "level1.txt.txt",
  "level1.sol.txt",
  "level1 (2).txt",
  "level1(1).txt.txt",
  "level1 - Copy.txt",
  "level1 copy 2.txt",
  "level1-2.txt",
  "level1 (1)-2.txt",
  "level01.txt",
  "Level_001.txt",
  "level1_solution.txt",
  "level1-final.txt",
  "level1_jdoe.txt",
  "level1_v2.txt",
  "level1_20231234.txt",
  "JaneDoeLevel1Final.txt",
  "level1_final-2.txt",
])("%s is level1", (file) => expect(match(file, "level1", "level2", "level10", "level12")).toBe("level1"));

test.each([
  "level10.txt",
  "level.txt",
  "sublevel1.txt",
  "level1.pdf",
  "level1",
  "level1_and_level2.txt",
  "level3_final.txt",
])("%s is not", (file) => {
  expect(match(file, "level1", "level2")).toBeUndefined();
});

test("the name that fits best wins, and a tie is no match", () => {
  expect(match("level-1.txt", "level", "level1", "level-1")).toBe("level-1");
  expect(match("jo_level-1.txt", "level1", "level-1")).toBe("level-1");
  expect(["level1-2.txt", "level-2.txt", "jo3_2.txt"].map((file) => match(file, "1", "2"))).toEqual(["1", "2", "2"]);
  expect(["lab1_level2.txt", "level1_v2.txt", "1_2.txt"].map((file) => match(file, "1", "2"))).toEqual([
    "2",
    "1",
    undefined,
  ]);
  expect(["maze3.txt", "maze_2.txt", "maze_final.txt"].map((file) => match(file, "maze", "maze2"))).toEqual([
    undefined,
    "maze2",
    "maze",
  ]);
  expect(["level1.txt", "jo_level01.txt"].map((file) => match(file, "level1", "level01"))).toEqual([
    "level1",
    "level01",
  ]);
  expect(match("jo_big_maze.txt", "maze", "big maze")).toBe("big maze");
  expect(match("Maze (2).txt", "Maze (1)", "Maze (2)", "Maze")).toBe("Maze (2)");
  expect(match("e\u0301tape1.txt", "étape1")).toBe("étape1");
  expect(match("level_1.txt", "level1", "level-1")).toBeUndefined();
});

test("ids become safe file names that differ in any case", () => {
  const names = ["Ann", "ann", "../x", ".._x", "con", "a/b", "a?b", "x".repeat(300), "zoë@uni.example"].map(
    fileNamer(),
  );
  expect(new Set(names.map((name) => name.toLowerCase())).size).toBe(9);
  expect(names.filter((name) => /^\.|[/?]|^con$|.{99}/.test(name))).toEqual([]);
  expect([names[0], names[8]]).toEqual(["Ann", "zoë@uni.example"]);
});
