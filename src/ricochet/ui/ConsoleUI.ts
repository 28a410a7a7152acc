import type { Command, UI, View } from "../../shared/play/UI.js";
import { printable } from "../../shared/reports/printable.js";
import { plural, quoted } from "../../shared/text/words.js";
import type { Game, Move } from "../Game.js";
import { MOVE_HELP, parseEntry, splitEntries } from "../io/moveLog.js";
import { drawGame } from "../io/picture.js";
import { aimOf } from "../referee/referee.js";

/** A console: lines in, text out. */
export interface Console {
  readonly lines: AsyncIterable<string>;
  /** Aborts when the player leaves. */
  readonly closed: AbortSignal;
  print(text: string): void;
  prompt(): void;
}

const HELP = `A robot slides until a wall or another robot stops it. You win when one stops on its goal, *.
  A right   slide robot A; up, down, left, right or a compass point, or just AR
  undo      take back the last move
  revert    start again
  hint      how many moves are left; ask again for the next one
  quit      leave`;

/** Plays by typed lines. It ends with its input, or with a win. */
export class ConsoleUI implements UI<Game, Move> {
  readonly #console: Console;
  #isStarted = false;
  #isWon = false;
  #wasRefused = false;

  constructor(console: Console) {
    this.#console = console;
  }

  get interest(): AbortSignal {
    return this.#console.closed;
  }

  async *commands(): AsyncIterable<Command<Move>> {
    this.#console.prompt();
    for await (const line of this.#console.lines) {
      for (const command of this.#parse(line)) {
        const waiting =
          command.kind === "hint" ? setTimeout(() => this.#console.print("Thinking..."), 2000) : undefined;
        yield command;
        clearTimeout(waiting);
        if (this.#isWon) return;
        // The rest of the line counted on that move.
        if (this.#wasRefused) break;
      }
      if (this.interest.aborted) return;
      this.#console.prompt();
    }
  }

  show({ game, moves, changed, message, refusal }: View<Game, Move>): void {
    const { print } = this.#console;
    this.#isWon = game.isSolved;
    this.#wasRefused = refusal !== undefined;
    if (changed) print(drawGame(game));
    if (!this.#isStarted)
      print(`To win, ${aimOf(game.board)}. Type a move such as "${game.robots[0]?.name} right", or help.`);
    else if (changed && !game.isSolved) print(`${plural(moves.length, "move")} so far.`);
    if (refusal) print(printable(`${refusal.message}; ${refusal.help}`));
    if (message) print(message);
    this.#isStarted = true;
  }

  /** The commands on a line. If any part is wrong, there are none, and the player is told why. */
  #parse(line: string): Command<Move>[] {
    const commands: Command<Move>[] = [];
    let reply: string | undefined;
    splitEntries(line, (written) => {
      const command = /^hint$/i.test(written) ? ({ kind: "hint" } as const) : parseEntry(written);
      if (command) commands.push(command);
      else
        reply = /^(help|\?)$/i.test(written)
          ? HELP
          : printable(`${quoted(written)} is not a command; ${MOVE_HELP}, or type help`);
      return command !== undefined;
    });
    if (commands.length === 0 && !line.trimStart().startsWith("#"))
      reply ??= `${MOVE_HELP}; type help for the other commands`;
    if (reply === undefined) return commands;
    this.#console.print(reply);
    return [];
  }
}
