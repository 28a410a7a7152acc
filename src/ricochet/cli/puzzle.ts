import type { Puzzle } from "../../shared/engine/Puzzle.js";
import type { Solver } from "../../shared/engine/Solver.js";
import { Game, type Move } from "../Game.js";
import type { BoardFile } from "../io/boardFile.js";
import { referee } from "../referee/referee.js";
import { shortest } from "../solver/solve.js";
import { codec } from "../ui/replayCodec.js";

/** Ricochet's solver. The first solution that it finds is a shortest. */
const solver: Solver<BoardFile, Game, Move> = {
  start: ({ board }) => new Game(board),
  search: (game, aim) => shortest(game.clone(), aim),
};

/** What the shared commands need to know of Ricochet Robots. */
export const RICOCHET: Puzzle = {
  command: "ricochet",
  title: "Ricochet Robots",
  referee,
  codec,
  solver,
  extensions: [".txt"],
  rules: [],
  hasCollections: false,
  hasNotations: false,
  hasPartialCredit: false,
  unit: "move",
  suites: { rules: "fixtures/ricochet/rules.yaml", console: "fixtures/ricochet/console.yaml" },
  boardHelp:
    "A robot slides until a wall or another robot stops it, and wins by stopping on its goal. Each level's page draws its board.",
  logHelp: () => "A log has one move on each line: a robot, then up, down, left or right, as in `A right`.",
};
