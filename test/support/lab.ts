import { readAssignment } from "../../src/shared/grading/assignment/readAssignment.js";
import { gradeClass } from "../../src/shared/grading/gradeClass.js";
import { summaryText } from "../../src/shared/grading/output/summary.js";
import { PLAIN } from "../../src/shared/reports/Report.js";
import { SOKOBAN } from "../../src/sokoban/cli/puzzle.js";
import { workspace } from "./cli.js";

/** Two crates. `BEST` solves it in 5 steps, `LONG` in 7, and `HALF` stores one crate. */
export const BOARD = "#######\n#   . #\n#     #\n#   $ #\n#@$  .#\n#######\n";
export const BEST = "3 7,6\nP(E;3)\nP(N;2)\nF\n";
export const LONG = "udRRRUU\n";
export const HALF = "RRR\n";
export const ILLEGAL = "1 7,6\nW(W;1)\n";

export const ASSIGNMENT = `title: Lab 3
rules: { pulls: false }
levels:
  - name: level1
    board: levels/room.xsb
    points: 10
  - name: level2
    board: levels/room.xsb
    solution: solutions/level2.txt
    points: 20
    efficiency: 0.2
    partial: 0.5
`;

export const ONE_LEVEL = ASSIGNMENT.slice(0, ASSIGNMENT.indexOf("  - name: level2"));
/** The assignment with a deadline, after which work keeps 90%, then 70%, then nothing. Clocks go back on 5 April. */
export const TIMED = `due: 2026-04-04 23:59\ntimezone: Pacific/Auckland\nlate: [0.9, 0.7, 0]\n${ASSIGNMENT}`;
/** The assignment in which late work keeps half. */
export const HALVED = `late: 0.5\n${ASSIGNMENT}`;

// By the formula: LONG on level2 is 20 x (0.8 + 0.2 x 5/7) = 18.857; HALF is 20 x 0.5 x 1/2 = 5.
export const FULL = "solved 10, solved 20 = 30";
export const NONE = "missing 0, missing 0 = 0";
export const FIRST = "solved 10, missing 0 = 10";

const HOST = {
  version: "0.0.0",
  writePage: (page) => JSON.stringify(page.data ?? page),
  showProgress() {},
  onExit() {},
};

/** Grades in this process, and gives what the command would say. `flags` name files in the workspace. */
async function gradeIn({ path, read }, { download = "class", out = "out", puzzle = SOKOBAN, ...flags } = {}) {
  const inSpace = (name) => name && path(name);
  const files = {
    download: path(download),
    out: path(out),
    overrides: flags.overrides && [flags.overrides].flat().map(path),
    gradebook: inSpace(flags.gradebook),
  };
  try {
    const assignment = readAssignment(puzzle, path(flags.assignment ?? "assignment.yaml"), true);
    const graded = await gradeClass(assignment, { sandbox: "none", jobs: 2, ...flags, ...files }, HOST);
    const results = JSON.parse(read(`${out}/results.json`));
    const brief = ({ levels, score }) =>
      `${levels.map((level) => `${level.status} ${level.score}`).join(", ")} = ${score}`;
    return {
      results,
      /** Each student as "status score, status score = total". */
      marks: Object.fromEntries(results.students.map((student) => [student.id, brief(student)])),
      totals: Object.fromEntries(results.students.map(({ id, score }) => [id, score])),
      held: results.review.map(({ id, code }) => `${id} ${code}`),
      said: [summaryText(graded.marks, graded.readAs, PLAIN), ...graded.notices].join("\n"),
    };
  } catch (error) {
    if (!("help" in error)) throw error;
    return { refusal: `${error.line ? `line ${error.line}: ` : ""}${error.message}\n${error.help}` };
  }
}

/** A workspace with the assignment, and these files in `class`. */
export function lab(submissions = {}, assignment = ASSIGNMENT) {
  const files = Object.fromEntries(Object.entries(submissions).map(([name, content]) => [`class/${name}`, content]));
  const space = workspace({
    "assignment.yaml": assignment,
    "levels/room.xsb": BOARD,
    "solutions/level2.txt": "RRRUU",
    ...files,
  });
  /** `rows` and `sheet` are the text of the overrides, below their usual header, and of the gradebook. */
  const grade = ({ rows, sheet, ...flags } = {}) => {
    if (rows) space.write("overrides.csv", `id,level,file,score,reason,late\n${rows}\n`);
    if (sheet) space.write("export.csv", sheet);
    return gradeIn(space, { overrides: rows && "overrides.csv", gradebook: sheet && "export.csv", ...flags });
  };
  return { ...space, grade };
}

/** Grades these files once. */
export const gradeOf = (files, flags, assignment) => lab(files, assignment).grade(flags);

/** The same content under each of these names. */
export const each = (content, ...names) => Object.fromEntries(names.map((name) => [name, content]));
