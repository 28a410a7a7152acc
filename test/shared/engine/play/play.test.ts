import { setImmediate as settle } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { play } from "../../../../src/shared/engine/play/play.js";
import { CommandQueue, headline } from "../../../../src/shared/engine/play/UI.js";
import { gaveUp, solved } from "../../../../src/shared/engine/Solver.js";
import { Game, Parser } from "../../../../src/sokoban/index.js";
import { coachFor } from "../../../../src/sokoban/ui/coach.js";
import { boardOf, CORRIDOR } from "../../../support/sokoban.js";

const moveOf = (letter) => new Parser(letter.repeat(2)).moves()[0];
const COMMANDS = { "?": { kind: "hint" }, "<": { kind: "undo" }, "0": { kind: "revert" } };

/** A game of Sokoban. `keys` sends LURD letters, `?` for a hint, `<` for undo and `0` for revert, all at once. */
function game(board, options = {}, coaching = {}) {
  const start = new Game(boardOf(board), { pulls: false });
  const queue = new CommandQueue();
  const views = [];
  const ui = {
    mayUndoRevert: true,
    get interest() {
      return queue.interest;
    },
    commands: () => queue.commands(),
    show: (view) => views.push(view),
  };
  const over = play(start, ui, { ...coachFor(start, { pulls: false }), ...coaching }, { hasHints: true, ...options });
  return {
    /** Gives what is said once the game has had a turn. */
    async keys(keys) {
      for (const key of keys) queue.send(COMMANDS[key] ?? { kind: "move", move: moveOf(key) });
      await settle();
      return headline(views.at(-1)).text;
    },
    async quit() {
      queue.send({ kind: "quit" });
      return (await over).join(" ");
    },
  };
}

describe("a win", () => {
  test.each([
    [{ par: 3 }, "You won in 3 steps, which is par: well played."],
    [{ par: 2 }, "You won in 3 steps, 1 over the par of 2."],
    [{ par: 9, hasHints: false }, "You won in 3 steps, 6 under the par of 9."],
    [{}, "You won in 3 steps. The fewest possible is 3: well played."],
    [{ hasHints: false }, "You won in 3 steps."],
  ])("with %j says %j", async (options, words) => {
    const { keys } = game(CORRIDOR, options);
    await keys("rrr");
    await expect.poll(() => keys("")).toBe(words);
  });

  test("can be undone, but not moved on from", async () => {
    const { keys, quit } = game(CORRIDOR);
    await keys("rrrll<");
    expect(await quit()).toBe("W(E;1) P(E;1)");
  });
});

test("undo goes back through every revert, and then has nothing to undo", async () => {
  const { keys, quit } = game(CORRIDOR);
  expect(await keys("rr0r0")).toBe("Back at the start. Undo takes that back.");
  expect(await keys("<<<<<<")).toBe("There is no move to undo.");
  await keys("rl0r<<");
  expect(await quit()).toBe("W(E;1) W(W;1)");
});

describe("hints", () => {
  test("are not given where they are turned off, though a lost level is still named", async () => {
    const { keys } = game("######\n#@$ .#\n#  $.#\n#    #\n######", { hasHints: false });
    expect(await keys("?")).toBe("");
    expect(await keys("drrr")).toBe("The crate would run into the wall at (5,2).");
    expect(await keys("0ddrruu")).toMatch(/^The level can no longer be solved: the crates at \(2,3\) and \(3,3\) /);
  });

  test("a board that never had a solution says so at once", async () =>
    expect(await game("#####\n#$@.#\n#####").keys("")).toBe(
      "The level cannot be solved: the crate at (1,1) is in a corner.",
    ));

  test("take one search for a player who follows them, and admit a solution that may not be shortest", async () => {
    let searches = 0;
    const search = () => ({ next: () => ({ done: ++searches > 0, value: solved([..."rrr"].map(moveOf), 3, 1) }) });
    const { keys } = game(CORRIDOR, {}, { search });
    expect([await keys("?"), await keys("?"), await keys("r?"), searches]).toEqual([
      "You can win in 3 more steps, or perhaps fewer. Ask again to see how.",
      "Try to push the crate at (3,1) east.",
      "You can win in 2 more steps, or perhaps fewer. Ask again to see how.",
      1,
    ]);
  });

  test("that have given up on a position say so again at once", async () => {
    let searches = 0;
    const search = () => ({ next: () => ({ done: ++searches > 0, value: gaveUp(9) }) });
    const { keys } = game(CORRIDOR, {}, { search });
    const words = "No hint was found in time. A win takes at least 9 more steps.";
    expect([await keys("?"), await keys("?"), await keys("rl?"), searches]).toEqual([words, words, words, 1]);
  });

  test("asked for many times take one search, which a move ends", async () => {
    let searches = 0;
    function* search() {
      for (searches++; ; ) yield gaveUp(1);
    }
    const { keys, quit } = game(CORRIDOR, {}, { search });
    expect([await keys("???"), await keys("??")]).toEqual(["Thinking…", "Thinking…"]);
    await keys("r");
    expect([await quit(), searches]).toEqual(["W(E;1)", 1]);
  });
});
