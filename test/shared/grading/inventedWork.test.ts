import { expect, test } from "vitest";
import { lab } from "../../support/lab.js";
import { assignmentOf, GAMES, PROGRAMMERS, studentsOf } from "./inventedWork.js";

/** Grades a class, and gives each student with the scores that they `got`. */
async function graded(students, assignment, { puzzle, boards = [] } = {}) {
  const files = students.flatMap(({ files }, id) =>
    Object.entries(files).map(([name, text]) => [`s${id}/${name}`, text]),
  );
  const { grade, write } = lab(Object.fromEntries(files), assignment);
  for (const [at, board] of boards.entries()) write(`board${at + 1}.txt`, board);
  const { results, refusal } = await grade({ puzzle, layout: "{id}/" });
  expect(refusal).toBeUndefined();
  const scores = new Map(results.students.map(({ id, levels }) => [id, levels.map(({ score }) => score)]));
  return students.map((student, id) => ({ ...student, got: scores.get(`s${id}`) }));
}

/** Nobody is wrong, nobody ordinary is held, and at most 15% of the awkward are. */
function expectFair(students) {
  const isWrong = ({ got, marks }) => got.some((score, at) => score !== null && score !== marks[at]);
  const isHeld = ({ got }) => got.includes(null);
  const ofKind = (wanted) => students.filter(({ kind }) => kind === wanted);
  expect(students.filter(isWrong).slice(0, 5)).toEqual([]);
  expect(ofKind("ordinary").filter(isHeld).slice(0, 5)).toEqual([]);
  expect(ofKind("awkward").filter(isHeld).length / ofKind("awkward").length).toBeLessThanOrEqual(0.15);
}

test("whatever students write, in any notation, and wherever they put it", async () => {
  const students = [];
  for (const game of Object.values(GAMES)) students.push(...(await graded(studentsOf(game), assignmentOf(game), game)));
  expectFair(students);
});

test.skipIf(process.platform === "win32")("whatever folders their programs are in", async () => {
  const program = "program: { requires: [src/solver.sh], run: 'cd src && sh solver.sh' }";
  const levels = "levels: [{ name: room, board: levels/room.xsb, points: 10 }]";
  expectFair(await graded(PROGRAMMERS, `title: Lab\nrules: { pulls: false }\n${program}\n${levels}`));
});
