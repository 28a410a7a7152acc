import type { Puzzle } from "../../shared/engine/Puzzle.js";
import { listed } from "../../shared/engine/text/words.js";
import { referee } from "../referee/referee.js";
import { solver } from "../referee/solver.js";
import { codec } from "../ui/replayCodec.js";

/** Sokoban, as the shared commands see it. */
export const SOKOBAN: Puzzle = {
  command: "sokoban-check",
  title: "Sokoban",
  referee,
  codec,
  solver,
  extensions: [".txt", ".sok", ".sol", ".lurd", ".xsb"],
  rules: [
    {
      name: "pulls",
      flag: "pull",
      on: "Allow pulls on any board; by default only the course's board has them",
      off: "Forbid pulls, on the course's board too",
    },
  ],
  hasCollections: true,
  hasNotations: true,
  hasPartialCredit: true,
  unit: "step",
  suites: { midterm: "fixtures/sokoban/midterm.yaml" },
  boardHelp: `On a board, \`#\` is a wall, \`@\` is you, \`$\` is a crate, \`.\` is storage, \`*\` is a stored crate and \`+\` is you on storage.
But where bars part the squares, \`O\` is you, \`X\` is a crate, \`+\` is storage and \`@\` is you on storage.`,
  logHelp({ pulls }, notation) {
    if (notation?.moves) {
      const steps = Object.entries(notation.moves).map(
        ([way, name]) => `\`${[name].flat().join("` or `")}\` for ${way}`,
      );
      return `A log is the player's steps, in order: ${listed(steps)}. A step into a crate pushes it.`;
    }
    return `A log is a letter for each step, \`l\`, \`u\`, \`r\` or \`d\`, and a step into a crate pushes it.
Or it starts with a header such as \`3 8,6\`: the number of moves, then the board's width and height. Then
\`W(N;1)\` walks one step north, \`P(E;2)\` pushes two east, ${pulls ? "`L(S;1)` pulls one south, " : ""}and \`F\` finishes.`;
  },
};
