import { spawn } from "node:child_process";
import { once } from "node:events";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { ConsoleUI } from "../../src/ricochet/ui/ConsoleUI.js";
import { COACH } from "../../src/ricochet/ui/coach.js";
import { play } from "../../src/shared/engine/play/play.js";
import { gaveUp } from "../../src/shared/engine/Solver.js";
import { ROOT, workspace } from "../support/cli.js";
import { EXAMPLE, gameOn } from "../support/ricochet.js";

/** Two moves win, and only A right and then A down do. */
const CORNER = "2 3/0 0 B/-1 -1/A 0 0/* 1 2";

/** Plays typed lines, and gives the moves that count and all that was said after the opening, less the boards. */
async function script(board, lines, coach = COACH) {
  const said = [];
  const terminal = { lines, closed: new AbortController().signal, print: (text) => said.push(text), prompt() {} };
  const moves = await play(gameOn(board), new ConsoleUI(terminal), coach, { hasHints: true });
  return {
    moves: moves.map(({ robot, direction }) => robot + direction[0]).join(" "),
    said: said.slice(2).filter((text) => !text.startsWith(".")),
    boards: said.filter((text) => text.startsWith(".")).length,
  };
}

describe("a console game", () => {
  test("counts neither undone moves nor those before a revert, and ends with the win", async () => {
    expect(await script(CORNER, ["a right", "revert", "AR, AL", "undo", "A south", "A up"])).toEqual({
      moves: "Ar Ad",
      said: [
        "1 move so far.",
        "0 moves so far.",
        "1 move so far.",
        "2 moves so far.",
        "1 move so far.",
        "You won in 2 moves.",
        "The fewest possible is 2: well played.",
      ],
      boards: 7,
    });
    expect((await script(CORNER, ["AR, AL, AR, AD"])).said.slice(-2)).toEqual([
      "You won in 4 moves.",
      "The fewest possible is 2.",
    ]);
  });

  test.each(["", "A sideways", "A up", "Z up", "undo", "AR, what", "A up, AR", "\x1b[2J"])(
    "%j gets one line, and changes nothing",
    async (line) => {
      expect(await script(CORNER, [line])).toEqual({
        moves: "",
        said: [expect.stringMatching(/^[ -~]{20,}$/)],
        boards: 1,
      });
    },
  );

  test("hints grow gently, and start over after a move", async () => {
    const { said } = await script(CORNER, ["hint", "HINT", "hint", "AR", "hint", "hint"]);
    expect(said.map((line) => line.split(".")[0])).toEqual([
      "You can win in 2 more moves",
      "Try A right",
      "Try A right",
      "1 move so far",
      "You can win in 1 more move",
      "Try A down",
    ]);
  });

  test("a hint admits what the solver could not do", async () => {
    expect((await script("3 3/-1 -1/A 0 0/* 1 1", ["hint"])).said).toEqual([
      expect.stringMatching(/^No win is possible from here/),
    ]);
    const beaten = { ...COACH, search: () => ({ next: () => ({ done: true, value: gaveUp(7) }) }) };
    expect((await script(CORNER, ["hint", "AR, AD"], beaten)).said).toEqual([
      expect.stringContaining("at least 7 more moves"),
      "1 move so far.",
      "You won in 2 moves.",
    ]);
  });

  test("help lists the commands, and quit leaves", async () => {
    expect(await script(CORNER, ["help", "# a comment", "quit", "AR"])).toMatchObject({
      moves: "",
      said: [expect.stringMatching(/undo[\s\S]*revert[\s\S]*hint[\s\S]*quit/)],
    });
  });

  test("nothing typed can crash it", () => {
    const line = fc.oneof(
      fc.string({ unit: "binary" }),
      fc.constantFrom("undo", "revert", "hint", "AR", "BU", "CR", "AD", "constructor", "__proto__"),
    );
    return fc.assert(
      fc.asyncProperty(
        fc.array(line),
        async (lines) => void expect((await script(EXAMPLE, lines)).boards).toBeGreaterThan(0),
      ),
    );
  });
});

describe("the commands", () => {
  test("play takes piped input on the assignment's board, and records a log that replay accepts", () => {
    const { ricochet, read } = workspace({ "board.txt": EXAMPLE });
    expect(
      ricochet("play --record log.txt", { input: "AD\r\nundo\r\nA right\r\nhint\r\nB up\r\nC right" }),
    ).toMatchObject({ status: 0, stdout: expect.stringContaining("You won in 3 moves") });
    expect(read("log.txt")).toBe("A right\nB up\nC right\n");
    expect(ricochet("replay board.txt log.txt")).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/^\.-[\s\S]*\| {6}C B\|[\s\S]*-\.\n$/),
      stderr: "solved: log.txt on board.txt: 3 moves\n",
    });
    ricochet("play board.txt --record log.txt", { input: "" });
    expect(ricochet("replay board.txt log.txt").stderr).toMatch(/^unfinished/);
  });

  test("an interrupt leaves cleanly, and keeps the record", async () => {
    const { folder, read } = workspace();
    const child = spawn(process.execPath, [`${ROOT}/bin/ricochet`, "play", "--record", "log.txt"], { cwd: folder });
    child.stdout.on("data", (text) => String(text).includes("so far") && child.kill("SIGINT"));
    child.stdin.write("AR\n");
    expect(await once(child, "close")).toEqual([0, null]);
    expect(read("log.txt")).toBe("A right\n");
  });

  test.each([
    ["", "COMMAND is missing"],
    ["board.txt", '"board.txt" is not a command'],
    ["replay board.txt", "MOVES is missing"],
    ["play none.txt", "cannot read none.txt"],
    ["play --record no/log.txt", "cannot write"],
    ["play board.txt --record board.txt", "will not be overwritten"],
    ["replay log.txt log.txt", "bad-board"],
  ])("%j exits 2", (args, message) => {
    expect(workspace({ "board.txt": EXAMPLE, "log.txt": "AR" }).ricochet(args, { input: "" })).toMatchObject({
      status: 2,
      stdout: "",
      stderr: expect.stringContaining(message),
    });
  });

  test("replay passes over the board in a folder, and its warnings are not the log's", () => {
    const { ricochet } = workspace({ "board.txt": EXAMPLE.replace("$", ""), "a.txt": "AR,BU,CR", "b.txt": "A up" });
    expect(ricochet("replay board.txt . --strict --format json").json().results).toMatchObject([
      { verdict: "solved", counts: { moves: 3 }, warnings: [{ code: "missing-end" }] },
      { verdict: "illegal", error: { code: "no-movement", move: 1 } },
    ]);
  });
});
