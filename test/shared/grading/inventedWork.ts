import fc from "fast-check";
import { RICOCHET } from "../../../src/ricochet/cli/puzzle.js";
import { SOKOBAN } from "../../../src/sokoban/cli/puzzle.js";
import { BOARD } from "../../support/lab.js";
import { FILE_NAMES, SAVED } from "./inventedClass.js";

// Invents what students write inside their files, and where they put it. Each student has their true marks.

const mirrored = (board) => board.replace(/.+/g, (row) => [...row].reverse().join(""));
const SOKOBAN_LEVELS = {
  puzzle: SOKOBAN,
  rules: "rules: { pulls: false }",
  boards: [BOARD, mirrored(BOARD)],
  scoring: "par: 5, partial: 0.5",
};

/**
 * Each try is a log's lines on level1 and its true mark, of which `efficiency` is half: 7 steps for 5 earn 8.57, and one
 * crate of two earns 2.5. `mirror` makes the same log for level2.
 */
export const GAMES = {
  LURD: {
    ...SOKOBAN_LEVELS,
    mirror: (line) => line.replace(/[lr]/gi, (step) => ({ l: "r", r: "l", L: "R", R: "L" })[step]),
    solved: [
      [["RRR", "UU"], 10],
      [["RRRUU"], 10],
      [["udRRRUU"], 8.57],
    ],
    mistakes: [
      [["RRR"], 2.5],
      [["RRRRR"], 0],
      [["RRRUUxUU"], 0],
    ],
    comment: ";",
  },
  course: {
    ...SOKOBAN_LEVELS,
    mirror: (line) => line.replace(/\(([EW])/, (_, way) => (way === "E" ? "(W" : "(E")),
    solved: [
      [["3 7,6", "P(E;3)", "P(N;2)", "F"], 10],
      [["5 7,6", "W(N;1)", "W(S;1)", "P(E;3)", "P(N;2)", "F"], 8.57],
    ],
    mistakes: [
      [["1 7,6", "P(E;3)"], 2.5],
      [["2 7,6", "P(E;4)", "F"], 0],
      [["3 7,6", "P(E;3)", "P(N;2", "F"], 0],
    ],
    comment: "#",
  },
  Ricochet: {
    puzzle: RICOCHET,
    boards: ["3 3\n-1 -1\nA 0 0\n* 2 2\n$\n", "3 3\n-1 -1\nA 0 2\n* 2 0\n$\n"],
    scoring: "par: 2",
    mirror: (line) => line.replace(/right|left/, (way) => (way === "left" ? "right" : "left")),
    solved: [
      [["A right", "A down"], 10],
      [["A right", "A left", "A down", "A right"], 7.5],
    ],
    mistakes: [
      [["A right"], 0],
      [["A right", "A right"], 0],
      [["A right", "A dwon"], 0],
    ],
    comment: "#",
  },
};

const above = (text) => (log) => [text, ...log];
const below = (text) => (log) => [...log, text];

/** Names, ids, dates and greetings. None of these may hold anybody. */
const ORDINARY = [
  ...["Jane Doe", "Name: Bo de Vries", "Zoë O'Neil 20231234", "u1234567", "Student ID: 9912", "26/12/2026"].map(above),
  ...["2026-12-26", "26 Jul 2026", "Hi, here is my solution.", "CS 101, Lab 3", "Author: Raul\n"].map(above),
  ...["Thanks!", "\nBest regards,\nAda", "(c) 2026 Cy Lee", "s7654321"].map(below),
  (log) => log,
];

/** Ways to write a log that are honest but awkward. `wrong` is a failed attempt, and `mark` starts a comment. */
const AWKWARD = [
  ...["Lu", "Lu\n", "Raul", "Du Lu", "Dru\n", "NetID: dlu", "L01", "Ed", "Al", "By Rudd", "Dr. Ullur"].map(above),
  ...["Solution:", "=== Moves ===", "# Lab 3\n\n## My answer", "Nodes: 120\nTime: 0.2 s", "I go right first:"].map(
    above,
  ),
  ...["Lu", "\nDru", "Done", "Solved in 5 moves", "--\nLulu", "Nodes: 120", "Up to here it was easy", "EOF"].map(below),
  ...["$ python3 solver.py board.txt", "Searching...\nFound it!", "Level: easy", "Left it late, sorry"].map(above),
  ...["Dudley Wright", "Ullur, D.", "Group 4: Ann, Bo and Cy", "jd123@uni.example", "Friday 14:05", "----------"].map(
    above,
  ),
  ...["Level 1 (the hard one)", "Attempt 3", "Found with BFS, depth 5", "[INFO] 1,204 states", "李 明", "# Lu"].map(
    above,
  ),
  ...["Total: 5", "Time taken: 0.02s", "Process finished with exit code 0", "Sent from my phone", "🎉"].map(below),
  ...["\n\n\n", "\x1a", "\0\0", "P.S. I worked with Ada.", "Score: 10/10", "***", "The end."].map(below),
  (log) => log.map((line) => `\x1b[32m${line}\x1b[0m`),
  (log) => log.map((line) => `\t${line.replaceAll(" ", "\u00a0")}  `),
  (log) => [log.join("\r")],
  (log) => [log.join("\u2028")],
  (log) => log.map((line, at) => `Step ${at + 1}: ${line}`),
  (log) => ["Part 1", log[0], ...log.slice(1).flatMap((line, at) => [`Part ${at + 2}`, line])],
  (log) => ["```", ...log, "```"],
  (log) => ["Here it is:", "", "```text", ...log, "```", "", "Let me know if it is right."],
  (log) => log.map((line) => `    ${line}\r`),
  (log) => log.map((line) => `${line}\n`),
  (log) => log.map((line) => `${line}\u200b`),
  (log) => log.map((line) => line.toLowerCase()),
  (log) => log.map((line) => `- ${line}`),
  (log) => log.map((line) => `> ${line}`),
  (log) => log.map((line, at) => `${at + 1}. ${line}`),
  (log) => log.with(0, `Solution: ${log[0]}`),
  (log) => log.with(-1, `${log.at(-1)} (done)`),
  (log) => log.with(-1, `${log.at(-1)} and that is all`),
  (log, { mark }) => log.map((line) => `${line} ${mark} then down`),
  (log, { mark }) => [`${mark} Lu's work`, ...log, `${mark} up, up and away`],
  (log, { board }) => [board, ...log],
  (log, { wrong }) => [...wrong, "", ...log],
  (log, { wrong }) => ["Attempt 1", ...wrong, "", "Attempt 2", ...log],
  (log, { wrong }) => [...wrong, "That did not work, so I started again.", ...log],
  (log, { wrong }) => [...log, "", "First try:", ...wrong],
  (log, { wrong, mark }) => [...wrong.map((line) => `${mark} ${line}`), ...log],
];

/** Where and how two logs may be saved, other than plainly in `level1.txt` and `level2.txt`. */
const MISPLACED = [
  ...FILE_NAMES.slice(1).map((name) => (one, two) => ({ [name(1)]: one, [name(2)]: two })),
  ...SAVED.slice(1).map((save) => (one, two) => ({ "level1.txt": save(one), "level2.txt": save(two) })),
  (one, two) => ({ "level1/moves.txt": one, "Level 2/out.txt": two }),
  (one, two) => ({ "lab 3/final/level1.txt": one, "level2.txt": two }),
  (one, two) => ({ "level1.txt": one, "level2.txt": two, "level2_old.txt": one }),
  (one, two) => ({ "level1.txt": two, "level2.txt": one }),
  (one, two) => ({ "level 1 and 2.txt": `Level 1\n${one}\n\nLevel 2\n${two}` }),
  (one, two) => ({ "level1.txt": `${one}\n\n${two}` }),
  (one, two) => ({ "level1.txt": one, "README.md": `# Lab 3\n\nThe second level:\n\n${two}\n` }),
  (one, two) => ({ "level1.txt": one, "level2.txt": "see my report", "answers.docx": two }),
  (one, two) => ({ "level1.txt": `{\\rtf1\\ansi ${one}}`, "level2.txt": two }),
  (one, two) => ({ "level1.txt": one, "level2.txt": "", "level2 copy.txt": two }),
];

export const assignmentOf = ({ rules = "", scoring }) =>
  `title: Lab\n${rules}\nlevels:\n${[1, 2].map((n) => `  - { name: level${n}, board: board${n}.txt, points: 10, efficiency: 0.5, ${scoring} }\n`).join("")}`;

/** A class with every try in every way. Each student has their `kind`, their files and their true mark on each level. */
export function studentsOf({ solved, mistakes, mirror, boards, comment }) {
  const logOn = (level, lines) => (level === 0 ? lines : lines.map(mirror));
  const student = (kind, tries, habits, place = (one, two) => ({ "level1.txt": one, "level2.txt": two })) => {
    const texts = tries.map(([lines], level) => {
      const around = { wrong: logOn(level, mistakes[1][0]), mark: comment, board: boards[level] };
      return habits[level](logOn(level, lines), around).join("\n");
    });
    return { kind, files: place(...texts), marks: tries.map(([, mark]) => mark) };
  };
  // What is not gone through one by one is drawn at random.
  const dealer = (all) => fc.sample(fc.constantFrom(...all), { numRuns: 5000, unbiased: true }).values();
  const tries = [...solved, ...mistakes];
  const [anyTry, anySolved, anyHabit] = [tries, solved, ORDINARY].map(dealer).map((deal) => () => deal.next().value);
  return tries.flatMap((each) => [
    ...ORDINARY.map((habit) => student("ordinary", [each, anyTry()], [habit, anyHabit()])),
    ...AWKWARD.map((habit) => student("awkward", [each, anyTry()], [habit, anyHabit()])),
    ...MISPLACED.map((place) => student("awkward", [anySolved(), anySolved()], [anyHabit(), anyHabit()], place)),
  ]);
}

/** Where a student may put a program that needs `src/solver.sh`, given the program and a worse one. */
const PROGRAM_FOLDERS = {
  ordinary: [
    (work) => ({ "src/solver.sh": work }),
    (work) => ({ "src/solver.sh": work, "README.md": "Hello", "report.pdf": "x" }),
  ],
  awkward: [
    ...["lab3/", "My Project/final/", "src/", "cs101/lab 3/code/", "solver/", "submission/lab3-main/"].flatMap(
      (top) => [
        (work) => ({ [`${top}src/solver.sh`]: work }),
        (work) => ({ [`${top}src/solver.sh`]: work, "build.sh": "exit 1", [`${top}test/check.sh`]: "exit 1" }),
        (work) => ({ [`${top}src/solver.sh`]: work, [`__MACOSX/${top}src/._solver.sh`]: "x", "src/notes.md": "x" }),
        (work, worse) => ({ [`${top}src/solver.sh`]: work, [`${top}.history/src/solver.sh`]: worse }),
      ],
    ),
    (work, worse) => ({ "v1/src/solver.sh": worse, "v2/src/solver.sh": work }),
    (work) => ({ "solver.sh": work }),
    (work, worse) => ({ "src/solver.sh": worse, "src/solver_final.sh": work }),
  ],
};

/** The students of a class that hands in programs, each with their true mark: every kind of program in every place. */
export const PROGRAMMERS = Object.entries(PROGRAM_FOLDERS).flatMap(([kind, places]) =>
  places.flatMap((place) =>
    [
      ["echo RRRUU", 10],
      ["echo RRRRR", 0],
      ["exit 1", 0],
    ].map(([work, mark]) => ({ kind, files: place(work, "echo L"), marks: [mark] })),
  ),
);
