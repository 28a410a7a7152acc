// The output of solve, shorten and convert is the input, with solutions added.
import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Source } from "../../src/shared/engine/Source.js";
import { check, Direction, Parser, PushingMove } from "../../src/sokoban/index.js";
import { SolutionFile } from "../../src/sokoban/referee/SolutionFile.js";
import { execute, interrupted, optionalData, ROOT, workspace } from "../support/cli.js";
import { corridor } from "../support/sokoban.js";

const linesOf = (text) => text.split(/\r\n?|\n/);
const levelsOf = (text) => new Parser(text).levels().map(({ title, board }) => [title, String(board)]);

/** The lines that the output has besides those of the input, which it must have in order. */
function added(input, output) {
  const wanted = linesOf(input.replace(/(\r\n?|\n)$/, ""));
  let at = 0;
  const others = linesOf(output).filter((line) => line !== wanted[at] || !++at);
  expect(wanted.slice(at), output).toEqual([]);
  return others.filter(Boolean);
}

test("every line of a generated collection comes back, and it reads as the same levels", () => {
  const notes = [
    "Author: Sample",
    ";Copyright 2026",
    ":: private",
    "Comment:\n\nRR is wrong\n\nComment-End:",
    "a\u200b note",
  ];
  const level = fc.record({
    note: fc.option(fc.constantFrom(...notes)),
    log: fc.option(fc.constantFrom("Snapshot\nr", "Solution\nR", "Savegame 1/0\nR")),
    isSolved: fc.boolean(),
  });
  const layouts = fc.record({
    names: fc.shuffledSubarray(["Alpha", "The Maze", "Level 7", "12", "No way", "Push right (2)", "Été"], {
      minLength: 7,
    }),
    levels: fc.array(level, { minLength: 1, maxLength: 7 }),
    heading: fc.constantFrom("$", "; $", "Title: $", ";Title: $", "Level 2\n;Author: Sample\n;Title: $\n'Other'", ""),
    isBelow: fc.boolean(),
    near: fc.constantFrom("\n", "\n\n"),
    far: fc.constantFrom("\n\n", "\n\n\n", "\n"),
    preface: fc.constantFrom(
      "",
      "; My levels\n; by me\n\n",
      "::::::\n:: a banner\n\nCollection: Mine\nAuthor: Sample\n\n",
    ),
    footer: fc.constantFrom("", "\n", "\n\n\n"),
    end: fc.constantFrom("\n", "\r\n", "\r"),
  });
  const property = ({ names, levels, heading, isBelow, near, far, preface, footer, end }) => {
    const texts = levels.map(({ note, log }, index) => {
      const parts = [heading.replace("$", names[index]), corridor(index + 2)].filter(Boolean);
      return [(isBelow ? parts.reverse() : parts).join(near), note && `\n${note}`, log && `\n\n${log}`].join("");
    });
    const input = (preface + texts.join(heading && far.length >= near.length ? far : "\n\n") + footer).replaceAll(
      "\n",
      end,
    );
    const contents = new Parser(new Source("", input)).parse();
    const file = new SolutionFile(input, contents, undefined, undefined);
    const solution = (index) => ({ moves: Array(index + 2).fill(new PushingMove(Direction.East, 1)), isSolved: true });
    const output = contents.boards
      .map((board, at) => file.part(board, levels[at].isSolved ? [solution(at)] : []))
      .join("");

    const solved = levels.flatMap(({ isSolved }, at) => (isSolved ? at + 2 : []));
    expect(added(input, output)).toEqual(
      solved.flatMap((length) => [`Solution ${length}/${length}`, "R".repeat(length)]),
    );
    expect(levelsOf(output), JSON.stringify(output)).toEqual(levelsOf(input));
    const results = check(output).filter(({ verdict }) => verdict === "solved");
    expect(
      results.map(({ counts }) => counts.steps),
      output,
    ).toEqual(solved);
  };
  fc.assert(fc.property(layouts, property), { numRuns: Number(process.env.FUZZ_RUNS ?? 1500) });
});

const SET = `Collection: Sample set

; One

${corridor(1)}
Author: Ann

Snapshot
[]L

; Two

#######
#@ $ .#
#######
Author: Bo

Solution 5/2
rlrRR

Snapshot
r
`;

describe("the commands", () => {
  test("solve adds a solution to each level, once", () => {
    const { check, read } = workspace({ "set.sok": SET });
    for (const _ of [1, 2]) expect(check("solve set.sok --output set.sok").status).toBe(0);
    expect(added(SET, read("set.sok"))).toEqual(["Solution 1/1", "R", "Solution 3/2", "rRR"]);
  });

  test("shorten adds only what is shorter, and a snapshot is no fault", () => {
    const { check, write } = workspace({ "set.sok": SET });
    const { status, stdout } = check("shorten set.sok");
    expect([status, added(SET, stdout)]).toEqual([0, ["Solution 3/2", "rRR"]]);
    write("best.sok", SET.replace("5/2\nrlrRR", "3/2\nr2R"));
    expect(check("shorten best.sok").stdout).toBe(SET.replace("5/2\nrlrRR", "3/2\nr2R"));
  });

  test("convert keeps the notes of a file with course logs, and those logs as comments", () => {
    const notes = "Copyright Sample\n\n; One\n\n######\n#@$ .#\n######\nAuthor: Sample\n\n";
    const { check } = workspace({ "set.sok": `${notes}2 6,3\nP(E;2) // home\nF\n` });
    expect(check("convert set.sok --to sok").stdout).toBe(
      `${notes}:: 2 6,3\n:: P(E;2) // home\n:: F\n\nSolution 2/2\nRR\n`,
    );
    expect(check("convert set.sok --to sok --output set.sok").stderr).toContain("would not have every line");
  });

  test("convert does the same with declared steps, even those that look like LURD", () => {
    const notes = "Copyright Sample\n\n; One\n\n######\n#@$ .#\n######\nAuthor: Sample\n\n";
    const { check } = workspace({
      "set.sok": `${notes}DD\n`,
      "n.yaml": "moves: { up: W, down: S, left: A, right: D }",
    });
    expect(check("convert set.sok --to sok --notation n.yaml").stdout).toBe(`${notes}:: DD\n\nSolution 2/2\nRR\n`);
  });

  test("solve keeps course moves that have no header, and the notes beside them", () => {
    const game = "######\n#@$ .#\n######\n\nSample Student\nP(E;1)\n";
    const { check } = workspace({ "game.txt": game });
    const { stdout } = check("solve game.txt");
    expect(stdout).toBe(`${game}\nSolution\nP(E;2)\nF\n`);
    const { results } = JSON.parse(check("- --format json", { input: stdout }).stdout);
    expect(results.map(({ verdict }) => verdict)).toEqual(["unfinished", "solved"]);
  });

  test("convert leaves LURD as it is, and adds it to other spellings", () => {
    const words = SET.replace("rlrRR", "right left right right right");
    const { check } = workspace({ "set.sok": SET, "words.sok": words });
    expect(check("convert set.sok --to sok").stdout).toBe(SET);
    expect(added(words, check("convert words.sok --to sok").stdout)).toEqual([
      "Solution 5/2",
      "rlrRR",
      "Savegame 1/0",
      "r",
    ]);
  });

  test.each(["solve set.sok", "shorten set.sok", "convert set.sok --to sok", "shorten mine.txt --board set.sok"])(
    "%s --level gives that level with its own notes",
    (command) => {
      const { stdout } = workspace({ "set.sok": SET, "mine.txt": "rlrRR" }).check(`${command} --level Two`);
      expect(stdout.startsWith(SET.slice(SET.indexOf("; Two")))).toBe(true);
    },
  );

  test("among steps, a pull is spelled out", () => {
    const set = "; One\n######\n#$.@ #\n######\n\n; Two\n#####\n#@$.#\n#####\n";
    const { stdout } = workspace({ "set.sok": set }).check("solve set.sok --pull");
    expect(added(set, stdout)).toEqual(["Solution 2/0", "l pull right", "Solution 1/1", "R"]);
    expect(check(stdout, { pulls: true }).map(({ verdict }) => verdict)).toEqual(["solved", "solved"]);
  });

  test.each(["solve", "convert --to sok"])("%s makes notes of what an SLC file says", (command) => {
    const rows = "<L>#####</L><L>#@$.#</L><L>#####</L>";
    const slc = `<SokobanLevels><Title>Set &amp; more</Title><LevelCollection Copyright="Ann">
      <Level Id="One" Copyright="Bo">${rows}</Level><Level Id="Two" Author="Cy">${rows}</Level></LevelCollection></SokobanLevels>`;
    const { stdout } = workspace({ "set.slc": slc }).check(`${command} set.slc`);
    expect(stdout).toMatch(
      /^Collection: Set & more\nCopyright: Ann\n\n; One\n[^;]*\nCopyright: Bo\n[^;]*; Two\n[^;]*Author: Cy/,
    );
    expect(levelsOf(stdout)).toEqual(levelsOf(slc));
  });
});

describe("--output onto the input", () => {
  test.each([
    "solve set.sok --level 1",
    "solve set.sok --format json",
    "convert set.sok --to course --level 2",
    "solve set.slc",
  ])("is refused for %s", (command) => {
    const name = /set\.\w+/.exec(command)[0];
    const text =
      name === "set.sok" ? SET : "<SokobanLevels><Level><L>#####</L><L>#@$.#</L><L>#####</L></Level></SokobanLevels>";
    const { check, read } = workspace({ [name]: text });
    expect([check(`${command} --output ${name}`).status, read(name)]).toEqual([2, text]);
  });

  test.each([
    ["latin1", ""],
    ["utf16le", "\ufeff"],
    ["utf8", "\ufeff"],
  ])("keeps the encoding %s", (encoding, mark) => {
    const text = `${mark}; Été\r\n#####\r\n#@$.#\r\n#####\r\n`;
    const { check, path } = workspace({ "one.sok": Buffer.from(text, encoding) });
    check("solve one.sok --output one.sok");
    expect(readFileSync(path("one.sok"), encoding)).toBe(`${text}\r\nSolution 1/1\r\nR\r\n`);
  });

  test.skipIf(process.platform === "win32")("loses nothing on a full disk", () => {
    const set = `${"; a long preface\n".repeat(200)}\n${SET}`;
    const { folder, read } = workspace({ "set.sok": set });
    const script = `trap '' XFSZ; ulimit -f 1; exec "${process.execPath}" "${ROOT}/bin/check" solve set.sok --output set.sok`;
    const { status, stdout } = execute("sh", ["-c", script], { cwd: folder });
    expect([status, read("set.sok"), readdirSync(folder), stdout.includes("rRR")]).toEqual([2, set, ["set.sok"], true]);
  });

  test.skipIf(process.platform === "win32")("loses nothing at Ctrl-C", async () => {
    const rows = Array.from({ length: 12 }, (_, y) => (y % 2 ? `#${" ".repeat(26)}#` : `# ${"$ . ".repeat(6)} #`));
    const hard = ["#".repeat(28), `#@${" ".repeat(25)}#`, ...rows, "#".repeat(28)].join("\n");
    const set = `; One\n${corridor(1)}\n\n; Hard\n${hard}\n\n; Last\n${corridor(2)}\nAuthor: Sample\n`;
    const { path, read } = workspace({ "set.sok": set });
    await interrupted(["solve", path("set.sok"), "--output", path("set.sok")]);
    expect(added(set, read("set.sok")).slice(0, 2)).toEqual(["Solution 1/1", "R"]);
  });
});

const DATA = optionalData("sokoban", "giving the public collections back");

test.skipIf(!DATA)("each public collection comes back whole", { tags: "slow" }, () => {
  const names = readdirSync(DATA).filter((name) => /\.(txt|sok|xsb)$/.test(name));
  expect(names.length).toBeGreaterThan(5);
  for (const name of names) {
    const input = readFileSync(`${DATA}/${name}`, "latin1");
    const { check, path } = workspace();
    const commands = [
      "solve --any --timeout 0.01",
      "convert --to sok",
      ...(/solution/i.test(input) ? ["shorten --timeout 0.01"] : []),
    ];
    for (const command of commands) {
      check([...command.split(" "), `${DATA}/${name}`, "--output", "out.sok"]);
      const output = readFileSync(path("out.sok"), "latin1");
      added(input, output);
      expect(levelsOf(output), `${command} ${name}`).toEqual(levelsOf(input));
    }
  }
});
