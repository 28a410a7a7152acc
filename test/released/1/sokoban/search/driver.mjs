// The instructor's half: it reads the level, and prints what the student's `solve` finds.
import { readFileSync } from "node:fs";
import { solve } from "./solver.mjs";

const rows = readFileSync(process.argv[2], "utf8").match(/^W.*/gm);
const squares = rows.join("");
const where = (glyphs) => [...squares].flatMap((glyph, square) => (glyphs.includes(glyph) ? square : []));
const STEPS = { W: -rows[0].length, S: rows[0].length, A: -1, D: 1 };
const storage = where("G*+");

/** A position: `next()` gives those one step on, each with the `log` that leads to it. */
function position(player, crates, log) {
  const isFree = (square) => squares[square] !== "W" && !crates.includes(square);
  const after = ([letter, step]) => {
    const to = player + step;
    if (!isFree(to) && !(crates.includes(to) && isFree(to + step))) return [];
    return position(to, crates.map((crate) => (crate === to ? to + step : crate)).sort(), log + letter);
  };
  return {
    log,
    key: `${player} ${crates}`,
    isSolved: crates.every((crate) => storage.includes(crate)),
    next: () => Object.entries(STEPS).flatMap(after),
  };
}

const found = solve(position(where("K+")[0], where("B*"), ""));
console.log(found ? `Solution: ${found.log}` : "Impossible");
