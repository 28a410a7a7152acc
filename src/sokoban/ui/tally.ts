import { countsInWords } from "../../shared/text/words.js";
import type { Game } from "../Game.js";

/** "7 steps, 2 pushes". How many moves that is depends on how a log writes them, so they are left out. */
export function tally({ counts: { steps, pushes, pulls } }: Game): string {
  return countsInWords({ steps, pushes, pulls });
}
