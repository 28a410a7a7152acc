import type { PlayerCommand, UI, View } from "../../shared/engine/play/UI.js";
import { CommandQueue, headline } from "../../shared/engine/play/UI.js";
import { printable } from "../../shared/engine/text/printable.js";
import { plural } from "../../shared/engine/text/words.js";
import { aimOf, DIRECTIONS, robotNamed } from "../Board.js";
import type { Game, Move } from "../Game.js";
import { HELP, typedCommands } from "./ConsoleUI.js";
import { hintedRobot } from "./coach.js";
import { type Room, screenBoard } from "./screenBoard.js";

/** A terminal that can be drawn on. */
interface Screen {
  room(): Room;
  /** Replaces what is shown, and leaves the cursor after the last line. */
  draw(lines: readonly string[]): void;
}

/** A key, as Node's readline names it. */
export interface Key {
  readonly name?: string;
  readonly sequence?: string;
  readonly ctrl?: boolean;
}

const KEYS = "Letter or Tab: robot   Arrows: slide   Backspace: undo   ?: hint   Ctrl-C: quit";
const MESSAGE_LINES = 2;
/** Below the board: the count, the message, the keys and the prompt. */
const FOOTER_LINES = MESSAGE_LINES + 3;

/** Plays on a whole terminal, by keys or by typed lines. It ends with a win, or when the player leaves. */
export class ScreenUI implements UI<Game, Move> {
  readonly mayUndoRevert = true;
  readonly #screen: Screen;
  readonly #queue = new CommandQueue<Move>();
  #view: View<Game, Move>;
  #selected: string;
  #typed = "";
  /** The reply to the last line that was typed, if that line had no command. */
  #reply: string | undefined;

  constructor(screen: Screen, game: Game) {
    this.#screen = screen;
    this.#view = { game, moves: [], reverted: [], changed: true };
    this.#selected = game.robots[0]?.name ?? "";
  }

  get interest(): AbortSignal {
    return this.#queue.interest;
  }

  /** What to leave on the terminal once the game is over. */
  get finalLines(): string[] {
    const { game, moves, ending } = this.#view;
    const words = ending ? headline(this.#view).text : `${plural(moves.length, "move")}, and no win.`;
    return [...this.#board(game), words];
  }

  async *commands(): AsyncIterable<PlayerCommand<Move>> {
    for await (const command of this.#queue.commands()) {
      yield command;
      if (this.#view.game.isSolved) return;
    }
  }

  show(view: View<Game, Move>): void {
    this.#view = view;
    // What was typed after it counted on that move.
    if (view.refusal) this.#queue.clear();
    if (view.before) this.#selected = view.moves.at(-1)?.robot ?? this.#selected;
    this.#selected = hintedRobot(view)?.name ?? this.#selected;
    this.redraw();
  }

  /** Takes a key. */
  press({ name, sequence = "", ctrl }: Key): void {
    const { robots } = this.#view.game;
    const direction = DIRECTIONS.find((way) => way === name);
    this.#reply = undefined;
    if (ctrl && (name === "c" || name === "d")) this.leave();
    else if (ctrl || name === "escape") this.#typed = "";
    else if (direction) {
      [this.#selected, this.#typed] = [this.#robot, ""];
      this.#queue.send({ kind: "move", move: { robot: this.#selected, direction } });
    } else if (name === "tab") {
      const next = robots[(robots.findIndex((robot) => robot.name === this.#robot) + 1) % robots.length];
      [this.#selected, this.#typed] = [next?.name ?? "", ""];
    } else if (name === "return" || name === "enter") this.#submit();
    else if (name === "backspace" && this.#typed) this.#typed = this.#typed.slice(0, -1);
    else if (name === "backspace") this.#queue.send({ kind: "undo" });
    else if (sequence === "?" && !this.#typed) this.#queue.send({ kind: "hint" });
    else if (/^[ -~]$/.test(sequence)) this.#typed += sequence;
    this.redraw();
  }

  /** Ends the game, and any search. */
  leave(): void {
    this.#queue.send({ kind: "quit" });
  }

  /** Draws everything, in the room that there is now. */
  redraw(): void {
    const { game, moves } = this.#view;
    const { rows, columns } = this.#screen.room();
    const width = Math.max(4, columns - 1);
    const isHelp = this.#reply === HELP;
    const message = wrapped(isHelp ? "" : (this.#reply ?? printable(headline(this.#view).text)), width);
    const lines = [
      ...(isHelp ? HELP.split("\n").flatMap((line) => wrapped(line, width)) : this.#board(game)),
      `${plural(moves.length, "move")}. To win, ${aimOf(game.board)}.`.slice(0, width),
      ...Array.from({ length: MESSAGE_LINES }, (_, index) => message[index] ?? ""),
      KEYS.slice(0, width),
      `> ${this.#typed.slice(2 - width)}`,
    ];
    this.#screen.draw(lines.slice(-rows));
  }

  /** The robot that an arrow would move. Letters pick robots until what is typed turns out to be a command. */
  get #robot(): string {
    const picked = [...this.#typed].map((letter) => robotNamed(this.#view.game.robots, letter));
    return (picked.every(Boolean) && picked.at(-1)?.name) || this.#selected;
  }

  #board(game: Game): string[] {
    const room = this.#screen.room();
    return screenBoard(game, this.#robot, { ...room, rows: room.rows - FOOTER_LINES });
  }

  #submit(): void {
    const [line, robot] = [this.#typed.trim(), robotNamed(this.#view.game.robots, this.#typed.trim())];
    this.#typed = "";
    if (robot) this.#selected = robot.name;
    else if (line) {
      const commands = typedCommands(line);
      if (typeof commands === "string") this.#reply = commands;
      else for (const command of commands) this.#queue.send(command);
    }
  }
}

/** Breaks a line at spaces. */
function wrapped(text: string, width: number): string[] {
  return (text.match(new RegExp(`.{1,${width}}(?: |$)|.{${width}}`, "g")) ?? []).map((line) => line.trimEnd());
}
