import type { Playable } from "../../../engine/play/Timeline.js";
import type { View } from "../../../engine/play/UI.js";
import type { ReplayCodec } from "../../../engine/Referee.js";
import { stored } from "../browser.js";

/** How many reverted games outlast a reload. */
const KEPT_REVERTS = 10;

/** The games under a key of the browser's storage, each of which begins at `start`. */
export function savedGames<G extends Playable<G, M>, M>(key: string, start: G, codec: ReplayCodec<G, M>) {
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
