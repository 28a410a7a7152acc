import type { Square } from "../../core/Diagnostic.js";
import type { ReplayCodec, Rules } from "../../core/Referee.js";
import type { Coach, Coachable } from "../../play/Coach.js";
import { CommandQueue } from "../../play/CommandQueue.js";
import { play } from "../../play/play.js";
import type { PlayerCommand, UI, View } from "../../play/UI.js";
import { headline } from "../../play/UI.js";
import { plural } from "../../text/words.js";
import { button, type Child, download, html, icon, keyHelp } from "../dom.js";
import type { PlayPage } from "../PageData.js";
import type { Drawing } from "../PageGame.js";
import { savedGames } from "./savedGames.js";
import "../shell.css";
import "../board.css";
import "./play.css";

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

/** What a game adds to the page. */
export interface Extras {
  /** What wins, shown while there is nothing else to say. */
  readonly aim: string;
  /** Which rules hold, in a game that has a choice. */
  readonly rules?: string;
  readonly controls: readonly Child[];
  readonly keys: readonly (readonly [key: string, does: string])[];
}

/** The part of a browser UI that both games share: the layout, the keys and buttons, and saving. */
export abstract class PageUI<G extends Coachable<G, M>, M> implements UI<G, M> {
  readonly mayUndoRevert = true;
  readonly #queue = new CommandQueue<M>();
  readonly #counter = html("strong", { class: "counter" });
  readonly #message = html("p", { class: "message", role: "status" });
  readonly #hint = button("Hint", () => this.send({ kind: "hint" }));
  readonly #saved: ReturnType<typeof savedGames<G, M>>;
  #moves: readonly M[] = [];
  #aim = "";

  /** `game` is the position now. */
  constructor(
    protected game: G,
    protected readonly drawing: Drawing<G>,
    protected readonly page: PlayPage,
    codec: ReplayCodec<G, M>,
  ) {
    this.#saved = savedGames(page.storageKey, game.clone(), codec);
  }

  protected abstract extras(): Extras;
  /** The move that an arrow asks for, with or without Shift. */
  protected abstract moveFor(arrow: Arrow, isShifted: boolean): M;
  /** A click or a tap on the board. */
  protected abstract onSquare(square: Square, isShifted: boolean): void;
  /** A key that means nothing to this class. */
  protected abstract onOtherKey(key: string): void;
  /** What has been played, in the words of the checker's report. */
  protected abstract tally(moves: readonly M[]): string;
  /** The moves as a file that the checker accepts. */
  protected abstract log(moves: readonly M[]): string;

  get interest(): AbortSignal {
    return this.#queue.interest;
  }

  commands(): AsyncIterable<PlayerCommand<M>> {
    return this.#queue.commands();
  }

  show(view: View<G, M>): void {
    const { game, before, moves, changed, ending, remark, refusal } = view;
    this.game = game;
    this.#moves = moves;
    this.drawing.draw({ game, before, marks: (ending ?? refusal)?.squares, hints: remark?.squares });
    this.#counter.textContent = this.tally(moves);
    const { text, tone } = headline(view);
    this.#message.textContent = text || this.#aim;
    this.#message.className = `message ${text ? tone : "muted"}`;
    const offersWayBack = ending?.backTo !== undefined;
    this.#hint.textContent = offersWayBack ? "Go back" : "Hint";
    this.#hint.classList.toggle("way-back", offersWayBack);
    if (changed) this.#saved.save(view);
  }

  /** Lays out the page, and plays on from where the player left off. */
  start(coachFor: (start: G, rules: Rules) => Coach<G, M>): void {
    const coach = coachFor(this.game, this.page.rules);
    const { hasHints, par } = this.page;
    const { aim, rules, controls, keys } = this.extras();
    this.#aim = aim;
    this.drawing.onSquare((square, isShifted) => this.onSquare(square, isShifted));
    document.addEventListener("keydown", (event) => this.#onKey(event));
    addEventListener("storage", () => this.#catchUp());

    const pad = Object.values(ARROWS).map((arrow) =>
      button(icon(arrow), () => this.steer(arrow, false), { class: arrow, "aria-label": `Go ${arrow}` }),
    );
    const ask = (text: string, kind: "undo" | "revert") => button(text, () => this.send({ kind }));
    const terms = [rules ?? [], par === undefined ? [] : `par ${plural(par, coach.unit)}`].flat().join(" · ");
    const target = terms && html("span", { class: "muted terms" }, terms);
    document.querySelector("main")?.replaceChildren(
      html(
        "section",
        { class: "card stage" },
        html("div", { class: "score-line" }, html("p", { class: "tally" }, this.#counter, target), this.drawing.zoom),
        this.drawing.element,
        this.#message,
      ),
      html(
        "section",
        { class: "card panel" },
        controls.some(Boolean) && html("div", { class: "extras" }, [...controls]),
        html("div", { class: "pad" }, pad),
        html(
          "div",
          { class: "actions" },
          ask("Revert", "revert"),
          ask("Undo", "undo"),
          button("Save log", () => download(this.page.saveAs, this.log(this.#moves)), { class: "primary" }),
          hasHints && this.#hint,
        ),
        keyHelp([
          ...keys,
          ["Backspace", "undo"],
          ["Home", "revert"],
          ["+ −", "zoom"],
          ...(hasHints ? [["?", "hint"] as const] : []),
        ]),
      ),
    );
    void play(this.game, this, coach, { hasHints, par, games: this.#saved.load() });
  }

  protected send(command: PlayerCommand<M>): void {
    // If another tab has played on, the command was meant for an older position, and is dropped.
    if (!this.#catchUp()) this.#queue.send(command);
  }

  /** Takes up what has been played in another tab, and says whether there was anything. */
  #catchUp(): boolean {
    const hasChanged = this.#saved.hasChanged();
    if (hasChanged) this.#queue.send({ kind: "resume", games: this.#saved.load() });
    return hasChanged;
  }

  /** Plays the move that an arrow asks for. */
  protected steer(arrow: Arrow | undefined, isShifted: boolean): void {
    if (arrow) this.send({ kind: "move", move: this.moveFor(arrow, isShifted) });
  }

  #onKey(event: KeyboardEvent): void {
    const { key, shiftKey, altKey, repeat } = event;
    const isControl = event.ctrlKey || event.metaKey;
    if (altKey || (isControl && key !== "z")) return;
    if (isControl || key === "Backspace") {
      // A Backspace that is held down stops at the start. It does not go on to bring back a reverted game.
      if (!repeat || this.#moves.length > 0) this.send({ kind: "undo" });
    } else if (key === "Home") this.send({ kind: "revert" });
    else if (key === "?") this.send({ kind: "hint" });
    else if (ARROWS[key]) this.steer(ARROWS[key], shiftKey);
    else if (!this.drawing.zoomBy(key)) return void this.onOtherKey(key);
    event.preventDefault();
  }
}
