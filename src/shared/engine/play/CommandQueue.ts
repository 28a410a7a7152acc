import type { PlayerCommand } from "./UI.js";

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
