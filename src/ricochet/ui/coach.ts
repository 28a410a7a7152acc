import type { Coach } from "../../shared/play/play.js";
import type { Game, Move } from "../Game.js";
import { writeMove } from "../io/moveLog.js";
import { solve } from "../solver/solve.js";

/** Less than `solve` may use, as a hint also runs in a browser's tab. */
const MAX_MEMORY = 400;

/** The solver, as the game loop asks it for hints. */
export const COACH: Coach<Game, Move> = {
  solve: (game, limits) => solve(game, { ...limits, maxMemory: MAX_MEMORY }),
  describe: writeMove,
};
