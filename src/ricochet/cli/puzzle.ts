import type { Puzzle } from "../../shared/engine/Puzzle.js";
import { referee } from "../referee/referee.js";
import { solver } from "../referee/solver.js";
import { codec } from "../ui/replayCodec.js";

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
