export { GameError } from "../shared/core/GameError.js";
export type { Verdict } from "../shared/core/Result.js";
export { History } from "../shared/play/History.js";
export { Board, type Cell, type Goal, type Robot } from "./Board.js";
export { Game, type Move } from "./Game.js";
export { drawGame } from "./io/picture.js";
export { parseBoard, type ReplayResult, replay } from "./referee/replay.js";
export { type Solution, type SolveOptions, solve } from "./solver/solve.js";
export type { Direction } from "./util/Direction.js";
