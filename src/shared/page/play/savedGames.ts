import type { Shorthand } from "../../core/Shorthand.js";
import type { Playable } from "../../play/Timeline.js";
import type { View } from "../../play/UI.js";
import type { PlayPage } from "../PageData.js";

/** How many reverted games outlast a reload. */
const KEPT_REVERTS = 10;

/** A page's games in the browser's storage. Where there is none to be had, the page plays on without it. */
export function savedGames<G extends Playable<G, M>, M>({ title, start, rules }: PlayPage, shorthand: Shorthand<G, M>) {
  // All pages that are opened from files may share one storage.
  const key = JSON.stringify([title, start, rules]);
  return {
    /** As `play` takes them. They are played here first, so that damaged ones are dropped. */
    load(): M[][] {
      try {
        return (JSON.parse(localStorage.getItem(key) ?? "[]") as string[][]).map((entries) => {
          const game = shorthand.readGame(start, rules);
          return entries.flatMap((entry) => shorthand.playEntry(game, entry) ?? []);
        });
      } catch {
        return [];
      }
    },
    save({ game, moves, reverted }: View<G, M>): void {
      const games = [...reverted.slice(-KEPT_REVERTS), moves];
      try {
        localStorage.setItem(
          key,
          JSON.stringify(games.map((all) => all.map((move) => shorthand.writeEntry(move, game)))),
        );
      } catch {
        // The storage is forbidden, or full.
      }
    },
  };
}
