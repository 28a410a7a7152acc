import { GameError, orError } from "../core/GameError.js";
import { plural } from "../text/words.js";
import { History } from "./History.js";
import type { Playable } from "./Timeline.js";
import type { UI, View } from "./UI.js";

/** What a search for a shortest solution came to. */
export interface Solution<M> {
  /** `unsolvable` is a proof. */
  readonly status: "solved" | "unsolvable" | "gave-up";
  /** A shortest solution if it is solved, and otherwise empty. */
  readonly moves: readonly M[];
  /** No solution is shorter than this. */
  readonly lowerBound: number;
}

/** A solver, for the games that have one. */
export interface Coach<G, M> {
  solve(game: G, limits: { timeout: number; signal: AbortSignal }): Promise<Solution<M>>;
  describe(move: M): string;
}

const HINT_SECONDS = 30;
const FEWEST_SECONDS = 1;

/** Runs a game through a UI until the player leaves, and gives the moves that count. */
export async function play<G extends Playable<G, M>, M>(
  start: G,
  ui: UI<G, M>,
  coach?: Coach<G, M>,
): Promise<readonly M[]> {
  const history = new History<G, M>(start);
  const show = (news: Omit<View<G, M>, "game" | "moves">) =>
    ui.show({ game: history.game, moves: history.moves, ...news });
  /** What the last hint found, while the position is still the same. */
  let known: Solution<M> | undefined;

  show({ changed: true });
  for await (const command of ui.commands()) {
    if (command.kind === "quit") break;
    const signal = ui.interest;
    if (command.kind === "hint") {
      if (!coach || history.game.isSolved) continue;
      const next = known?.moves[0];
      if (next === undefined) known = await coach.solve(history.game, { timeout: HINT_SECONDS, signal });
      const message = next === undefined ? outlook(known as Solution<M>) : `Try ${coach.describe(next)}.`;
      if (!signal.aborted) show({ changed: false, message });
      else known = undefined;
      continue;
    }

    const refusal = orError(() => (command.kind === "move" ? history.play(command.move) : history[command.kind]()));
    if (refusal instanceof GameError) {
      show({ changed: false, refusal: refusal.diagnostic });
      continue;
    }
    known = undefined;
    const { length } = history.moves;
    show({ changed: true, message: history.game.isSolved ? `You won in ${plural(length, "move")}.` : undefined });
    const best = history.game.isSolved ? await coach?.solve(start, { timeout: FEWEST_SECONDS, signal }) : undefined;
    if (best?.status === "solved" && !signal.aborted) {
      show({
        changed: false,
        message: `The fewest possible is ${best.moves.length}${best.moves.length === length ? ": well played" : ""}.`,
      });
    }
  }
  return history.moves;
}

function outlook({ status, lowerBound }: Solution<unknown>): string {
  if (status === "unsolvable") return "No win is possible from here.";
  if (status === "gave-up") return `This one is hard: it takes at least ${plural(lowerBound, "more move")}.`;
  return `You can win in ${plural(lowerBound, "more move")}. Ask again to see the next one.`;
}
