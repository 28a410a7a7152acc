import { emitKeypressEvents } from "node:readline";
import { onStopSignal, paintFor, stdout } from "../../shared/cli/terminal.js";
import { PLAIN } from "../../shared/reports/Paint.js";
import type { Game } from "../Game.js";
import { type Key, ScreenUI } from "../ui/ScreenUI.js";

const CODES = {
  /** To the terminal's spare screen and back, so that what it showed before is kept. */
  enter: "\x1b[?1049h",
  leave: "\x1b[?1049l",
  home: "\x1b[H",
  clearLine: "\x1b[K",
  clearBelow: "\x1b[J",
};

/** Takes over the terminal for a game. `close` gives it back, with the last position printed. */
export function openScreen(game: Game): { ui: ScreenUI; close(): void } {
  const { stdin } = process;
  const hasColour = paintFor(stdout) !== PLAIN;
  const ui = new ScreenUI(
    {
      room: () => ({ rows: process.stdout.rows || 24, columns: process.stdout.columns || 80, hasColour }),
      draw: (lines) => stdout.write(CODES.home + lines.join(`${CODES.clearLine}\r\n`) + CODES.clearBelow),
    },
    game,
  );
  const redraw = () => ui.redraw();
  const leave = () => ui.leave();
  emitKeypressEvents(stdin);
  stdin.setRawMode(true);
  stdin.on("keypress", (_, key: Key) => ui.press(key));
  stdin.on("end", leave).on("error", leave);
  // A terminal that has hung up refuses every write, and the game is still to be saved.
  process.stdout.on("resize", redraw).on("error", leave);
  onStopSignal(leave);
  stdout.write(CODES.enter);

  const close = () => {
    process.stdout.off("resize", redraw);
    stdin.setRawMode(false).destroy();
    stdout.write(`${CODES.leave}${ui.finalLines.join("\n")}\n`);
  };
  return { ui, close };
}
