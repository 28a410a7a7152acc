import { workspace } from "./cli.js";

/** Two crates. `BEST` solves it in 5 steps, `LONG` in 7, and `HALF` stores one crate. */
export const BOARD = "#######\n#   . #\n#     #\n#   $ #\n#@$  .#\n#######\n";
export const BEST = "3 7,6\nP(E;3)\nP(N;2)\nF\n";
export const LONG = "udRRRUU\n";
export const HALF = "RRR\n";
export const ILLEGAL = "1 7,6\nW(W;1)\n";

export const ASSIGNMENT = `title: Lab 3
rules: { pulls: false }
late: 0.5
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

/** A workspace with the assignment, and these files in `class`. */
export function lab(submissions = {}, assignment = ASSIGNMENT) {
  const files = Object.fromEntries(Object.entries(submissions).map(([name, content]) => [`class/${name}`, content]));
  const space = workspace({
    "assignment.yaml": assignment,
    "levels/room.xsb": BOARD,
    "solutions/level2.txt": "RRRUU",
    ...files,
  });
  const grade = (more = "", from = "class") => {
    const run = space.check(`grade assignment.yaml ${from} --out out ${more}`);
    const results = space.has("out/results.json") ? JSON.parse(space.read("out/results.json")) : undefined;
    /** Each student as "status score, status score = total". */
    const marks = Object.fromEntries(
      (results?.students ?? []).map(({ id, levels, score }) => [
        id,
        `${levels.map((level) => `${level.status} ${level.score}`).join(", ")} = ${score}`,
      ]),
    );
    return { ...run, results, marks };
  };
  return { ...space, grade };
}
