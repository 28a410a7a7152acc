import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { LostBudget } from "../../../src/shared/engine/LostBudget.js";
import { Source } from "../../../src/shared/engine/Source.js";
import { checkReport } from "../../../src/shared/reports/checkReport.js";
import { PLAIN } from "../../../src/shared/reports/Report.js";
import { check, Game, writeBoard } from "../../../src/sokoban/index.js";
import { writeCourseLog } from "../../../src/sokoban/io/course/CourseLog.js";
import { referee } from "../../../src/sokoban/referee/referee.js";
import { workspace } from "../../support/cli.js";
import { allPositions, smallLevels } from "../../support/smallLevels.js";
import { only } from "../../support/sokoban.js";

const lines = (text) => text.replaceAll("/", "\n");
const TWO = "#######/#.$  .#/#  $  #/#  @  #/#######";
const ROOM = "######/#    #/# $. #/#@   #/######";

test.each([
  [`${TWO}/U`, 1, "the crates at (2,3) and (3,3) block each other for good"],
  [`${ROOM}/rUluR`, 2, "the crate at (2,3) cannot leave the top wall"],
  ["#####/#.$ #/# @ #/#####/luR", 3, "the crate at (3,2) is in a corner"],
  ["######/# $  #/#@ . #/######/r", 0, "the crate at (2,2) cannot leave the top wall"],
  ["#######/#@ .#$#/#######/r", 0, "the crate at (5,1) is walled off from the player"],
  ["#######/#@ $.$ #/########/r", 0, "the player can reach 2 crates but only 1 storage square"],
  ["#######/#. $ @#/## ####/#######/lLL/", null],
  ["#######/#.$@$.#/#######/L", null],
  ["#######/#.$ @ #/#######/r", null],
  ["########/#@$ $..#/########/R", 0, "no order of pushes stores every crate"],
  ["#######/#. $  #/#  @ ##/#######/luR", 3, "with a crate pushed to (4,2), no order of pushes stores every crate"],
])("%s is lost at move %j", (text, move, reason) => {
  const { lost } = only(lines(text));
  expect(lost).toEqual(move === null ? null : { move, exact: true, reason });
});

test("a course log is lost only where the rules forbid pulling, and moves are its entries", () => {
  const board = lines("########/#      #/#.$    #/#@     #/########");
  const log = "3 8,5 W(N;1) P(E;4) W(N;1)";
  expect(only(log, { board, pulls: true }).lost).toBeNull();
  const lost = { move: 2, exact: true, reason: "the crate at (6,2) cannot leave the right wall" };
  expect(only(log, { board }).lost).toEqual(lost);
});

test("an illegal game that was lost before says so in a field of its own", () => {
  const lostEarlier = { move: 2, exact: true, reason: "the crate at (2,3) cannot leave the top wall" };
  expect(only(lines(`${ROOM}/rUU`))).toMatchObject({ verdict: "illegal", lost: null, lostEarlier });
});

test("a game that was solved on the way is lost by the push that spoils it", () => {
  expect(only(lines("######/#@$. #/######/RR")).lost).toMatchObject({ move: 2, exact: true });
});

test("each log of a file is searched, as it would be alone", () => {
  const results = check(lines(`${TWO}//Savegame/U//Savegame/l//#########/#@ $ $..#/#########//r`));
  expect(results.map(({ lost }) => lost && [lost.move, lost.exact])).toEqual([[1, true], null, [0, true]]);
});

test("a log whose search was cut short by the logs before it says how to finish it", () => {
  const lostBudget = LostBudget.forGames();
  const judge = () => referee.judge(new Source("log", lines(`${TWO}//Savegame/U//Savegame/l`)), { lostBudget });
  const said = () =>
    checkReport("", judge(), false)
      .text(PLAIN)
      .map(({ text }) => text)
      .join();
  expect(said()).not.toContain("--level");
  lostBudget.spend(10_000);
  expect(said()).toMatch(/by move 1 at the latest.*pick it with --level/s);
});

test("a game of more pushes than are kept is still blamed on the right move", () => {
  const board = "#######/#     #/#@$  .#/#     #/#######";
  expect(only(lines(`${board}/70000(RurrdLulld)drU`)).lost).toMatchObject({ move: 700_003, exact: true });
});

test("agrees with a breadth-first search on random play", () => {
  const seen = { lost: 0, alive: 0 };
  const property = fc.property(smallLevels(), fc.array(fc.nat(), { minLength: 10 }), (board, choices) => {
    const game = new Game(board, { pulls: false });
    const positions = allPositions(game.clone(), 1500);
    if (!positions || game.legalMoves().length === 0) return;
    const isDead = () => positions.get(game.key()).steps === Infinity;
    const moves = [];
    let move = isDead() ? 0 : undefined;
    for (const choice of choices) {
      // Never twice the same way, as a course log would join the two moves.
      const legal = game.legalMoves().filter((next) => next !== moves.at(-1));
      if (legal.length === 0) break;
      moves.push(game.play(legal.find(({ kind }) => kind === "push") ?? legal[choice % legal.length]));
      if (isDead()) move ??= moves.length;
    }
    const { lost } = only(writeCourseLog(board, moves, false), { board: writeBoard(board), pulls: false });
    expect(lost && [lost.move, lost.exact]).toEqual(move === undefined ? null : [move, true]);
    if (move !== 0) seen[move ? "lost" : "alive"]++;
  });
  fc.assert(property, { numRuns: 3 * fc.readConfigureGlobal().numRuns });
  expect(Math.min(seen.lost, seen.alive)).toBeGreaterThan(20);
});

describe("a class", () => {
  const board = referee.readBoard(new Source("board", lines(TWO)));
  const lostIn = (log, lostBudget) => referee.judge(new Source("log", log), { board, lostBudget })[0].lost;

  test("pays once for a position, however many reach it and however they walk", () => {
    const budget = LostBudget.forClass();
    const first = budget.allowance;
    expect(lostIn("U", budget)).toMatchObject({ move: 1, exact: true });
    const left = budget.allowance;
    expect(lostIn("lrU", budget)).toMatchObject({ move: 3, exact: true });
    expect([left < first, budget.allowance]).toEqual([true, left]);
  });

  test("keeps the cheap proofs when its budget is spent, and marks the crates", () => {
    const budget = LostBudget.forClass();
    budget.spend(2 * budget.allowance);
    const squares = [2, 3].map((column) => ({ row: 1, column }));
    expect(lostIn("U", budget)).toMatchObject({ move: 1, exact: false, squares });
  });
});

test("the command shows the move and the crates, and the verdict and exit status stay", () => {
  const { check } = workspace({ "one.sok": lines(`${TWO}/lrUd`), "two.sok": lines(`${TWO}//Savegame/U//Savegame/l`) });
  const { status, stdout, stderr } = check("one.sok");
  expect([status, stdout]).toEqual([0, lines("#######/#.$$ .#/#     #/#  @  #/#######/")]);
  expect(stderr).toContain("lost: after move 3 the level can no longer be solved: the crates at (2,3) and (3,3)");
  expect(stderr).toMatch(/one\.sok:6:3[\s\S]*\[\$\|\$\][\s\S]*\nunfinished: /);
  expect(check("two.sok").stdout).toContain("after move 1 the level can no longer be solved");
  expect(check("one.sok --require-solved --format github").stdout).toMatch(/line=6,col=3.*after move 3/);
  expect(check("one.sok --format junit").stdout).toContain("after move 3");
});
