// A checker of the course's Sokoban, written from the brief and apart from the product. It can have one fault.

/** Each is named as `has` asks for it below, in the order of the brief's sentences. */
export const FAULTS = `swaps width and height
takes the width for both
swaps N and S
swaps E and W
takes every move as one step
reads no more than 5 steps
drops the last move
plays only the first move
takes a pull for a walk
takes a pull for a push
a push leaves the crate
a push leaves the player
a push leaves a copy of the crate
a push moves the crate only at its first step
a walk may end in a wall
a walk may end in a crate
a walk may pass through a wall
a walk may pass through a crate
a walk stops short in silence
a walk may enter a stored crate
a push may start on the floor
a push may start on a wall
a push may start on storage
a push may end in a wall
a push may end in a crate
a push may pass through a wall
a push may pass through a crate
a push may enter a stored crate
a push stops short in silence
a push moves two crates
storage blocks the player
storage blocks a crate
the player is never stored
a crate is never stored
the player stays stored
a crate stays stored
the player takes storage away
a crate takes storage away
a stored crate cannot be pushed
F always passes
F always fails
F needs one stored crate
F checks only the first crate
F checks only the last crate
F checks only the first crate by columns
F checks only the last crate by columns
F checks only the crate that moved last
F swaps x and y
F swaps width and height
F takes the width for both
F takes the height for both
F needs all storage filled
F counts the player as a crate
F counts a crate that was once stored
a pull leaves the crate
a pull leaves the player
a pull moves the crate only at its first step
a pull may start on the floor
a pull may start on a wall
a pull may start on storage
a pull may end in a crate
a pull may pass through a wall
a pull stops short in silence
a pull never stores its crate
a stored crate cannot be pulled`.split("\n");

class Refusal extends Error {}

/** Gives what a checker prints, and how it exits. */
export function faultyChecker(board, log, fault) {
  try {
    return { stdout: play(board, log, (name) => fault === name), stderr: "", ending: { kind: "exit", status: 0 } };
  } catch (error) {
    const stdout = error instanceof Refusal ? "GameError: no" : "";
    return { stdout, stderr: String(error), ending: { kind: "exit", status: 1 } };
  }
}

function play(board, log, has) {
  const [header, ...moves] = log.trim().split("\n");
  let [width, height] = header.split(/[ ,]/).slice(1).map(Number);
  if (has("swaps width and height")) [width, height] = [height, width];
  if (has("takes the width for both")) height = width;
  const lines = board.trimEnd().split("\n");
  const squares = (across, up) =>
    Array.from({ length: across * up }, (_, at) => [at % across, Math.floor(at / across)]);
  const grid = new Map(squares(width, height).map(([x, y]) => [`${x},${y}`, lines[height - 1 - y][2 + 2 * x]]));
  const at = (square) => grid.get(String(square)) ?? "#";
  const storage = new Set([...grid.keys()].filter((square) => at(square) === "+"));
  let player = squares(width, height).find((square) => at(square) === "O");
  let [lastCrate, timesStored] = [undefined, 0];

  function shift(from, to, who, kind) {
    const [loose, stored] = who === "the player" ? "O@" : "X*";
    const wasStored = at(from) === stored;
    const isStored =
      storage.has(String(to)) && !has(`${who} is never stored`) && !has(`${kind} never stores its crate`);
    if (has(`${who} takes storage away`)) storage.delete(String(from));
    if (!has(`${kind} leaves a copy of the crate`)) grid.set(String(from), storage.has(String(from)) ? "+" : "_");
    grid.set(String(to), isStored || (wasStored && has(`${who} stays stored`)) ? stored : loose);
    if (who === "a crate") [lastCrate, timesStored] = [to, timesStored + Number(isStored)];
  }

  function isFinished() {
    const sizes = {
      "F swaps width and height": [height, width],
      "F takes the width for both": [width, width],
      "F takes the height for both": [height, height],
    };
    const [across, up] = Object.entries(sizes).find(([name]) => has(name))?.[1] ?? [width, height];
    const crates = squares(across, up).filter((square) => "X*".includes(at(square)));
    const byColumns = crates.toSorted((a, b) => a[0] - b[0]);
    const isStored = (square) => at(square) === "*";
    const only = {
      "the first crate": crates[0],
      "the last crate": crates.at(-1),
      "the first crate by columns": byColumns[0],
      "the last crate by columns": byColumns.at(-1),
      "the crate that moved last": lastCrate ?? crates[0],
    };
    for (const [which, crate] of Object.entries(only)) if (has(`F checks only ${which}`)) return isStored(crate);
    if (has("F always passes") || has("F always fails")) return has("F always passes");
    if (has("F needs one stored crate")) return crates.some(isStored);
    if (has("F swaps x and y")) return crates.every(([x, y]) => storage.has(`${y},${x}`));
    if (has("F needs all storage filled")) return [...storage].every(isStored);
    if (has("F counts the player as a crate"))
      return [...storage].filter((one) => at(one) !== "+").length >= crates.length;
    return has("F counts a crate that was once stored") ? timesStored >= crates.length : crates.every(isStored);
  }

  const played = has("drops the last move")
    ? moves.slice(0, -1)
    : has("plays only the first move")
      ? [moves[0]]
      : moves;
  for (const [letter, , given, , digit] of played) {
    if (letter === "F") {
      if (!isFinished()) throw new Refusal();
      continue;
    }
    const pull = has("takes a pull for a walk") ? "a walk" : has("takes a pull for a push") ? "a push" : "a pull";
    const kind = { W: "a walk", P: "a push", L: pull }[letter];
    const compass = has("swaps N and S") ? "SNEW" : has("swaps E and W") ? "NSWE" : "NSEW";
    const [dx, dy] = [
      [0, 1],
      [0, -1],
      [1, 0],
      [-1, 0],
    ][compass.indexOf(given)];
    const ahead = (count) => [player[0] + count * dx, player[1] + count * dy];
    const side = { "a walk": 0, "a push": 1, "a pull": -1 }[kind];
    let steps = has("takes every move as one step") ? 1 : Math.min(digit, has("reads no more than 5 steps") ? 5 : 9);

    const held = at(ahead(side));
    const isFrozen = held === "*" && has(`a stored crate cannot be ${kind.slice(2)}ed`);
    const isExcused = has(`${kind} may start on ${{ _: "the floor", "#": "a wall", "+": "storage" }[held]}`);
    if (side !== 0 && (isFrozen || !("X*".includes(held) || isExcused))) throw new Refusal();
    const lead = side > 0 ? 1 + Number(has("a push moves two crates") && at(ahead(2)) === "X") : 0;
    for (let step = 1; step <= steps; step++) {
      const met = at(ahead(lead + step));
      if (met === "_" || (met === "+" && !has(`storage blocks ${side > 0 ? "a crate" : "the player"}`))) continue;
      const how =
        met === "*"
          ? "enter a stored crate"
          : `${step < steps ? "pass through" : "end in"} ${met === "#" ? "a wall" : "a crate"}`;
      if (has(`${kind} stops short in silence`)) steps = step - 1;
      else if (!has(`${kind} may ${how}`)) throw new Refusal();
    }

    const crateSteps = has(`${kind} moves the crate only at its first step`) ? 1 : steps;
    const moveCrate = () =>
      has(`${kind} leaves the crate`) || shift(ahead(side), ahead(side + crateSteps), "a crate", kind);
    const arrival = has(`${kind} leaves the player`) ? player : ahead(steps);
    if (side > 0) moveCrate();
    shift(player, arrival, "the player");
    if (side < 0) moveCrate();
    player = arrival;
  }
  const row = (y) => `${y}|${Array.from({ length: width }, (_, x) => at([x, y])).join("|")}|`;
  return [...Array.from({ length: height }, (_, top) => row(height - 1 - top)), lines.at(-1)].join("\n");
}
