import type { JudgeOptions } from "../../shared/core/Referee.js";
import type { Game } from "../Game.js";
import type { LevelFinder } from "../io/collection/LevelFinder.js";
import type { Level } from "../io/Level.js";
import type { Move } from "../moves/Move.js";

/** How a Sokoban file is to be judged. */
export interface SokobanOptions extends JudgeOptions<Level, Game, Move> {
  /** The file of `board`, if no level of it was picked. Where it has several, each log is paired with its own. */
  readonly collection?: (() => LevelFinder) | undefined;
}
