import type { Square } from "../../core/Diagnostic.js";
import type { Command, UI, View } from "../../play/UI.js";
import { plural } from "../../text/words.js";
import { squareAt } from "../boardFrame.js";
import { button, type Child, html, icon, keyHelp } from "../dom.js";
import type { PlayPage } from "../PageData.js";
import type { Drawing } from "../PageGame.js";

/** A direction on the screen. */
export type Arrow = "up" | "down" | "left" | "right";

const ARROWS: Readonly<Record<string, Arrow>> = {
  ArrowUp: "up",
  ArrowLeft: "left",
  ArrowDown: "down",
  ArrowRight: "right",
};

/** The way from one square that comes closest to another. */
export function arrowToward(from: Square, to: Square): Arrow | undefined {
  const [down, right] = [to.row - from.row, to.column - from.column];
  if (Math.abs(down) === Math.abs(right)) return undefined;
  if (Math.abs(down) > Math.abs(right)) return down > 0 ? "down" : "up";
  return right > 0 ? "right" : "left";
}

/** The part of a browser UI that both games share: the queue of commands, the counter, the buttons and saving. */
export abstract class PageUI<G extends { readonly isSolved: boolean }, M> implements UI<G, M> {
  readonly #queue: Command<M>[] = [];
  readonly #counter = html("strong", { class: "counter" });
  readonly #message = html("p", { class: "message", role: "status" });
  #interest = new AbortController();
  #wake = () => {};
  #moves: readonly M[] = [];

  /** `game` is the position now. */
  constructor(
    protected game: G,
    protected readonly drawing: Drawing<G>,
    protected readonly page: PlayPage,
  ) {}

  /** The move that an arrow asks for, with or without Shift. */
  protected abstract moveFor(arrow: Arrow, isShifted: boolean): M;
  /** A click or a tap on the board. */
  protected abstract onSquare(square: Square, isShifted: boolean): void;
  /** The moves as a file that the checker accepts. */
  protected abstract log(moves: readonly M[]): string;

  get interest(): AbortSignal {
    return this.#interest.signal;
  }

  async *commands(): AsyncIterable<Command<M>> {
    for (;;) {
      const command = this.#queue.shift();
      if (!command) {
        await new Promise<void>((wake) => {
          this.#wake = wake;
        });
        continue;
      }
      this.#interest = new AbortController();
      if (command.kind === "hint" && !this.game.isSolved) this.#say("Thinking…", "");
      yield command;
    }
  }

  show({ game, moves, changed, message, refusal }: View<G, M>): void {
    this.game = game;
    this.#moves = moves;
    this.drawing.draw(game, refusal?.squares ?? []);
    this.#counter.textContent = plural(moves.length, "move");
    if (refusal) this.#say(`${refusal.message.charAt(0).toUpperCase()}${refusal.message.slice(1)}.`, "is-illegal");
    else if (!game.isSolved) this.#say(message ?? "", "");
    else this.#say(changed ? (message ?? "") : `${this.#message.textContent} ${message}`, "is-solved");
  }

  /** Sends a command to the game. A new one cancels a search that is under way, unless it only asks again. */
  protected send(command: Command<M>): void {
    if (command.kind !== "hint") this.#interest.abort();
    this.#queue.push(command);
    this.#wake();
  }

  /** Plays the move that an arrow asks for. */
  protected steer(arrow: Arrow | undefined, isShifted: boolean): void {
    if (arrow) this.send({ kind: "move", move: this.moveFor(arrow, isShifted) });
  }

  /** Lays the page out around the game's own controls, and starts listening. */
  protected mount(aim: string, controls: Child[], keys: [string, string][], hasHints: boolean): HTMLElement {
    const board = this.drawing.element;
    board.addEventListener("click", (event) => this.onSquare(squareAt(board, event), event.shiftKey));
    document.addEventListener("keydown", (event) => this.#onKey(event, hasHints));
    const pad = Object.values(ARROWS).map((arrow) =>
      button(icon(arrow), () => this.steer(arrow, false), { class: arrow, "aria-label": `Go ${arrow}` }),
    );
    const ask = (text: string, kind: "undo" | "revert" | "hint") => button(text, () => this.send({ kind }));
    return html(
      "div",
      { class: "split playing" },
      html("section", { class: "card stage" }, board, this.#message),
      html(
        "section",
        { class: "card panel" },
        this.#counter,
        html("p", { class: "muted" }, aim),
        controls,
        html("div", { class: "pad" }, pad),
        html(
          "div",
          { class: "controls" },
          ask("Undo", "undo"),
          ask("Revert", "revert"),
          hasHints && ask("Hint", "hint"),
        ),
        button("Save log", () => this.#save(), { class: "primary" }),
        keyHelp([...keys, ["Backspace", "undo"], ["Home", "revert"], ...(hasHints ? [["?", "hint"] as const] : [])]),
      ),
    );
  }

  #onKey(event: KeyboardEvent, hasHints: boolean): void {
    const { key, shiftKey, altKey } = event;
    const isControl = event.ctrlKey || event.metaKey;
    if (altKey || (isControl && key !== "z")) return;
    if (isControl || key === "Backspace") this.send({ kind: "undo" });
    else if (key === "Home") this.send({ kind: "revert" });
    else if (key === "?" && hasHints) this.send({ kind: "hint" });
    else if (ARROWS[key]) this.steer(ARROWS[key], shiftKey);
    else return;
    event.preventDefault();
  }

  #say(text: string, tone: string): void {
    this.#message.textContent = text;
    this.#message.className = `message ${tone}`;
  }

  #save(): void {
    const href = URL.createObjectURL(new Blob([this.log(this.#moves)], { type: "text/plain" }));
    html("a", { href, download: this.page.saveAs }).click();
  }
}
