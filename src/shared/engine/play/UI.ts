import type { Diagnostic, Square } from "../GameError.js";

/** What a player can ask for. */
export type PlayerCommand<M> =
  | { readonly kind: "move"; readonly move: M }
  | { readonly kind: "undo" }
  | { readonly kind: "revert" }
  | { readonly kind: "hint" }
  | { readonly kind: "quit" }
  /** Takes up games that were played elsewhere: those that were reverted, and last the one in progress. */
  | { readonly kind: "resume"; readonly games: readonly (readonly M[])[] };

/** Something to tell the player, and the squares that it is about. */
export interface Remark {
  readonly text: string;
  readonly squares?: readonly Square[];
  /** In a lost game, how many moves to keep. To ask for a hint again goes back there. */
  readonly backTo?: number;
}

/** What a UI is to show. It is data, and holds only until the next command. */
export interface View<G, M> {
  readonly game: G;
  /** The game before the last command, if that was a move. */
  readonly before?: G;
  /** The moves that count. */
  readonly moves: readonly M[];
  /** The moves of each game that a revert or a way back ended and undo can bring back, the latest last. */
  readonly reverted: readonly (readonly M[])[];
  /** Whether the position is new. If not, only what is said of it is. */
  readonly changed: boolean;
  /** Whether it was played earlier or elsewhere, and has only been taken up. */
  readonly isResumed?: boolean;
  /** That the game is won, or can no longer be. */
  readonly ending?: Remark;
  readonly remark?: Remark;
  /** Whether a search for a hint is under way. */
  readonly isThinking?: boolean;
  /** Why the last command was not carried out. */
  readonly refusal?: Diagnostic;
}

/** A player's side of a game: a stream of commands, and a place to show what came of them. */
export interface UI<G, M> {
  /** The game goes on until this ends, or gives `quit`. */
  commands(): AsyncIterable<PlayerCommand<M>> | Iterable<PlayerCommand<M>>;
  /** Is called at the start, and after each command. */
  show(view: View<G, M>): void;
  /** May abort when the player no longer wants the answer to the last command, which stops a search for it. */
  readonly interest?: AbortSignal | undefined;
  /** Whether undo takes a revert back. By default it does not, as in a log. */
  readonly mayUndoRevert?: boolean;
}

/** The one message of a UI that has a fixed place for it, and what kind of news it is. */
export function headline({ game, ending, remark, isThinking, refusal }: View<{ isSolved: boolean }, unknown>): {
  text: string;
  tone: "good" | "bad" | "plain";
} {
  // That a game is lost matters more than a bump into a wall.
  if (refusal && !ending)
    return { text: `${refusal.message.charAt(0).toUpperCase()}${refusal.message.slice(1)}.`, tone: "bad" };
  if (isThinking) return { text: "Thinking…", tone: "plain" };
  const text = [ending, remark].flatMap((part) => part?.text ?? []).join(" ");
  return { text, tone: game.isSolved ? "good" : ending ? "bad" : "plain" };
}

/** The commands of a player who does not wait for answers, as keys and taps do not. No search holds up a move. */
export class CommandQueue<M> {
  #waiting: PlayerCommand<M>[] = [];
  #current: PlayerCommand<M> | undefined;
  #interest = new AbortController();
  #wake = () => {};

  /** Aborts when a command other than a hint comes after the one being answered. */
  get interest(): AbortSignal {
    return this.#interest.signal;
  }

  /**
   * Adds a command. A hint that is asked for while one is being sought is dropped, and any other command cancels it.
   */
  send(command: PlayerCommand<M>): void {
    if (command.kind !== "hint") {
      this.#interest.abort();
      this.#waiting = this.#waiting.filter(({ kind }) => kind !== "hint");
    } else if ((this.#waiting.at(-1) ?? this.#current)?.kind === "hint") return;
    this.#waiting.push(command);
    this.#wake();
  }

  /** Drops the commands that are still waiting, but for a wish to leave. */
  clear(): void {
    this.#waiting = this.#waiting.filter(({ kind }) => kind === "quit");
  }

  /** Never ends. */
  async *commands(): AsyncIterable<PlayerCommand<M>> {
    for (;;) {
      this.#current = this.#waiting.shift();
      this.#interest = new AbortController();
      if (this.#current) yield this.#current;
      else {
        await new Promise<void>((wake) => {
          this.#wake = wake;
        });
      }
    }
  }
}
