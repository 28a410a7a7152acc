// The assignment has its error class here. Ricochet Robots throws the same class, so it is written in the shared engine.
export { GameError } from "../../shared/engine/GameError.js";
