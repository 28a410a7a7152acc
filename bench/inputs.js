import { createWriteStream, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import yazl from "yazl";

/** A 20 by 12 room with a crate beside the player, and storage at the end of its row. */
const ROOM = ["#".repeat(20), ...Array(9).fill(`#${" ".repeat(18)}#`), `#@$${" ".repeat(15)}.#`, "#".repeat(20)].join(
  "\n",
);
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

/** 2,100 solved levels in 2 MB, laid out as a desktop program saves them. No two boards or solutions are alike. */
export function collection() {
  const random = seeded(1);
  const level = (number) => {
    const { rows, log } = playedBackwards(random);
    const title = `Solution ${log.length}/${log.replace(/[lurd]/g, "").length}`;
    const notes = `Solver: Sample 2.1\nSolver time: 00:00:0${number % 10}`;
    return `Level ${number}\n\n${rows.join("\n")}\nAuthor: Sample\n\n${title}\n${wrapped(log)}\n\n${notes}\n`;
  };
  return Array.from({ length: 2100 }, (_, index) => level(index + 1)).join("\n");
}

/** Gives whole numbers below a bound, the same on every run. */
function seeded(seed) {
  let state = seed;
  return (bound) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
}

/** A room with scattered walls, and a solution that turns and pushes irregularly: a walk that pulls, run backwards. */
function playedBackwards(random) {
  const [width, height] = [11 + random(10), 9 + random(6)];
  const isEdge = (at) => at < width || at >= width * (height - 1) || (at + 1) % width < 2;
  const floor = Array.from({ length: width * height }, (_, at) => (isEdge(at) || random(7) === 0 ? "#" : " "));
  const free = floor.flatMap((glyph, at) => (glyph === " " ? at : []));
  const take = () => free.splice(random(free.length), 1)[0];
  const crates = new Set(Array.from({ length: 6 + random(12) }, take));
  for (const at of crates) floor[at] = ".";
  let player = take();

  const steps = [];
  const length = 200 + random(900);
  for (let way = 0, tries = 0; steps.length < length && tries < 20 * length; tries++) {
    if (random(5) < 2) way = random(4);
    const step = [1, width, -1, -width][way];
    if (floor[player + step] === "#" || crates.has(player + step)) continue;
    const pulls = crates.delete(player - step);
    if (pulls) crates.add(player);
    player += step;
    steps.push((pulls ? "LURD" : "lurd")[way]);
  }
  if (steps.length < length || [...crates].every((at) => floor[at] === ".")) return playedBackwards(random);
  const glyphs = floor.map(
    (glyph, at) => (at === player ? "@+" : crates.has(at) ? "$*" : glyph + glyph)[+(glyph === ".")],
  );
  return { rows: glyphs.join("").match(new RegExp(`.{${width}}`, "g")), log: steps.reverse().join("") };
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

/** Writes an assignment of so many levels, and three students whose logs wander about and solve none of them. */
export function writeWrongLogs(folder, count) {
  const random = seeded(1);
  const levels = Array.from({ length: count }, () => playedBackwards(random));
  for (const id of ["ann", "bo", "cy"]) {
    mkdirSync(join(folder, "class", id), { recursive: true });
    for (const [index, { log }] of levels.entries())
      writeFileSync(join(folder, "class", id, `level-${index + 1}.txt`), wrapped(log.slice(0, 150 + random(40))));
  }
  writeFileSync(join(folder, "set.txt"), levels.map(({ rows }) => `${rows.join("\n")}\n`).join("\n"));
  const all = { name: "level", board: "set.txt", range: [1, count], points: 1 };
  writeFileSync(
    join(folder, "assignment.yaml"),
    JSON.stringify({ title: "Bench", rules: { pulls: false }, levels: [all] }),
  );
}

/** Writes an assignment of ten levels for programs, and students whose shell scripts do `work` and print a solution. */
export function writePrograms(folder, students, work) {
  for (let id = 1; id <= students; id++) {
    mkdirSync(join(folder, "class", `sample${id}`), { recursive: true });
    writeFileSync(join(folder, "class", `sample${id}`, "solver.sh"), `# ${id}\n${work}\necho 16R\n`);
  }
  // No two levels have the same text, or one run would serve for both.
  const levels = Array.from({ length: 10 }, (_, index) => {
    writeFileSync(join(folder, `${index}.xsb`), `; ${index}\n${ROOM}`);
    return { name: `level${index}`, board: `${index}.xsb`, points: 1 };
  });
  const assignment = { title: "Bench", rules: { pulls: false }, program: { run: "sh solver.sh {level}" }, levels };
  writeFileSync(join(folder, "assignment.yaml"), JSON.stringify(assignment));
}

/** Lines for `batch`: random walks of 30 steps on 10 by 10 boards with four crates, each board played `attempts` times. */
export function episodes(count, attempts, steps = [..."lurd"], joint = "") {
  let seed = 1;
  const below = (limit) => {
    seed = (seed * 48271) % 2147483647;
    return seed % limit;
  };
  const newBoard = () => {
    const rows = Array.from({ length: 10 }, (_, y) => [...(y % 9 === 0 ? "##########" : "#        #")]);
    for (const glyph of "@$$$$....########") {
      const margin = glyph === "$" ? 2 : 1;
      let [x, y] = [0, 0];
      while (rows[y][x] !== " ") [x, y] = [margin + below(10 - 2 * margin), margin + below(10 - 2 * margin)];
      rows[y][x] = glyph;
    }
    return rows.map((row) => row.join("")).join("\n");
  };
  let board;
  const line = (_, id) => {
    if (id % attempts === 0) board = newBoard();
    return JSON.stringify({ id, board, moves: Array.from({ length: 30 }, () => steps[below(4)]).join(joint) });
  };
  return Array.from({ length: count }, line).join("\n");
}
