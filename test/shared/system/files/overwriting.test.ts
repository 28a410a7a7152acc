import { chmodSync, closeSync, openSync, statSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { workspace } from "../../../support/cli.js";
import { BEST, lab } from "../../../support/lab.js";

const FILES = {
  "game.sok": "#####\n#@$.#\n#####\n\nR\n",
  "n.yaml": "moves: { up: u, down: d, left: l, right: r }\n",
};

test.each([
  "game.sok",
  "solve game.sok",
  "shorten game.sok",
  "levels game.sok",
  "convert game.sok --to sok",
  "page game.sok",
  "test midterm",
])("%s does not overwrite its notation", (call) => {
  const { check, read } = workspace(FILES);
  const { status, stderr } = check(`${call} --notation n.yaml --output n.yaml`);
  expect([status, stderr, read("n.yaml")]).toEqual([2, expect.stringContaining("files to read"), FILES["n.yaml"]]);
});

test("nor is an input overwritten that is read as standard input, or through a link", () => {
  const { check, path, read } = workspace(FILES);
  const stdin = openSync(path("game.sok"), "r");
  expect(check("shorten - --output game.sok", { stdio: [stdin, "pipe", "pipe"] }).status).toBe(2);
  closeSync(stdin);
  symlinkSync(path("game.sok"), path("link.sok"));
  expect(check("link.sok --output game.sok").status).toBe(2);
  expect(read("game.sok")).toBe(FILES["game.sok"]);
});

test.each(["text", "json", "html", "junit", "tap", "github", "gradescope"])(
  "one student's %s report replaces the last one, and none of their files",
  (format) => {
    const { check, read } = lab({ "ada/level1.txt": BEST, "ada/mine.md": "My notes" });
    const saveAs = (name) =>
      check(`grade assignment.yaml class/ada --single --format ${format} --output class/ada/${name}`);
    expect(["report", "report", "mine.md"].map((name) => saveAs(name).status)).toEqual([1, 1, 2]);
    expect(read("class/ada/mine.md")).toBe("My notes");
  },
);

test("a rewritten file keeps its mode", async () => {
  const { check, grade, path, write } = lab({ "ada/level1.txt": BEST });
  const save = () => check("class/ada/level1.txt --board levels/room.xsb --output report.txt");
  const modes = { "out/grades.csv": 0o600, "out/feedback/ada.txt": 0o640, "report.txt": 0o600 };
  await grade();
  save();
  for (const [name, mode] of Object.entries(modes)) chmodSync(path(name), mode);
  write("class/ada/level2.txt", BEST);
  await grade();
  save();
  expect(Object.keys(modes).map((name) => statSync(path(name)).mode & 0o777)).toEqual(Object.values(modes));
});
