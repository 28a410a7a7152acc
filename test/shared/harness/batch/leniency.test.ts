import fc from "fast-check";
import { expect, test } from "vitest";
import { replay } from "../../../../src/ricochet/index.js";
import { check, Game, Parser } from "../../../../src/sokoban/index.js";
import { ASSIGNMENT, lab } from "../../../support/lab.js";

const anyRules = fc.record({ skipBlocked: fc.boolean(), stopAtWin: fc.boolean() });
const WAYS = { l: [-1, "W"], r: [1, "E"], u: [-7, "N"], d: [7, "S"] };
const ROOM = "#######/#     #/# $.  #/#@$ . #/#     #/#######".replaceAll("/", "\n");

/** The two rules, plainly stated, for moves such as ["P", "r", 2]. A step, "S", pushes if a crate is there. */
function sokoban(moves, { skipBlocked, stopAtWin }) {
  const cells = ROOM.replaceAll("\n", "");
  const all = (glyph) => [...cells].flatMap((cell, at) => (cell === glyph ? at : []));
  const crates = new Set(all("$"));
  const isFree = (at) => cells[at] !== "#" && !crates.has(at);
  const isSolved = () => all(".").every((at) => crates.has(at));
  let [player, steps, skipped] = [cells.indexOf("@"), 0, 0];
  for (const [written, letter, count] of moves) {
    if (stopAtWin && isSolved()) break;
    const [way] = WAYS[letter];
    const pushes = written === "P" || (written === "S" && crates.has(player + way));
    if (pushes && !crates.has(player + way)) return { verdict: "illegal" };
    for (let step = 0; step < count; step++) {
      if (!isFree(player + (pushes ? 2 : 1) * way)) {
        if (!skipBlocked) return { verdict: "illegal" };
        skipped++;
        continue;
      }
      player += way;
      steps++;
      if (crates.delete(player)) crates.add(player + way);
    }
  }
  return { verdict: isSolved() ? "solved" : "unfinished", counts: { steps }, ...(skipBlocked && { skipped }) };
}

test("Sokoban follows the plain statement of both rules, in LURD and in the course's moves", () => {
  const letter = fc.constantFrom(..."lurd");
  const anyMove = fc.tuple(fc.constantFrom("W", "W", "W", "P"), letter, fc.integer({ min: 1, max: 4 }));
  // Random play seldom wins, so half of the games start with a win.
  const WIN = [
    ["P", "r", 2],
    ["W", "l", 2],
    ["W", "u", 1],
    ["P", "r", 1],
  ];
  const seen = new Set();
  fc.assert(
    fc.property(fc.constantFrom([], WIN), fc.array(anyMove, { minLength: 1 }), anyRules, (start, rest, rules) => {
      const moves = [...start, ...rest];
      const steps = moves.flatMap(([, letter, count]) => Array(count).fill(["S", letter, 1]));
      const course = `${moves.length} 7,6\n${moves.map(([kind, way, count]) => `${kind}(${WAYS[way][1]};${count})`).join("\n")}`;
      const lurd = steps.map(([, letter]) => letter).join("");
      expect(check(course, { board: ROOM, ...rules })).toMatchObject([sokoban(moves, rules)]);
      expect(check(lurd, { board: ROOM, ...rules })).toMatchObject([sokoban(steps, rules)]);
      seen.add(sokoban(steps, rules).verdict);
    }),
    { numRuns: 500 },
  );
  expect(seen.size).toBe(3);
});

test("so does Ricochet, for one robot on an open board", () => {
  const ENDS = { left: [1, 0], right: [1, 2], up: [0, 0], down: [0, 2] };
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...Object.keys(ENDS)), { minLength: 1 }), anyRules, (ways, rules) => {
      const robot = [0, 0];
      const isWon = () => robot.join() === "2,2";
      let [moves, skipped, isIllegal] = [0, 0, false];
      for (const [axis, end] of ways.map((way) => ENDS[way])) {
        if (isIllegal || (isWon() && rules.stopAtWin)) break;
        if (isWon() || (robot[axis] === end && !rules.skipBlocked)) isIllegal = true;
        else if (robot[axis] === end) skipped++;
        else [robot[axis], moves] = [end, moves + 1];
      }
      const result = replay("3 3\n-1 -1\nA 0 0\n* 2 2\n$", ways.map((way) => `A ${way}`).join("\n"), rules);
      expect([result.verdict, result.counts.moves, result.skipped]).toEqual([
        isIllegal ? "illegal" : isWon() ? "solved" : "unfinished",
        moves,
        rules.skipBlocked ? skipped : undefined,
      ]);
    }),
  );
});

const CORRIDOR = "######\n#@$. #\n######";

test("a game under the rules counts what it skips, also in a copy, and offers only real moves", () => {
  const game = new Game(new Parser(CORRIDOR).board(), { skipBlocked: true, stopAtWin: true });
  const [up, right] = new Parser("ur").moves();
  expect([game.canPlay(up), game.play(up).steps, game.legalMoves().join()]).toEqual([true, 0, "P(E;1)"]);
  const copy = game.clone();
  for (const move of [right, right, up]) copy.play(move);
  expect([copy.isSolved, copy.skipped, copy.counts.steps]).toEqual([true, 1, 1]);
});

test.each([
  ["Think: <a>Left</a>, no.\n<a>Right ||\nRight</a>", "unfinished", undefined],
  ["<a>Right || Up</a>", "illegal", 13],
  ["<a>Right || Jump</a>", "malformed", 13],
  ["Right", "malformed", null],
])("the answer in %j is %s, at its own column", (text, verdict, column) => {
  const [result] = check(text, { board: CORRIDOR, answer: "<a>(.*?)</a>" });
  expect([result.verdict, result.error?.column]).toEqual([verdict, column]);
});

test("a pattern or a notation that cannot be used is a verdict", () => {
  const moves = { up: "x", down: "x", left: "a", right: "b" };
  for (const options of [{ answer: "(" }, { answer: "R+" }, { notation: { moves } }])
    expect(check("R", { board: CORRIDOR, ...options })).toMatchObject([
      { verdict: "error", error: { code: "bad-config" } },
    ]);
});

test("an assignment has the rules too, and par counts what was skipped", async () => {
  const assignment = ASSIGNMENT.replace("pulls: false", "pulls: false, skipBlocked: true, stopAtWin: true");
  const { grade, read, check } = lab({ "ann/level2.txt": "ldRRRUUUUdd", "bo/level1.txt": "RRRUU" }, assignment);
  const { totals, results } = await grade();
  // 20 x (0.8 + 0.2 x 5/7)
  expect([totals.ann, results.students[0].levels[1].skipped]).toEqual([18.86, 2]);
  expect(read("out/feedback/ann.txt")).toContain("5 steps, 5 pushes, and 2 skipped");
  expect(check("grade assignment.yaml class/ann level2 --single").stdout).toContain("18.86/20");
});
