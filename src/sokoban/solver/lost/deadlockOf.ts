import type { Board } from "../../Board.js";
import { Meter } from "../model/Meter.js";
import { type Deadlock, Glance } from "./Glance.js";

/** Why a position is unsolvable, if that takes no search to prove. It costs about as much as drawing the board. */
export function deadlockOf(board: Board, { pulls }: { readonly pulls: boolean }): Deadlock | undefined {
  const glance = new Glance(board, pulls, new Meter());
  return glance.deadlock(glance.start);
}
