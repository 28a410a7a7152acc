import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { solve } from "../../src/ricochet/index.js";
import { shortest } from "../../src/ricochet/solver/solve.js";
import { optionalData, workspace } from "../support/cli.js";
import { anyLayout, boardFile, DIRECTIONS, EXAMPLE, gameOn, tryMove } from "../support/ricochet.js";

/**
 * The fewest moves by a plain breadth-first search of the engine: null if there is no win, undefined if too many
 * positions.
 */
function fewest(start) {
  const seen = new Set([JSON.stringify(start.robots)]);
  let games = [start];
  for (let moves = 1; games.length > 0; moves++) {
    if (seen.size > 2500) return undefined;
    const next = [];
    for (const game of games) {
      for (const { name, ...cell } of game.robots) {
        for (const direction of DIRECTIONS.filter((side) => !game.board.hasWall(cell, side))) {
          const child = game.clone();
          if (!tryMove(child, { robot: name, direction })) continue;
          if (child.isSolved) return moves;
          const key = JSON.stringify(child.robots);
          if (!seen.has(key) && seen.add(key)) next.push(child);
        }
      }
    }
    games = next;
  }
  return null;
}

async function expectFewest(text, moves) {
  const game = gameOn(text);
  const solution = await solve(game);
  if (moves === null) return expect(solution).toMatchObject({ status: "unsolvable", moves: [] });
  expect(solution).toMatchObject({ status: "solved", lowerBound: moves, moves: { length: moves } });
  for (const move of solution.moves) game.play(move);
  expect(game.isSolved).toBe(true);
}

describe("agrees with a breadth-first search", () => {
  const agrees = (layouts, numRuns) =>
    fc.assert(
      fc.asyncProperty(layouts, async (layout) => {
        const moves = fewest(gameOn(boardFile(layout)));
        if (moves !== undefined) await expectFewest(boardFile(layout), moves);
      }),
      { numRuns: numRuns * fc.readConfigureGlobal().numRuns },
    );

  test("on small boards with few robots", () => agrees(anyLayout({ side: 6, robots: 3 }), 3));
  test("on larger ones", () => agrees(anyLayout({ side: 12, robots: 3 }), 1));
  test("on crowded ones, whose positions take several words", () => agrees(anyLayout({ side: 5, robots: 12 }), 0.5));
  test("on those too large for pair tables", () => {
    const fenced = ({ size: [rows, columns], walls, ...rest }) => ({
      ...rest,
      size: [60, 50],
      walls: [
        ...walls,
        ...Array.from({ length: rows }, (_, row) => [[row, columns - 1], "R"]),
        ...Array.from({ length: columns }, (_, column) => [[rows - 1, column], "B"]),
      ],
    });
    return agrees(anyLayout({ side: 6, robots: 3 }).map(fenced), 0.5);
  });
});

test.each([
  ["1 1/-1 -1/A 0 0/* 0 0", null],
  ["1 2/-1 -1/A 0 0/* 0 0", 2],
  ["3 3/-1 -1/A 0 0/* 1 1", null],
  ["256 256/-1 -1/A 0 0/* 255 255", 2],
  ["256 256/-1 -1/A 255 255/B 255 0/C 0 255/* 255 254 B", 1],
  ["256 256/-1 -1/A 255 255/B 0 0/* 255 254 B", 2],
])("%s takes %j moves", expectFewest);

test("a solution may be longer than a byte can count", () => {
  // A corridor that winds through 200 rows of 2 cells: across and down for each.
  const walls = Array.from({ length: 199 }, (_, row) => `${row} ${row % 2} B`);
  return expectFewest(`200 2/${walls.join("/")}/-1 -1/A 0 0/* 199 0`, 399);
});

test("a won game needs no moves", async () => {
  const game = gameOn("1 2/-1 -1/A 0 0/* 0 1");
  game.play({ robot: "A", direction: "right" });
  expect(await solve(game)).toEqual({ status: "solved", moves: [], lowerBound: 0 });
});

describe("gives up cleanly", () => {
  const OPEN = "40 40/-1 -1/A 0 0/B 0 39/C 39 0/D 39 39/E 0 1/* 20 20 A";

  test.each([[{ maxMemory: 0.001 }], [{ maxMemory: 30 }], [{ timeout: 0.05 }], [{ signal: AbortSignal.abort() }]])(
    "under %j",
    async (limits) => {
      const { status, moves, lowerBound } = await solve(gameOn(OPEN), limits);
      expect([status, moves, lowerBound > 0]).toEqual(["gave-up", [], true]);
    },
  );

  test("while it sets up a board with many goals", () => {
    const names = [..."ABCDEFGH"];
    const goals = Array.from(
      { length: 10_000 },
      (_, cell) => `* ${100 + Math.floor(cell / 100)} ${100 + (cell % 100)}`,
    );
    const pieces = names.flatMap((name, index) => [`${name} ${index} ${index}`, `* 50 ${50 + index} ${name}`]);
    const game = gameOn(["256 256", "-1 -1", ...pieces, ...goals].join("/"));
    const turnsUntilFull = [...shortest(game, { maxMemory: 0.5 })].length;
    expect([turnsUntilFull > 0, turnsUntilFull < names.length]).toEqual([true, true]);
  });

  test("with a bound that only rises", async () => {
    const bounds = [];
    const { lowerBound } = await solve(gameOn(OPEN), { maxMemory: 30, onProgress: (bound) => bounds.push(bound) });
    expect(bounds).toEqual(bounds.toSorted((a, b) => a - b));
    expect(lowerBound).toBe(bounds.at(-1));
  });
});

test("the command prints a log that replay accepts, and exits 0, 1 or 2", () => {
  const { ricochet } = workspace({ "board.txt": EXAMPLE, "none.txt": "3 3\n-1 -1\nA 0 0\n* 1 1\n$" });
  const { status, stdout } = ricochet("solve board.txt");
  expect([status, ricochet("replay board.txt - --require-solved", { input: stdout }).status]).toEqual([0, 0]);
  expect(ricochet("solve board.txt --format json").json()).toEqual({
    version: 1,
    status: "solved",
    moves: stdout.trim().split("\n"),
    lowerBound: fewest(gameOn(EXAMPLE)),
  });
  expect(ricochet("solve none.txt")).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.stringContaining("unsolvable"),
  });
  expect(ricochet("solve board.txt --max-memory 0.001")).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining("--max-memory"),
  });
  expect(ricochet("solve board.txt --timeout soon")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--timeout takes a number above 0, not "soon"'),
  });
});

const DATA = optionalData("ricochet", "the public Ricochet boards");

test.skipIf(!DATA)("every public board solves at its known optimum", { tags: "slow" }, () => {
  const rows = readFileSync(join(DATA, "boards.tsv"), "utf8")
    .trim()
    .split("\n")
    .slice(1)
    .map((row) => row.split("\t"));
  const { ricochet } = workspace();
  const found = rows.map(([name]) => [
    name,
    String(ricochet(["solve", join(DATA, `${name}.txt`), "--format", "json"]).json().moves.length),
  ]);
  expect(found).toEqual(rows.map(([name, optimum]) => [name, optimum]));
});
