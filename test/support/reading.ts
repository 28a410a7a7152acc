import { referee as ricochet } from "../../src/ricochet/referee/referee.js";
import { Source } from "../../src/shared/engine/Source.js";
import { logResult } from "../../src/shared/reports/json.js";
import { referee as sokoban } from "../../src/sokoban/referee/referee.js";

/** Writes a file in which `/` is a line break, except in a date or a comment mark. */
export const lines = (text) => text.replace(/\d+\/\d+\/\d{4}| \/\/ |\//g, (match) => (match === "/" ? "\n" : match));

/** `RRR` solves it. */
export const BOARD = "#######/#@$  .#/#######";

/** The same few games in each notation. The halves make a solution, and `wrong` is illegal. */
export const NOTATIONS = [
  {
    name: "the course's notation",
    referee: sokoban,
    board: BOARD,
    log: "2 7,3/P(E;3)/F",
    headed: (moves) => `${moves.match(/\(/g).length} 7,3/${moves}`,
    firstHalf: "P(E;1)",
    secondHalf: "P(E;2)",
    wrong: "W(N;1)",
    typo: "P(N;2",
    mark: "#",
  },
  {
    name: "LURD",
    referee: sokoban,
    board: BOARD,
    log: "RRR",
    headed: String,
    firstHalf: "R",
    secondHalf: "RR",
    wrong: "RRUUU",
    typo: "rlrlxrr",
    mark: ";",
  },
  {
    name: "Ricochet",
    referee: ricochet,
    board: "3 3/-1 -1/A 0 0/B 2 0/* 2 2/$",
    log: "A right/A down",
    headed: String,
    firstHalf: "A right",
    secondHalf: "A down",
    wrong: "A up",
    typo: "A rigth",
    mark: "#",
  },
];

/** The results for a text, as JSON has them, with any note that grading would hold. */
export function judged({ referee, board }, text) {
  const start = referee.readBoard(new Source("board", lines(board)));
  const options = { board: start, rules: { pulls: true } };
  const judge = (isHandedIn) => referee.judge(new Source("game", lines(text)), { ...options, isHandedIn });
  const handedIn = judge(true);
  return judge(false).map((result, at) => ({ ...logResult(result), unreadNote: handedIn[at].unreadNote }));
}

/** A result's verdict, or its error's code, and then its warnings. */
export const told = ({ verdict, error, warnings }) =>
  [error?.code ?? verdict, ...warnings.map(({ code }) => code)].join(" + ");
