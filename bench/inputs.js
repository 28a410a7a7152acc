import { createWriteStream, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import yazl from "yazl";

/** A 20 by 12 room with a crate beside the player, and storage at the end of its row. */
const ROOM = ["#".repeat(20), ...Array(9).fill(`#${" ".repeat(18)}#`), `#@$${" ".repeat(15)}.#`, "#".repeat(20)].join(
  "\n",
);
const FINISH = "R".repeat(16);
/** 36 steps round the room, back to the start. */
const LAP = `${"u".repeat(9)}${"r".repeat(9)}${"d".repeat(8)}${"l".repeat(9)}d`;
const wrapped = (steps) => steps.replace(/.{70}/g, "$&\n");

/** A solved course log of a million moves: walks, pushes and pulls of 1 to 9 steps. */
export function courseLog() {
  const moves = [];
  for (let steps = 1; moves.length < 1_000_000; steps = (steps % 9) + 1) {
    moves.push(`W(N;${steps})`, `W(S;${steps})`, `P(E;${steps})`, `L(W;${steps})`);
  }
  moves.push("P(E;9)", "P(E;7)", "F");
  return `${ROOM}\n\n${moves.length} 20,12\n${moves.join("\n")}\n`;
}

/** A solved level of 10 million steps, with no run lengths. The crate is pushed to and fro, a step in every five. */
export function longSok() {
  const level = ["#######", "#     #", "#@$ . #", "#######"].join("\n");
  return `${level}\n\nSolution\n${wrapped(`${"RurrdLulld".repeat(1_000_000)}RR`)}\n`;
}

/** 2,100 solved levels in 2 MB. */
export function collection() {
  const log = LAP.repeat(18) + FINISH;
  const level = (number) =>
    `Level ${number}\n\n${ROOM}\nAuthor: Sample\n\nSolution ${log.length}/16\n${wrapped(log)}\n`;
  return Array.from({ length: 2100 }, (_, index) => level(index + 1)).join("\n");
}

/**
 * Writes an assignment of three levels, and a Canvas zip in which a fifth of the logs are illegal and a fifth
 * unfinished.
 */
export async function writeClass(folder, students) {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "room.xsb"), ROOM);
  const levels = [1, 2, 3].map(
    (n) => `  - { name: level${n}, board: room.xsb, points: 10, par: 16, efficiency: 0.2, partial: 0.5 }`,
  );
  writeFileSync(
    join(folder, "assignment.yaml"),
    `title: Bench\nrules: { pulls: false }\nlevels:\n${levels.join("\n")}\n`,
  );

  const zip = new yazl.ZipFile();
  for (let id = 1; id <= students; id++) {
    for (const level of [1, 2, 3]) {
      const detour = Array.from({ length: 20 + (id % 40) }, (_, lap) => `W(N;${(lap % 9) + 1})\nW(S;${(lap % 9) + 1})`);
      const ending = [["P(E;9)", "P(E;9)"], ["P(E;9)"]][(id + level) % 5] ?? ["P(E;9)", "P(E;7)", "F"];
      const log = `${2 * detour.length + ending.length} 20,12\n${[...detour, ...ending].join("\n")}\n`;
      zip.addBuffer(Buffer.from(log), `sample${id}_${id}_${900000 + 3 * id + level}_level${level}.txt`);
    }
  }
  zip.end();
  await pipeline(zip.outputStream, createWriteStream(join(folder, "class.zip")));
}
