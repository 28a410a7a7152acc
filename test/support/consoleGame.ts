// A Ricochet Robots console game, written from the brief and apart from the product. It can have one fault, and a style.

const WAYS = { up: [-1, 0], down: [1, 0], left: [0, -1], right: [0, 1] };
const SIDES = { T: "up", B: "down", L: "left", R: "right" };
const TRACE = 'Exception in thread "main" java.lang.IllegalStateException\n\tat Game.play(Game.java:7)\n';

/** Each is named as `has` asks for it below, in the order of the brief's sentences. */
export const FAULTS = `swaps rows and columns in the size
reads one digit of the size
reads one digit of a wall's place
reads one digit of a robot's place
swaps a robot's row and column
swaps the goal's row and column
takes L for R
takes T for B
blocks only from the side on which a wall is given
drops the last wall
knows only three robots
needs three robots
knows only capital letters
knows no robot with a digit
swaps up and down
moves one square
passes through walls
passes through robots
bumps robots along
stops on the goal
is blocked by the goal
rubs out the goal
draws no inner walls
draws the goal over a robot
draws no board at the start
draws no board after undo
draws no board of the win
goes by a command's first letter
has no undo
undoes only once in a game
undoes everything
undoes the wrong robot
undoes a blocked move in place of the last
forgets the last move after nonsense
crashes on a second undo
crashes on a second undo in a longer game
crashes on an undo at the start
has no revert
reverts only once
reverts only the last robot
can undo a revert
plays on after quit
exits 1 on quit
never detects a win, and prints a running count
never detects a win, and says so on quit
announces a win after every move
announces a win from the start
wins in passing over the goal
wins in the goal's row
wins in the goal's column
wins only with the first robot
wins only with the last robot
wins only at a wall
wins only sideways
gives no count
counts one too many
counts one too few
counts squares
prints one digit of the count
counts undone moves
counts an undo as a move
counts down on an undo with nothing to undo
counts moves before a revert
counts blocked moves
counts nonsense
crashes on a missing file
prints a stack trace for a missing file
says nothing of a missing file
crashes on a blank line
crashes on one word
crashes on an unknown robot
crashes on an unknown direction
crashes on a blocked robot
quits on nonsense
moves the goal`.split("\n");

/** Ways in which right games differ. */
export const STYLES = {
  plain: {},
  "starts again after a win": { restarts: true },
  "undoes many moves": { undoesMany: true },
  "prompts on the picture's line": { prompt: "Your move> ", eol: "\r\n" },
  "repeats its rules": { prompt: "Get a robot onto * and you win!\nMove: ", restarts: true },
  "keeps a running count": { status: (count) => `Moves: ${count}. Not solved yet.`, bye: "You didn't win. Bye" },
  "has a status line": { status: (count) => `moves=${count} solved=false`, win: (count) => `SOLVED, moves=${count}` },
  "helps after a mistake": { refusal: "That won't do. To win, slide a robot onto *." },
  "redraws after a mistake": {
    redraws: true,
    win: (count) => `Congratulations! It took you ${count} moves to finish.`,
  },
  "draws the win twice": { drawsTwice: true, win: (count) => `It took ${count} moves to win, and not one more` },
  "uses colour": { paint: (text) => `\x1b[2J${text.replace(/[A-Z]/g, "\x1b[1m$&\x1b[0m")}`, missingStatus: 0 },
};

function readBoard(text, has) {
  const lines = text.split("\n").map((line) => line.split(" "));
  const number = (word, what) => Number(has(`reads one digit of ${what}`) ? word[0] : word);
  const size = lines[0].map((word) => number(word, "the size"));
  const end = lines.findIndex(([word]) => word === "-1");
  const walls = lines.slice(1, has("drops the last wall") ? end - 1 : end).map(([row, column, side]) => {
    const taken = has("takes L for R") && side === "L" ? "R" : has("takes T for B") && side === "T" ? "B" : side;
    const from = [row, column].map((word) => number(word, "a wall's place"));
    return `${from}|${step(from, SIDES[taken])}`;
  });
  const robots = new Map();
  let goal = [];
  for (const [name, ...words] of lines.slice(
    end + 1,
    lines.findIndex(([word]) => word === "$"),
  )) {
    const place = words.map((word) => number(word, "a robot's place"));
    if (name === "*") goal = has("swaps the goal's row and column") ? place.reverse() : place;
    else if (!has("knows only three robots") || robots.size < 3)
      robots.set(name, has("swaps a robot's row and column") ? place.reverse() : place);
  }
  return { size: has("swaps rows and columns in the size") ? size.reverse() : size, walls, robots, goal };
}

const step = ([row, column], way) => [row + WAYS[way][0], column + WAYS[way][1]];
const same = (a, b) => String(a) === String(b);

/** Plays the typed lines on the board in `text`, which is undefined if its file is missing. */
export function consoleGame(text, typed, fault, style = {}) {
  const has = (name) => fault === name;
  const { prompt = "", eol = "\n", refusal = "No.", bye = "Bye", paint = String, missingStatus = 2 } = style;
  let stdout = "";
  const say = (line) => {
    stdout += `${line}\n`.replaceAll("\n", eol);
  };
  const exit = (status, stderr = "") => ({ stdout, stderr, ending: { kind: "exit", status } });
  if (text === undefined) {
    if (has("crashes on a missing file")) return exit(1, TRACE);
    if (has("prints a stack trace for a missing file")) return exit(0, "java.io.IOException\n\tat A.b(A.java:1)\n");
    return exit(missingStatus, has("says nothing of a missing file") ? "" : "board.txt (No such file or directory)\n");
  }

  const { size, walls, robots: start, goal } = readBoard(text, has);
  if (has("needs three robots") && start.size < 3) return exit(1, TRACE);
  let robots = new Map(start);
  let [history, count, undos, reverts, lastMoved, wasUndo, isGoalGone] = [[], 0, 0, 0, "", false, false];
  const isOutside = (place) => place.some((value, axis) => value < 0 || value >= size[axis]);
  const isWall = (a, b) => walls.includes(`${a}|${b}`) || walls.includes(`${b}|${a}`);
  const robotAt = (place) => [...robots.keys()].find((name) => same(robots.get(name), place));

  function draw() {
    const sign = (a, b, wall) =>
      isOutside(a) || isOutside(b) || (isWall(a, b) && !has("draws no inner walls")) ? wall : " ";
    const content = (place) => {
      const star = same(place, goal) && !isGoalGone ? "*" : undefined;
      return (has("draws the goal over a robot") ? (star ?? robotAt(place)) : (robotAt(place) ?? star)) ?? " ";
    };
    const lines = [];
    for (let row = 0; row <= size[0]; row++) {
      const places = Array.from({ length: size[1] }, (_, column) => [row, column]);
      lines.push(`.${places.map((place) => `${sign(place, step(place, "up"), "-")}.`).join("")}`);
      if (row < size[0])
        lines.push(`|${places.map((place) => content(place) + sign(place, step(place, "right"), "|")).join("")}`);
    }
    say(paint(lines.join("\n")));
  }

  /** Gives the squares that the robot has entered. */
  function slide(name, way) {
    const path = [];
    for (let at = robots.get(name); !(has("moves one square") && path.length > 0); at = path.at(-1)) {
      const next = step(at, way);
      const isWalled = has("blocks only from the side on which a wall is given")
        ? walls.includes(`${at}|${next}`)
        : isWall(at, next) && !has("passes through walls");
      if (isOutside(next) || isWalled || (has("is blocked by the goal") && same(next, goal))) break;
      if (robotAt(next) && has("bumps robots along")) slide(robotAt(next), way);
      if (robotAt(next) && !has("passes through robots")) break;
      path.push(next);
      robots.set(name, next);
      if (has("stops on the goal") && same(next, goal)) break;
    }
    return path;
  }

  function isWin(name, way, path) {
    const [end, names] = [path.at(-1), [...robots.keys()]];
    if (fault?.startsWith("never detects")) return false;
    if (has("wins only with the first robot") && name !== names[0]) return false;
    if (has("wins only with the last robot") && name !== names.at(-1)) return false;
    if (has("wins only at a wall") && robotAt(step(end, way))) return false;
    if (has("wins only sideways") && WAYS[way][0] !== 0) return false;
    if (has("wins in the goal's row")) return end[0] === goal[0];
    if (has("wins in the goal's column")) return end[1] === goal[1];
    return has("wins in passing over the goal") ? path.some((place) => same(place, goal)) : same(end, goal);
  }

  function announce() {
    const told = count + Number(has("counts one too many")) - Number(has("counts one too few"));
    const shown = has("prints one digit of the count") ? told % 10 : told;
    say(has("gives no count") ? "You won!" : (style.win?.(shown) ?? `You won in ${shown} moves!`));
  }

  function showPosition() {
    draw();
    if (style.status || fault?.startsWith("never detects")) say(style.status?.(count) ?? `Moves: ${count}`);
    if (has("announces a win from the start")) announce();
  }

  if (!has("draws no board at the start")) showPosition();
  for (const line of typed) {
    stdout += prompt;
    const [word, given] = line.trim().split(/\s+/);
    const byLetter = has("goes by a command's first letter") && { U: "undo", R: "revert", Q: "quit" }[word[0]];
    const command = byLetter || word;
    const isSecondUndo = wasUndo;
    wasUndo = command === "undo";

    if (command === "quit") {
      if (has("plays on after quit")) continue;
      say(has("never detects a win, and says so on quit") ? "You quit before a win." : bye);
      return exit(Number(has("exits 1 on quit")));
    }
    if (command === "undo" && !has("has no undo")) {
      if (isSecondUndo && has("crashes on a second undo")) return exit(1, TRACE);
      if (isSecondUndo && count > 0 && has("crashes on a second undo in a longer game")) return exit(1, TRACE);
      if (history.length === 0 && has("crashes on an undo at the start")) return exit(1, TRACE);
      if (history.length === 0 || (has("undoes only once in a game") && undos++ > 0)) {
        if (has("counts down on an undo with nothing to undo")) count--;
        say(refusal);
        continue;
      }
      const before = has("undoes everything") ? new Map(start) : history.pop();
      const [first] = start.keys();
      robots = has("undoes the wrong robot") ? robots.set(first, before.get(first)) : before;
      if (!style.undoesMany) history = [];
      count += has("counts an undo as a move") ? 1 : has("counts undone moves") ? 0 : -1;
      if (!has("draws no board after undo")) showPosition();
      continue;
    }
    if (command === "revert" && !has("has no revert")) {
      history = has("can undo a revert") ? [new Map(robots)] : [];
      if (has("reverts only the last robot")) robots.set(lastMoved, start.get(lastMoved));
      else if (!has("reverts only once") || reverts++ === 0) robots = new Map(start);
      if (!has("counts moves before a revert")) count = 0;
      showPosition();
      continue;
    }

    const name = has("knows only capital letters") ? word.toUpperCase() : word;
    const isRobot = robots.has(name) && !(has("knows no robot with a digit") && /\d/.test(name));
    const way = has("swaps up and down") ? ({ up: "down", down: "up" }[given] ?? given) : given;
    if (name === "*" && way in WAYS && has("moves the goal")) goal.splice(0, 2, ...step(goal, way));
    const slip = !word
      ? "a blank line"
      : !given
        ? "one word"
        : !(way in WAYS)
          ? "an unknown direction"
          : !isRobot && "an unknown robot";
    const before = new Map(robots);
    const path = slip ? [] : slide(name, way);
    if (path.length === 0) {
      if (has(`crashes on ${slip || "a blocked robot"}`)) return exit(1, TRACE);
      if (slip && has("quits on nonsense")) return exit(0);
      if (slip && has("forgets the last move after nonsense")) history = [];
      if (!slip && has("undoes a blocked move in place of the last")) history = [before];
      if (has(slip ? "counts nonsense" : "counts blocked moves")) count++;
      say(refusal);
      if (style.redraws) draw();
      continue;
    }

    history.push(before);
    lastMoved = name;
    count += has("counts squares") ? path.length : 1;
    isGoalGone ||= has("rubs out the goal") && path.some((place) => same(place, goal));
    if (!isWin(name, way, path)) {
      showPosition();
      if (has("announces a win after every move")) announce();
      continue;
    }
    if (!has("draws no board of the win")) draw();
    announce();
    if (style.drawsTwice) draw();
    // A game that wrongly sees a win may play on, and so print every picture rightly.
    if (fault?.startsWith("wins in")) continue;
    if (!style.restarts) return exit(0);
    [robots, history, count] = [new Map(start), [], 0];
    showPosition();
  }
  return exit(0);
}
