import type { PlayerCommand, UI, View } from "../../shared/engine/play/UI.js";
import { printable } from "../../shared/engine/text/printable.js";
import { plural, quoted } from "../../shared/engine/text/words.js";
import { aimOf } from "../Board.js";
import type { Game, Move } from "../Game.js";
import { MOVE_HELP, parseEntry, splitEntries } from "../io/moveLog.js";
import { drawGame } from "../io/picture.js";

/** A console: lines in, text out. */
export interface LineConsole {
  /** What the player types, such as a `readline` interface. */
  readonly lines: AsyncIterable<string> | Iterable<string>;
  /** May abort when the player leaves. */
  readonly closed?: AbortSignal;
  /** Shows some lines, which have no final newline. */
  print(text: string): void;
  /** Is called whenever a line is awaited. */
  prompt?(): void;
}

/** Plays by lines of text, and prints the board after each move. It ends with its input, or with a win. */
export class ConsoleUI implements UI<Game, Move> {
  readonly #console: LineConsole;
  #isStarted = false;
  #isWon = false;
  #wasRefused = false;

  /** Needs a console of its own, and serves for one game. */
  constructor(console: LineConsole) {
    this.#console = console;
  }

  /** The console's `closed`. */
  get interest(): AbortSignal | undefined {
    return this.#console.closed;
  }

  /** Gives the commands that are typed. It answers `help` and nonsense by itself. */
  async *commands(): AsyncIterable<PlayerCommand<Move>> {
    this.#console.prompt?.();
    for await (const line of this.#console.lines) {
      const commands = typedCommands(line);
      if (typeof commands === "string") this.#console.print(commands);
      for (const command of typeof commands === "string" ? [] : commands) {
        const waiting =
          command.kind === "hint" ? setTimeout(() => this.#console.print("Thinking..."), 2000) : undefined;
        yield command;
        clearTimeout(waiting);
        if (this.#isWon) return;
        // The rest of the line counted on that move.
        if (this.#wasRefused) break;
      }
      if (this.interest?.aborted) return;
      this.#console.prompt?.();
    }
  }

  /** Prints the board if it has changed, and whatever there is to say. */
  show({ game, moves, changed, ending, remark, refusal }: View<Game, Move>): void {
    const print = (text: string) => this.#console.print(text);
    this.#isWon = game.isSolved;
    this.#wasRefused = refusal !== undefined;
    if (changed) print(drawGame(game));
    if (!this.#isStarted)
      print(`To win, ${aimOf(game.board)}. Type a move such as "${game.robots[0]?.name} right", or help.`);
    else if (changed && !game.isSolved) print(`${plural(moves.length, "move")} so far.`);
    if (refusal) print(printable(`${refusal.message}; ${refusal.help}`));
    if (changed && ending) print(ending.text);
    if (remark) print(remark.text);
    this.#isStarted = true;
  }
}

/** The reply to `help`. */
export const HELP = `A robot slides until a wall or another robot stops it. You win when one stops on its goal, *.
  A right   slide robot A; up, down, left, right or a compass point, or just AR
  undo      take back the last move
  revert    start again
  hint      how many moves are left; ask again for the next one
  quit      leave`;

/** The commands on a typed line. If any part is wrong, or asks for help, it gives what to reply instead. */
export function typedCommands(line: string): PlayerCommand<Move>[] | string {
  const commands: PlayerCommand<Move>[] = [];
  let reply: string | undefined;
  splitEntries(line, (written) => {
    const command = /^hint$/i.test(written) ? ({ kind: "hint" } as const) : parseEntry(written);
    if (command) commands.push(command);
    else if (/^(help|\?)$/i.test(written)) reply = HELP;
    else reply = printable(`${quoted(written)} is not a command; ${MOVE_HELP}, or type help`);
    return command !== undefined;
  });
  const isBlank = commands.length === 0 && !line.trimStart().startsWith("#");
  return reply ?? (isBlank ? `${MOVE_HELP}; type help for the other commands` : commands);
}
