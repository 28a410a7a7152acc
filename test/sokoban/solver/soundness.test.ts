import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Source } from "../../../src/shared/engine/Source.js";
import { searchInTurns } from "../../../src/shared/engine/search.js";
import { Game } from "../../../src/sokoban/index.js";
import { referee } from "../../../src/sokoban/referee/referee.js";
import { anySolution } from "../../../src/sokoban/solver/any/anySolution.js";
import { obstructionAt, obstructionOf } from "../../../src/sokoban/solver/any/FeatureSpace.js";
import { portfolio } from "../../../src/sokoban/solver/any/portfolio.js";
import { areasOf } from "../../../src/sokoban/solver/any/Tree.js";
import { DeadlockLearner } from "../../../src/sokoban/solver/deadlocks/DeadlockLearner.js";
import { Matching } from "../../../src/sokoban/solver/deadlocks/Matching.js";
import { StaticDeadlocks } from "../../../src/sokoban/solver/deadlocks/StaticDeadlocks.js";
import { FewestSteps } from "../../../src/sokoban/solver/fewest/FewestSteps.js";
import { PairDatabase } from "../../../src/sokoban/solver/fewest/PairDatabase.js";
import { DistanceTables } from "../../../src/sokoban/solver/model/DistanceTables.js";
import { Layout, scramble } from "../../../src/sokoban/solver/model/Layout.js";
import { MacroMoves } from "../../../src/sokoban/solver/model/MacroMoves.js";
import { Meter, TURN } from "../../../src/sokoban/solver/model/Meter.js";
import { Route, shiftsAmong } from "../../../src/sokoban/solver/model/Route.js";
import { NO_NODE } from "../../../src/sokoban/solver/model/TranspositionTable.js";
import { search } from "../../../src/sokoban/solver/search.js";
import { Shortener } from "../../../src/sokoban/solver/shorter/Shortener.js";
import { optionalData } from "../../support/cli.js";
import { lines } from "../../support/levels.js";
import { allPositions, smallLevels } from "../../support/smallLevels.js";
import { boardOf } from "../../support/sokoban.js";

function finished(turns) {
  for (;;) {
    const { done, value } = turns.next();
    if (done) return value;
  }
}

/** A board's solver parts, and each rule that may call a placement dead. */
function rulesFor(board, pulls) {
  const meter = new Meter();
  const deadlocks = new StaticDeadlocks(board, pulls, meter);
  const { problem, start } = deadlocks;
  const { length } = start.crates;
  const layout = new Layout(problem.maze, length, meter);
  const matching = new Matching(layout, new DistanceTables(problem, length, meter));
  const learner = new DeadlockLearner(problem, length, meter);
  // The learner rests once it has had its share of the work, and here it should not.
  meter.work = 2 ** 40;
  const rules = {
    deadlocks: (placement) => deadlocks.isDead(placement),
    matching: (placement) => layout.place(placement) && !matching.solve(),
    patterns: (placement) => learner.patterns.match(layout.place(placement)),
    learner: (placement) =>
      !pulls && placement.crates.some((square) => learner.findsDead(layout.place(placement), square)),
  };
  return { meter, deadlocks, problem, start, layout, rules };
}

/** Levels that are not dead at a glance, each with every position that it can reach. */
const searched = (pulls, count) =>
  fc.sample(smallLevels({ crates: pulls ? 2 : 4 }), count * fc.readConfigureGlobal().numRuns).flatMap((board) => {
    const isWorthIt =
      board.looseCrates > 0 && !new StaticDeadlocks(board, pulls, new Meter()).deadlock(rulesFor(board, pulls).start);
    const positions = isWorthIt && allPositions(new Game(board, { pulls }));
    return positions ? [{ board, positions: [...positions.values()] }] : [];
  });

describe.each([false, true])("against a breadth-first search, with pulls %s", (pulls) => {
  const levels = searched(pulls, pulls ? 1 : 3);
  /** Some positions of each level, with hopeless ones among them. */
  const starts = levels.flatMap(({ positions }) =>
    [0, 0.1, 0.3, 0.6].map((part) => positions[Math.floor(part * positions.length)]).filter(({ steps }) => steps > 0),
  );

  test("no rule calls a solvable position dead, and no bound is too high", () => {
    const caught = new Set();
    for (const { board, positions } of levels) {
      const { problem, meter, layout, rules } = rulesFor(board, pulls);
      const pairs = finished(PairDatabase.of(problem, meter));
      for (const { game, steps } of positions.filter((_, index) => index % 3 === 0)) {
        const placement = problem.maze.placementOf(game.board);
        const proofs = rules.deadlocks(placement)
          ? ["deadlocks"]
          : Object.keys(rules).filter((name) => rules[name](placement));
        for (const name of proofs) caught.add(name);
        if (steps === Infinity) continue;
        layout.place(placement);
        const bound = Math.max(problem.shiftsLeft(layout), pairs.bound(layout, placement.crates[0]));
        if (proofs.length > 0 || bound > steps) expect.fail(`${proofs} ${bound} for ${steps} steps:\n${game}`);
      }
    }
    if (!pulls) expect([...caught].sort()).toEqual(["deadlocks", "learner", "matching", "patterns"]);
  });

  test("the search finds the fewest steps, or proves that there is no solution", () => {
    for (const { game, steps } of starts) {
      const { status, length, shortest } = searchInTurns(search(game, { maxMemory: 100 }), Infinity);
      const expected = steps === Infinity ? ["unsolvable", 0, false] : ["solved", steps, true];
      expect([status, length, shortest], String(game)).toEqual(expected);
    }
    expect(starts.length).toBeGreaterThan(50);
  });

  test("so does a search from both ends", () => {
    for (const { game, steps } of starts) {
      const { meter, deadlocks, problem, start } = rulesFor(game.board, pulls);
      if (deadlocks.isDead(start)) continue;
      const fewest = new FewestSteps(problem, start, 1000, meter, 1);
      const found = [...fewest.improve()].filter(Boolean);
      const replay = game.clone();
      for (const move of finished(new Route(problem, start, meter).ofShifts(found.at(-1) ?? [])).moves)
        replay.play(move);
      const outcome = [replay.isSolved ? replay.counts.steps - game.counts.steps : Infinity, fewest.lowerBound];
      expect(outcome, String(game)).toEqual([steps, Math.min(steps, 1000)]);
    }
  });

  /** For each start that can be solved, a solution that first wanders about among the positions that can be. */
  const wandering = levels.flatMap(({ positions }, seed) => {
    const stepsLeft = new Map(positions.map(({ game, steps }) => [game.key(), steps]));
    const [{ game: start, steps: fewest }] = positions;
    const game = start.clone();
    const moves = [];
    const after = (move) => {
      const copy = game.clone();
      copy.play(move);
      return stepsLeft.get(copy.key());
    };
    for (let left = fewest; left > 0 && left < Infinity; left = stepsLeft.get(game.key())) {
      const ways = game.legalMoves().filter((move) => after(move) < (moves.length < 150 ? Infinity : left));
      moves.push(game.play(ways[(scramble(1000 * seed + moves.length) >>> 8) % ways.length]));
    }
    return moves.length > 0 ? [{ start, moves, fewest }] : [];
  });
  const stepsOf = (start, moves) => {
    const game = start.clone();
    for (const move of moves) game.play(move);
    return game.isSolved ? game.counts.steps : Infinity;
  };

  test("a shortened log solves and is never longer, and is called shortest only if it is, wherever it is stopped", () => {
    for (const { start, moves, fewest } of wandering) {
      const findings = [0.002, 0.02, 100].flatMap((maxMemory) =>
        [1, Infinity].map((turns) => searchInTurns(search(start, { maxMemory }, moves), turns)),
      );
      for (const { moves: found, length, shortest, lowerBound } of findings) {
        const claims = [
          stepsOf(start, found),
          length <= moves.length,
          lowerBound <= fewest,
          !shortest || length === fewest,
        ];
        expect(claims, String(start)).toEqual([length, true, true, true]);
      }
      expect(findings.at(-1)).toMatchObject({ length: fewest, shortest: true });
    }
    expect(wandering.filter(({ moves, fewest }) => moves.length > 3 * fewest).length).toBeGreaterThan(20);
  });

  test.each([4, 1000])(
    "the shortener alone, in stretches of %i shifts, gives only solutions that are shorter",
    (stretch) => {
      let shortest = 0;
      for (const { start: game, moves, fewest } of wandering.slice(0, 40)) {
        const { meter, problem, start } = rulesFor(game.board, pulls);
        const given = shiftsAmong(problem.maze, start.player, moves);
        const found = [...new Shortener(problem, start, meter, stretch).improve(given)].filter(Boolean);
        const route = new Route(problem, start, meter);
        const lengths = [given, ...found].map((shifts) => stepsOf(game, finished(route.ofShifts(shifts)).moves));
        expect(
          lengths.every((length, at) => length < (lengths[at - 1] ?? moves.length + 1)),
          `${lengths}\n${game}`,
        ).toBe(true);
        if (lengths.at(-1) === fewest) shortest++;
      }
      expect(shortest).toBeGreaterThan(20);
    },
  );

  test("each explorer decides rightly when it is the only one that moves", () => {
    for (const { game, steps } of starts) {
      const { meter, deadlocks, problem, start } = rulesFor(game.board, pulls);
      if (deadlocks.isDead(start)) continue;
      // The first dozen have every choice between them.
      for (const index of portfolio(problem, start, meter).slice(0, 12).keys()) {
        const entrants = portfolio(problem, start, meter);
        // One that goes backwards needs another's start to arrive at.
        const step = () => {
          meter.work += TURN;
          return NO_NODE;
        };
        const idle = {
          ...entrants[0],
          share: 0,
          *setUp() {
            return { tree: (yield* entrants[0].setUp()).tree, step };
          },
        };
        const path = finished(anySolution(problem, start, meter, [idle, entrants[index]]));
        const replay = game.clone();
        for (const move of path ? finished(new Route(problem, start, meter).ofMacroMoves(path)).moves : [])
          replay.play(move);
        expect([path !== undefined, replay.isSolved], `${index}\n${game}`).toEqual(Array(2).fill(steps < Infinity));
      }
    }
  });
});

test("the static deadlocks are right about the levels that they call dead from the start", () => {
  const property = fc.property(smallLevels({ side: 5, crates: 2 }), fc.boolean(), (board, pulls) => {
    const { deadlocks, start } = rulesFor(board, pulls);
    const positions = deadlocks.isDead(start) && allPositions(new Game(board, { pulls }), 1000);
    return !positions || [...positions.values()][0].steps === Infinity;
  });
  fc.assert(property, { numRuns: 4 * fc.readConfigureGlobal().numRuns });
});

test("a crate that cannot turn in a corridor has no target round the corner", () => {
  // The crate can be pushed to the crossing, but the player never gets above it to push it down.
  const board = boardOf(lines("#######/#### ##/#@$   #/#### ##/####.##/#######"));
  const { start, rules } = rulesFor(board, false);
  expect([rules.deadlocks(start), rules.matching(start)]).toEqual([false, true]);
});

test("the areas and obstruction that a macro move is said to leave are those that are counted afterwards", () => {
  fc.assert(
    fc.property(smallLevels({ side: 9, crates: 6 }), (board) => {
      const { problem, start, layout } = rulesFor(board, true);
      const macros = new MacroMoves(layout, problem);
      const counted = () => [areasOf(layout).length, obstructionOf(layout)];
      for (const [index, from] of start.crates.entries()) {
        layout.place(start).walk();
        const side = macros.sideToShift(from);
        if (side < 0) continue;
        const [areas, obstruction] = counted();
        expect(macros.components.survey()).toBe(areas);
        layout.lift(index);
        macros.list(from, side);
        const said = Array.from(macros.stops.subarray(0, macros.count), (stop) => [
          areas - macros.components.around(from) + macros.components.around(stop >> 2),
          obstruction - obstructionAt(layout, from) + obstructionAt(layout, stop >> 2),
        ]);
        layout.drop(index, from);
        expect(said.map((_, at) => layout.take(index, macros.stops[at]) ?? counted())).toEqual(said);
      }
    }),
  );
});

const DATA = optionalData("sokoban", "the positions along public solutions");

test.skipIf(!DATA)("no position along a public solution is called dead", { tags: "slow" }, () => {
  const open = (name) => new Source(name, readFileSync(join(DATA, name), "utf8"));
  let positions = 0;
  const watch = () => {
    const log = { parts: undefined };
    return ({ game, move }) => {
      log.parts ??= rulesFor(game.board.clone(), false);
      const { parts } = log;
      if (move && move.kind !== "push") return;
      const placement = parts.problem.maze.placementOf(game.board);
      const proof = Object.keys(parts.rules).find((name) => parts.rules[name](placement));
      if (proof) expect.fail(`${proof} calls this dead:\n${game}`);
      positions++;
    };
  };
  const results = [
    ...["ExtremelyEasy.sok", "IllustrativeLevels.sok"].flatMap((name) => referee.judge(open(name), { watch })),
    ...readdirSync(join(DATA, "microban-solved"))
      .filter((name) => name.endsWith(".sol"))
      .flatMap((name) => {
        const board = referee.readBoard(open(join("microban-solved", name.replace(".sol", ".sok"))));
        return referee.judge(open(join("microban-solved", name)), { board, watch });
      }),
  ];
  expect(results.filter(({ verdict }) => verdict === "solved")).toHaveLength(12 + 91 + 155);
  expect(positions).toBeGreaterThan(5000);
});
