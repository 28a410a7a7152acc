// Students with right work are damaged at random, and ordinary classes are generated. No mark may be wrong.
import { rmSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { RICOCHET } from "../../../src/ricochet/cli/puzzle.js";
import { SOKOBAN } from "../../../src/sokoban/cli/puzzle.js";
import { BOARD, lab } from "../../support/lab.js";
import { zipOf } from "../../support/zip.js";

const mirrored = (text, pairs) =>
  text.replace(new RegExp(pairs.join("|"), "g"), (one) => pairs[pairs.indexOf(one) ^ 1]);
const SOKOBAN_LEVELS = {
  puzzle: SOKOBAN,
  head: "rules: { pulls: false }",
  scoring: "par: 5, partial: 0.5",
  boards: [BOARD, BOARD.replace(/.+/g, (row) => [...row].reverse().join(""))],
};

/**
 * Each game has two levels, of which the second mirrors the first. `tries` are logs for the first with their true marks:
 * the best, a long one, an unfinished one and one that walks into a wall. Half of the 10 points depend on par, so 7 steps
 * for 5 earn 8.57, and one crate of two earns 2.5.
 */
const GAMES = {
  letters: {
    ...SOKOBAN_LEVELS,
    pairs: ["R", "L"],
    tries: [
      ["RR/R/UU", 10],
      ["udRRRUU", 8.57],
      ["RRR", 2.5],
      ["RRRRRUU", 0],
    ],
  },
  words: {
    ...SOKOBAN_LEVELS,
    pairs: ["right", "left"],
    tries: [
      ["right/right/right/up/up", 10],
      ["right/left, right/right 2/up 2", 8.57],
      ["right, right, right", 2.5],
      ["down/right 3/up 2", 0],
    ],
  },
  course: {
    ...SOKOBAN_LEVELS,
    pairs: ["E;", "W;"],
    tries: [
      ["3 7,6/P(E;3)/P(N;2)/F", 10],
      ["5 7,6/P(E;1)/W(W;1) W(E;1)/P(E;2)/P(N;2)/F", 8.57],
      ["1 7,6/P(E;3)", 2.5],
      ["4 7,6/W(S;1)/P(E;3)/P(N;2)/F", 0],
    ],
  },
  Ricochet: {
    puzzle: RICOCHET,
    head: "",
    scoring: "par: 2",
    boards: ["3 3\n-1 -1\nA 0 0\n* 2 2\n$\n", "3 3\n-1 -1\nA 0 2\n* 2 0\n$\n"],
    pairs: ["right", "left"],
    tries: [
      ["A right/A down", 10],
      ["A right/A left, A down/A right", 7.5],
      ["A right", 0],
      ["A up/A right/A down", 0],
    ],
  },
};

const logOn = ({ pairs }, level, text) => (level === 0 ? text : mirrored(text, pairs)).split("/");

/** Grades students who each have `files` and a true `total`, and gives those who are wrong and those who are held. */
async function gradeAll({ puzzle, head, scoring, boards }, students) {
  const levels = [1, 2].map(
    (n) => `  - { name: level${n}, board: board${n}.txt, points: 10, efficiency: 0.5, ${scoring} }\n`,
  );
  const { grade, write, path } = lab({}, `title: Lab\n${head}\nlevels:\n${levels.join("")}`);
  for (const [at, board] of boards.entries()) write(`board${at + 1}.txt`, board);
  const entries = students.flatMap(({ files }, id) => [
    [`s${id}/.keep`, ""],
    ...files.map(([name, content]) => [`s${id}/${name}`, content]),
  ]);
  write("class.zip", await zipOf(entries, { compress: false }));
  const { totals, refusal } = await grade({ puzzle, layout: "{id}/", download: "class.zip" });
  rmSync(path("out"), { recursive: true, force: true });
  expect(refusal).toBeUndefined();
  const graded = students.map((student, id) => ({ ...student, got: totals[`s${id}`] }));
  return {
    wrong: graded.filter(({ got, total }) => got !== null && got !== total),
    held: graded.filter(({ got }) => got === null),
  };
}

// The damage is made of random characters and words, and of no case that the rules were written for.
const word = fc.oneof(
  fc.stringMatching(/^[A-Z]?[a-z]{1,7}$/),
  fc.stringMatching(/^[lurdLURD]{2,4}$/),
  fc.stringMatching(/^[A-Z]{1,4}$/),
  fc.stringMatching(/^[0-9]{1,8}$/),
  fc.constantFrom(
    ..."the my move step then is and first final box answer level up left right down try done".split(" "),
  ),
);
/** Any mark but those that start a comment, as moves that are commented out are no longer handed in. */
const mark = fc.constantFrom(..."!\"$%&'()*+,-.:<=>?@[\\]^_`{|}~•·→–…é李\t ");
const phrase = fc
  .array(fc.oneof({ arbitrary: word, weight: 4 }, mark), { minLength: 1, maxLength: 7 })
  .map((parts) => parts.join(" "));

/** Each change is a function of the lines. A phrase that joins a line of moves is set apart, so it adds no move by itself. */
const lineDamage = fc.oneof(
  fc.tuple(fc.nat(), phrase).map(
    ([at, text]) =>
      (lines) =>
        lines.toSpliced(at % 2 ? 0 : lines.length, 0, text),
  ),
  fc.tuple(fc.nat(), phrase).map(
    ([at, text]) =>
      (lines) =>
        lines.toSpliced(at % (lines.length + 1), 0, `Note ${text}`),
  ),
  fc.nat().map((at) => (lines) => lines.toSpliced(at % (lines.length + 1), 0, "")),
  fc.tuple(fc.nat(), phrase).map(
    ([at, text]) =>
      (lines) =>
        lines.with(at % lines.length, `${text} here ${lines[at % lines.length]}`),
  ),
  fc.tuple(fc.nat(), phrase).map(
    ([at, text]) =>
      (lines) =>
        lines.with(at % lines.length, `${lines[at % lines.length]} which ${text}`),
  ),
  fc.tuple(mark, mark, fc.boolean()).map(
    ([left, right, isBoth]) =>
      (lines) =>
        lines.map((line) => `${left} ${line}${isBoth ? right : ""}`),
  ),
  fc.tuple(mark, fc.constantFrom("", " ")).map(([joint, space]) => (lines) => [lines.join(space + joint + space)]),
  fc.constantFrom("toUpperCase", "toLowerCase").map((change) => (lines) => lines.map((line) => line[change]())),
);
const piece = fc.stringMatching(/^[A-Za-z0-9 _.~#()-]{0,6}$/);
const nameDamage = fc.oneof(
  fc.tuple(piece, piece).map(
    ([before, after]) =>
      (name) =>
        before + name.replace(".", `${after}.`),
  ),
  fc.stringMatching(/^(\.[a-z]{1,5}|~|)$/).map((ending) => (name) => name.replace(/\.txt$/, ending)),
  fc.tuple(fc.nat(), piece).map(
    ([at, text]) =>
      (name) =>
        name.slice(0, at % 6) + text + name.slice((at % 6) + 1),
  ),
  fc.stringMatching(/^\.?[A-Za-z0-9]{1,6}$/).map((folder) => (name) => `${folder}/${name}`),
);
const kindDamage = fc.constantFrom(
  (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
  (text) => Buffer.from(text, "utf16le"),
  (text) => JSON.stringify({ cells: text.split("\n") }, null, 1),
  (text) => `<html>\n<body><p>${text.replaceAll("\n", "<br>\n")}</p></body>\n</html>`,
  (text) => Buffer.from(text).toString("base64"),
  (text) => Buffer.concat([Buffer.from("%PDF-1.4\n\0"), Buffer.from(text)]),
);
const some = (damage, most) =>
  fc.oneof(fc.constant([]), fc.constant([]), fc.array(damage, { minLength: 1, maxLength: most }));
const fileDamage = fc.tuple(some(lineDamage, 3), some(nameDamage, 2), kindDamage, fc.nat(3));
const packing = fc.constantFrom("loose", "loose", "loose", "swapped", "joined", "a.zip", "b.jar", "c.tar.gz", "d.docx");

async function damaged(game, [tries, damages, packed]) {
  const texts = tries.map((index, level) =>
    damages[level][0].reduce((lines, change) => change(lines), logOn(game, level, game.tries[index][0])).join("\n"),
  );
  const contents = packed === "joined" ? [texts.join("\n")] : packed === "swapped" ? texts.toReversed() : texts;
  const files = contents.map((text, level) => {
    const [, renames, kind, luck] = damages[level];
    const name = renames.reduce((name, change) => change(name), `level${level + 1}.txt`);
    // A name cannot be only dots. One that starts with `._`, or is hidden and no `.txt`, is the system's or a tool's.
    const path = `${level}/${name}`.replace(name.endsWith(".txt") ? /\/(\.*(?=\/|$)|\._)/g : /\/\.+|\/$/g, "/x");
    return [path, luck === 0 ? kind(text) : text];
  });
  const total = Number((game.tries[tries[0]][1] + game.tries[tries[1]][1]).toFixed(2));
  return {
    total,
    shown: files,
    files: packed.includes(".") ? [[packed, await zipOf(files, { compress: false })]] : files,
  };
}

const RUNS = Number(process.env.FUZZ_RUNS ?? 700);
const SEED = Number(process.env.FUZZ_SEED ?? 1);

test.each(Object.keys(GAMES))(
  "right work in %s that is damaged at random is held, or has the right mark",
  async (name) => {
    const game = GAMES[name];
    const drawn = fc.sample(fc.tuple(fc.tuple(fc.nat(1), fc.nat(1)), fc.tuple(fileDamage, fileDamage), packing), {
      numRuns: RUNS,
      seed: SEED,
      unbiased: true,
    });
    const { wrong, held } = await gradeAll(game, await Promise.all(drawn.map((one) => damaged(game, one))));
    expect(wrong.map(({ shown, got, total }) => JSON.stringify({ got, total, shown }))).toEqual([]);
    // Holding everybody would be right too, and of no use.
    expect(held.length).toBeLessThan(0.9 * RUNS);
  },
);

const NAMES = [
  "Jane Doe",
  "Name: Bo de Vries",
  "Zoë O'Neil 20231234",
  "Student ID: 9912",
  "Wei R. Lu",
  "Author: Raul",
  "COMP 101, Lab 3",
];
const DATES = ["26/12/2026", "2026-12-26", "26 Jul 2026"];
const STRAYS = [
  ["README.md", "My lab."],
  ["report.pdf", "%PDF\0"],
  ["notes.txt", "It was hard."],
];
const LEFTOVERS = [
  ["Thumbs.db", "\0"],
  [".gitignore", "out"],
  ["Main.class", "\0"],
  ["empty.txt", ""],
];

test.each(Object.keys(GAMES))(
  "of an ordinary class of 300 in %s, at most 21 are held, and none is wrong",
  async (name) => {
    const game = GAMES[name];
    const rarely = (items, freq) =>
      fc
        .nat(freq - 1)
        .chain((roll) => (roll === 0 ? fc.constantFrom(...items).map((item) => [item]) : fc.constant([])));
    // Of ten levels five are solved at par, two are long, and one each is unfinished, illegal and missing.
    const level = fc.tuple(fc.constantFrom(0, 0, 0, 0, 0, 1, 1, 2, 3, -1), rarely(NAMES, 2), rarely(DATES, 4));
    const students = fc
      .sample(fc.tuple(level, level, rarely(STRAYS, 15), rarely(LEFTOVERS, 4)), {
        numRuns: 300,
        seed: SEED,
        unbiased: true,
      })
      .map(([one, two, strays, leftovers]) => {
        const handedIn = [one, two].flatMap(([index, names, dates], at) =>
          index < 0
            ? []
            : { at, mark: game.tries[index][1], lines: [...names, ...dates, ...logOn(game, at, game.tries[index][0])] },
        );
        return {
          files: [
            ...handedIn.map(({ at, lines }) => [`level${at + 1}.txt`, lines.join("\n")]),
            ...strays,
            ...leftovers,
          ],
          total: Number(handedIn.reduce((sum, { mark }) => sum + mark, 0).toFixed(2)),
          hasStray: strays.length > 0,
        };
      });
    const { wrong, held } = await gradeAll(game, students);
    expect([wrong, held.filter(({ hasStray }) => !hasStray)]).toEqual([[], []]);
    expect(held.length).toBeLessThanOrEqual(21);
  },
);
