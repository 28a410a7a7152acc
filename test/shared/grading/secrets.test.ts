// No hidden level, solution or reference reaches a pack or another level's run.
import { symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { listSubmissions } from "../../../src/shared/grading/intake/download.js";
import { BOARD, lab } from "../../support/lab.js";
import { zipOf } from "../../support/zip.js";

const HIDDEN = "########\n#@ $  .#\n########\n";
const REFERENCE = "grep -q '#@ ' \"$1\" && echo rRRR || echo RRRUU\n";
const assignment = (files) => `title: Search
rules: { pulls: false }
program: { run: 'sh solver.sh {level}', files: ${files}, reference: maps/mine }
levels:
  - { name: secret, board: maps/secret.xsb, points: 5, hidden: true }
  - { name: room, board: maps/room.xsb, solution: maps/room.txt, points: 10 }
`;

function course(files = {}, named = "[maps]") {
  const space = lab({}, assignment(named));
  const maps = { "maps/secret.xsb": HIDDEN, "maps/room.xsb": BOARD, "maps/room.txt": "RRRUU" };
  for (const [name, text] of Object.entries({ ...maps, "maps/mine/solver.sh": REFERENCE, ...files }))
    space.write(name, text);
  const pack = () => space.check("pack assignment.yaml --for students --output p.zip");
  const packed = async (folder) =>
    (await listSubmissions(space.path("p.zip"))).filter(({ path }) => path.startsWith(folder));
  return { ...space, pack, packed };
}

test("a folder in files is packed without what is secret in it, under any name, and each is named", async () => {
  const copies = {
    "maps/old/windows.bak": HIDDEN.replaceAll("\n", "\r\n"),
    "maps/dashes.xsb": HIDDEN.replaceAll(" ", "-"),
    "maps/all.sok": `${BOARD}\n; last\n\n${HIDDEN}`,
    "maps/all.json": JSON.stringify([HIDDEN.trim().split("\n")]),
    "maps/notes.md": "Room is easy.\n\nudRRRUU\n",
    "maps/noted.xsb": `${BOARD}; best so far: RRRUU\n`,
    "maps/backup.zip": await zipOf({ "x/secret.xsb": HIDDEN }),
  };
  const { pack, packed, path } = course({ ...copies, "maps/near.xsb": HIDDEN.replace(" $ ", "$  ") });
  symlinkSync("secret.xsb", path("maps/link"));
  const { status, stdout } = pack();
  expect([status, (await packed("maps/")).map(({ path }) => path).sort()]).toEqual([
    0,
    ["maps/near.xsb", "maps/room.xsb"],
  ]);
  for (const name of [...Object.keys(copies), "maps/secret.xsb", "maps/room.txt", "maps/mine/solver.sh"])
    expect(stdout).toContain(name);
});

test.each([
  ["[maps/secret.xsb]", {}, "the hidden level secret"],
  ["[maps/room.txt]", {}, "a solution to room"],
  ["[maps/mine/solver.sh]", {}, "the reference"],
  ["[.]", {}, "the assignment"],
  ["[lib]", { "lib/best.sh": REFERENCE }, "solver.sh of the reference"],
  ["[lib]", { "lib/driver.py": `LEVEL = ${JSON.stringify(HIDDEN)}` }, "the hidden level secret"],
])("files: %s is refused, as a program may need what cannot be given", (named, files, cause) => {
  const { pack, has } = course(files, named);
  expect([pack(), has("p.zip")]).toMatchObject([{ status: 2, stderr: expect.stringContaining(cause) }, false]);
});

test("the reference may keep its own copy of an instructor's file", () => {
  expect(course({ "lib/io.sh": "true", "maps/mine/lib/io.sh": "true" }, "[lib]").pack().status).toBe(0);
});

test("a solution in a comment of a level's file is not packed with the level", async () => {
  const { pack, packed } = course({ "maps/room.xsb": `; Solution: RRRUU\n${BOARD}` });
  pack();
  const [board] = await packed("levels/");
  expect(String(await board.read(1000, ""))).toBe(BOARD);
});

describe.skipIf(process.platform === "win32")("a program", () => {
  test("finds no secret among its files, and the instructor is told what was left out", async () => {
    const { grade, read } = course({ "class/ann/solver.sh": "cat maps/* maps/*/* >&2; exit 1" });
    const { said } = await grade();
    expect(read("out/feedback/ann.txt")).toContain("#@$  .#");
    expect(read("out/feedback/ann.txt")).not.toMatch(/#@ \$|RRRUU/);
    expect(said).toContain("maps/secret.xsb holds the hidden level secret");
  });

  test("cannot carry a hidden level into a visible level's run, even with no sandbox", async () => {
    const { grade, read, write, path } = course();
    write("class/ann/solver.sh", `cat "$1" >> ${path("stash")}; cat ${path("stash")} >&2; exit 1`);
    await grade({ jobs: 1 });
    expect(read("out/feedback/ann.txt")).toContain("#@$  .#");
    expect(read("out/feedback/ann.txt")).not.toContain("#@ $");
  });
});
