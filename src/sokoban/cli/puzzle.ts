import type { Puzzle } from "../../shared/core/Puzzle.js";
import { referee } from "../referee/referee.js";
import { solver } from "../referee/solver.js";
import { shorthand } from "../ui/shorthand.js";

/** Sokoban, as the shared commands see it. */
export const SOKOBAN: Puzzle = {
  command: "sokoban-check",
  title: "Sokoban",
  referee,
  shorthand,
  solver,
  extensions: [".txt", ".sok", ".sol", ".lurd", ".xsb"],
  rules: [{ name: "pulls", flag: "no-pull", describe: "Forbid pulling moves" }],
  hasCollections: true,
  hasPartialCredit: true,
  unit: "step",
  suite: { name: "midterm", path: "fixtures/sokoban/midterm.yaml" },
  logHelp: `A log starts with a header such as \`3 8,6\`: the number of moves, then the board's width and height.
\`W(N;1)\` walks one step north, \`P(E;2)\` pushes two east, \`L(S;1)\` pulls one south, and \`F\` finishes.`,
};
