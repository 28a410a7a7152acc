import "../shell.css";
import "../board.css";
import "./play.css";
import { type ComponentChildren, render } from "preact";
import type { Square } from "../../../engine/GameError.js";
import type { Coach, Coachable } from "../../../engine/play/Hints.js";
import type { Playable } from "../../../engine/play/History.js";
import { play } from "../../../engine/play/play.js";
import { CommandQueue, headline, type PlayerCommand, type UI, type View } from "../../../engine/play/UI.js";
import type { ReplayCodec } from "../../../engine/Referee.js";
import { plural } from "../../../engine/text/words.js";
import { type Scene, useZoom, ZoomButtons } from "../BoardFrame.js";
import { download, emptiedMain, stored } from "../browser.js";
import { Button, type KeyHelp, Keys, useKeys } from "../controls.js";
import type { PlayPage } from "../PageData.js";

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
  readonly controls?: ComponentChildren;
  readonly keys: readonly KeyHelp[];
}

/** The part of a browser UI that both games share: the layout, the keys and buttons, and saving. */
export abstract class PageUI<G extends Coachable<G, M>, M> implements UI<G, M> {
  readonly mayUndoRevert = true;
  readonly #queue = new CommandQueue<M>();
  readonly #main = emptiedMain();
  readonly #saved: ReturnType<typeof savedGames<G, M>>;
  #view: View<G, M>;

  constructor(
    start: G,
    private readonly coach: Coach<G, M>,
    protected readonly page: PlayPage,
    codec: ReplayCodec<G, M>,
  ) {
    this.#view = { game: start, moves: [], reverted: [], changed: false };
    this.#saved = savedGames(page.storageKey, start.clone(), codec);
  }

  protected abstract extras(): Extras;
  protected abstract draw(scene: Scene<G>): ComponentChildren;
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

  /** The position now. */
  protected get game(): G {
    return this.#view.game;
  }

  get interest(): AbortSignal {
    return this.#queue.interest;
  }

  commands(): AsyncIterable<PlayerCommand<M>> {
    return this.#queue.commands();
  }

  show(view: View<G, M>): void {
    this.#view = view;
    this.redraw();
    // A game that was only taken up is not written back, as another tab may have played on since.
    if (view.changed && !view.isResumed) this.#saved.save(view);
  }

  /** Plays on from where the player left off. */
  start(): void {
    const { hasHints, par } = this.page;
    addEventListener("storage", () => this.#catchUp());
    void play(this.game, this, this.coach, { hasHints, par, games: this.#saved.load() });
  }

  protected redraw(): void {
    render(<this.Page />, this.#main);
  }

  protected send(command: PlayerCommand<M>): void {
    // If another tab has played on, the command was meant for an older position, and is dropped.
    if (!this.#catchUp()) this.#queue.send(command);
  }

  /** Plays the move that an arrow asks for. */
  protected steer(arrow: Arrow | undefined, isShifted: boolean): void {
    if (arrow) this.send({ kind: "move", move: this.moveFor(arrow, isShifted) });
  }

  /** Takes up what has been played in another tab, and says whether there was anything. */
  #catchUp(): boolean {
    const hasChanged = this.#saved.hasChanged();
    if (hasChanged) this.#queue.send({ kind: "resume", games: this.#saved.load() });
    return hasChanged;
  }

  #onKey({ key, shiftKey, altKey, ctrlKey, metaKey, repeat }: KeyboardEvent): boolean {
    const isControl = ctrlKey || metaKey;
    if (altKey || (isControl && key !== "z")) return false;
    if (isControl || key === "Backspace") {
      // A Backspace that is held down stops at the start. It does not go on to bring back a reverted game.
      if (!repeat || this.#view.moves.length > 0) this.send({ kind: "undo" });
    } else if (key === "Home") this.send({ kind: "revert" });
    else if (key === "?") this.send({ kind: "hint" });
    else if (ARROWS[key]) this.steer(ARROWS[key], shiftKey);
    else {
      this.onOtherKey(key);
      return false;
    }
    return true;
  }

  private readonly Page = () => {
    const zoom = useZoom();
    useKeys((event) => this.#onKey(event));
    const { game, before, moves, ending, remark, refusal } = this.#view;
    const { hasHints, par, saveAs } = this.page;
    const { aim, rules, controls, keys } = this.extras();
    const { text, tone } = headline(this.#view);
    const terms = [rules ?? [], par === undefined ? [] : `par ${plural(par, this.coach.unit)}`].flat().join(" · ");
    const offersWayBack = ending?.backTo !== undefined;
    const onSquare = this.onSquare.bind(this);
    const hintKeys: KeyHelp[] = hasHints ? [["?", "hint"]] : [];
    return (
      <>
        <section class="card stage">
          <div class="score-line">
            <p class="tally">
              <strong class="counter">{this.tally(moves)}</strong>
              {terms && <span class="muted terms">{terms}</span>}
            </p>
            <ZoomButtons zoom={zoom} />
          </div>
          {this.draw({ game, before, marks: (ending ?? refusal)?.squares, hints: remark?.squares, zoom, onSquare })}
          <p class={`message ${text ? tone : "muted"}`} role="status">
            {text || aim}
          </p>
        </section>
        <section class="card panel">
          {controls && <div class="extras">{controls}</div>}
          <div class="pad">
            {Object.values(ARROWS).map((arrow) => (
              <Button icon={arrow} class={arrow} label={`Go ${arrow}`} onPress={() => this.steer(arrow, false)} />
            ))}
          </div>
          <div class="actions">
            <Button onPress={() => this.send({ kind: "revert" })}>Revert</Button>
            <Button onPress={() => this.send({ kind: "undo" })}>Undo</Button>
            <Button class="primary" onPress={() => download(saveAs, this.log(moves))}>
              Save log
            </Button>
            {hasHints && (
              <Button
                changes
                class={offersWayBack ? "way-back" : undefined}
                onPress={() => this.send({ kind: "hint" })}
              >
                {offersWayBack ? "Go back" : "Hint"}
              </Button>
            )}
          </div>
          <Keys keys={[...keys, ["Backspace", "undo"], ["Home", "revert"], ["+ −", "zoom"], ...hintKeys]} />
        </section>
      </>
    );
  };
}

/** How many reverted games outlast a reload. */
const KEPT_REVERTS = 10;

/** The games under a key of the browser's storage, each of which begins at `start`. */
function savedGames<G extends Playable<G, M>, M>(key: string, start: G, codec: ReplayCodec<G, M>) {
  /** What the storage held when this page last read or wrote it. */
  let seen: string | null = null;
  return {
    /** Whether the same page, open in another tab, has played on since. */
    hasChanged: () => (stored.get(key) ?? seen) !== seen,
    /** As `play` takes them. They are played here first, so that damaged ones are dropped. */
    load(): M[][] {
      seen = stored.get(key);
      try {
        return (JSON.parse(seen ?? "[]") as string[][]).map((entries) => {
          const game = start.clone();
          return entries.flatMap((entry) => codec.playEntry(game, entry) ?? []);
        });
      } catch {
        return [];
      }
    },
    save({ game, moves, reverted }: View<G, M>): void {
      const games = [...reverted.slice(-KEPT_REVERTS), moves];
      stored.set(key, JSON.stringify(games.map((all) => all.map((move) => codec.writeEntry(move, game)))));
      seen = stored.get(key);
    },
  };
}
