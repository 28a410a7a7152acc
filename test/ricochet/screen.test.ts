import { spawn } from "node:child_process";
import { once } from "node:events";
import { setImmediate as settle } from "node:timers/promises";
import { stripVTControlCharacters as plain } from "node:util";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { COACH } from "../../src/ricochet/ui/coach.js";
import { ScreenUI } from "../../src/ricochet/ui/ScreenUI.js";
import { screenBoard } from "../../src/ricochet/ui/screenBoard.js";
import { play } from "../../src/shared/engine/play/play.js";
import { optionalProgram, ROOT, workspace } from "../support/cli.js";
import { anyLayout, boardFile, EXAMPLE, gameOn } from "../support/ricochet.js";

/** A game on a screen. `press` takes the names of keys, and text to type in an array, and gives what is then shown. */
function screen(board, rows = 24, columns = 80) {
  const game = gameOn(board);
  let shown = [];
  const draw = (lines) => {
    shown = lines.map(plain);
  };
  const ui = new ScreenUI({ room: () => ({ rows, columns, hasColour: true }), draw }, game);
  const over = play(game, ui, COACH, { hasHints: true });
  return {
    async press(...keys) {
      for (const key of keys) {
        if (typeof key === "string") ui.press({ name: key });
        else for (const sequence of key[0]) ui.press({ sequence });
        await settle();
      }
      return shown.join("\n");
    },
    async moves() {
      ui.press({ name: "c", ctrl: true });
      return (await over).map(({ robot, direction }) => robot + direction[0]).join(" ");
    },
  };
}

describe("on a terminal", () => {
  test("a 16 by 16 board fits 80 by 24 whole, with its axes", async () => {
    const lines = (await screen("16 16/-1 -1/A 0 0/B 15 15/* 7 7 B").press()).split("\n");
    expect([lines.length <= 24, lines[0].trim().split(/ +/).join(), lines[2], lines[9], lines[17]]).toEqual([
      true,
      Array.from({ length: 16 }, (_, column) => column).join(),
      expect.stringMatching(/^ {2}0\|\[A\] /),
      expect.stringMatching(/^ {2}7\|( \. {2}){7} \*B /),
      expect.stringMatching(/^ 15\|_{61}B_\|$/),
    ]);
  });

  test("any board fits any screen, and the selected robot is in sight", () =>
    fc.assert(
      fc.asyncProperty(
        anyLayout({ side: 30, robots: 3 }),
        fc.integer({ min: 8, max: 50 }),
        fc.integer({ min: 12, max: 130 }),
        async (layout, rows, columns) => {
          const shown = await screen(boardFile(layout), rows, columns).press("down");
          const lines = shown.split("\n");
          expect([lines.length <= rows, lines.filter(({ length }) => length >= columns), shown]).toEqual([
            true,
            [],
            expect.stringContaining("[A]"),
          ]);
        },
      ),
      { numRuns: 30 },
    ));

  test("both drawings show each wall, and no other", () => {
    fc.assert(
      fc.property(anyLayout({ side: 6, robots: 2 }), fc.boolean(), (layout, isRoomy) => {
        const game = gameOn(boardFile(layout));
        const { board } = game;
        const room = { rows: (isRoomy ? 2 : 1) * board.rows + 2, columns: 80, hasColour: false };
        // The selected robot's brackets are underlined by the terminal.
        const lines = screenBoard(game, "A", room).map((line) => plain(line.replace(/4m\[A\]/, "m_A_")));
        for (let row = 0; row < board.rows; row++) {
          for (let column = 0; column < board.columns; column++) {
            const [y, x] = [2 + (isRoomy ? 2 : 1) * row, 4 + 4 * column];
            expect([lines[y][x + 3] === "|", isRoomy ? lines[y + 1][x] === "-" : lines[y][x] === "_"]).toEqual([
              board.hasWall({ row, column }, "right"),
              board.hasWall({ row, column }, "down"),
            ]);
          }
        }
      }),
      { numRuns: 40 },
    );
  });

  test("a letter or Tab picks a robot, an arrow slides it, and Backspace undoes", async () => {
    const { press, moves } = screen(EXAMPLE);
    expect(await press("down", "backspace", "right", ["b"])).toContain("[B]");
    await press("up", "tab", "tab", "down");
    expect(await moves()).toBe("Ar Bu Cd");
  });

  test("typed commands work too, and those after a refused one are dropped", async () => {
    const { press, moves } = screen(EXAMPLE);
    expect(await press(["A right, A right, B up"], "return")).toMatch(/1 move\..*\nRobot A at \(0,4\) cannot go right/);
    expect(await press(["revertt"], "backspace", "return")).toContain("0 moves.");
    expect(await press(["jump"], "return")).toContain('"jump" is not a command');
    expect(await press(["help"], "return")).toContain("take back the last move");
    await press(["undo"], "return", ["?"]);
    await expect.poll(press).toContain("You can win in 2 more moves");
    expect(await moves()).toBe("Ar");
  });

  const script = process.platform === "linux" && optionalProgram("script", "play on a real terminal");
  test.skipIf(!script)("the command takes arrow keys, and gives the terminal back with the win on it", async () => {
    const { folder, read } = workspace();
    const command = `"${process.execPath}" "${ROOT}/bin/ricochet" play --record log.txt`;
    const child = spawn(script, ["-qec", command, "/dev/null"], {
      cwd: folder,
      env: { ...process.env, TERM: "xterm" },
    });
    let output = "";
    child.stdout.on("data", (text) => {
      if (!output.includes("Ctrl-C") && (output + text).includes("Ctrl-C")) child.stdin.write("\x1b[Cb\x1b[Ac\x1b[C");
      output += text;
    });
    expect([await once(child, "close"), read("log.txt"), plain(output.split("\x1b[?1049l")[1])]).toEqual([
      [0, null],
      "A right\nB up\nC right\n",
      expect.stringMatching(/\[C\][\s\S]*You won in 3 moves/),
    ]);
  });
});
