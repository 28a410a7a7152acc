import type { ReplayCodec } from "../../shared/engine/Referee.js";
import { Board } from "../Board.js";
import { Game } from "../Game.js";
import { MAX_STEPS } from "../moves/AbstractMove.js";
import { FinishingMove } from "../moves/FinishingMove.js";
import { type Move, NO_STEP } from "../moves/Move.js";
import { PullingMove } from "../moves/PullingMove.js";
import { PushingMove } from "../moves/PushingMove.js";
import { WalkingMove } from "../moves/WalkingMove.js";
import { DIRECTIONS } from "../util/Direction.js";

let moves: Map<string, Move> | undefined;

function everyMove(): Map<string, Move> {
  const all: Move[] = [new FinishingMove(), NO_STEP];
  for (const Kind of [WalkingMove, PushingMove, PullingMove]) {
    for (const way of DIRECTIONS) for (let steps = 1; steps <= MAX_STEPS; steps++) all.push(new Kind(way, steps));
  }
  return new Map(all.map((move) => [String(move), move]));
}

/** Boards and moves as they print themselves. */
export const codec: ReplayCodec<Game, Move> = {
  writeGame: String,
  readGame(text, rules) {
    const rows = text.split("\n");
    return new Game(Board.of(rows, rows[0]?.length ?? 0), rules);
  },
  writeEntry: String,
  playEntry(game, text) {
    moves ??= everyMove();
    return game.play(moves.get(text) as Move);
  },
};
