import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Source } from "../../../src/shared/engine/Source.js";
import { check, Parser } from "../../../src/sokoban/index.js";
import { referee } from "../../../src/sokoban/referee/referee.js";
import { brief, only } from "../../support/sokoban.js";

/** `rRRR` solves it. */
const B = "########\n#@ $  .#\n########";

const told = (result) =>
  [brief(result), ...result.warnings.map(({ code, line }) => `${code} ${line}`)].join(" + ").replace(/^malformed /, "");

/** What the logs in a text come to, which must be the same below the board as beside it. */
function judged(text) {
  const beside = check(text, { board: B });
  const below = check(`${B}\n\n${text}`);
  const outcome = ({ verdict, counts, error, warnings }) => [verdict, counts, error?.code, warnings.length];
  expect(below.map(outcome)).toEqual(beside.map(outcome));
  return beside;
}

describe("one log of four steps that solves, with no warning", () => {
  const SHAPES = {
    comments: [
      "rR\n; halfway\nRR",
      "rR\n# halfway\nRR",
      "rR\n// halfway\nRR",
      "rR\n; one\n; two\nR\n# three\nR",
      "rR\n\n; halfway\n\nRR",
      "; mine\nrR\n; then up\nRR\n; done",
      "rR\nhalfway there\nRR",
      "rR\n/* halfway */\nRR",
      "rR // halfway\nRR",
      "rR//halfway\nRR",
      "rR ; halfway: go on\nRR # done",
      "rR;halfway\nRR",
      "r ; right\nR ; right\nRR",
      "rRR\nR (again)",
      "r (start)\nRRR",
      "rRRR (4 moves, 3 pushes)",
      "r3(\n; thrice\nR)",
    ],
    labels: [
      "Solution: rRRR",
      "Solution:rRRR",
      "solution = rRRR",
      "Solution rRRR",
      "Solution 2 rRRR",
      "My answer is rRRR",
      "Path -> rRRR",
      "Path: rRRR",
      "Path: rR\nRR",
      "Path:\nrRRR",
      "Moves: r3R",
      "Solution (moves 4, pushes 3): rRRR",
      "Solution (moves 4; pushes 3): rR\nRR",
      "Solution (moves 4, pushes 3):\nrRRR",
      "Solution (LURD): rRRR",
      "Best solution 4/3: rRRR",
      "Level 1: rRRR",
      "Level #1: rRRR",
      "Level 1 rRRR",
      "BFS: rRRR",
      "lurd: rRRR",
      "Solution(moves 4, pushes 3, turns 0, steps 1): rRRR",
      "A*: rRRR",
      "Lösung: rRRR",
      "[12:30:01] INFO path: rRRR",
      "Name: Ada, solution: rRRR",
      '{"solution": "rRRR"}',
      "Moves 1-2: rR\nMoves 3-4: RR",
      "Part 1: rR\nPart 2: RR",
      "Solution: rR\nSolution (cont.): RR",
      "Player moves right\n".repeat(4),
      "r R R R (4 steps)",
      "1. rRRR",
      "1) rRRR",
      "7,rRRR",
      "7\trRRR",
      "- rRRR",
    ],
    lists: [
      "r,R,R,R",
      "- r\n- R\n- R\n- R",
      "r, R,\nR, R",
      "r;R;R;R",
      "r ; R ; R ; R",
      "r-R-R-R",
      "r|R|R|R",
      "r/R/R/R",
      "r -> R -> R -> R",
      "r → R →\nR → R",
      '"rRRR"',
      "'rRRR'",
      "“rRRR”",
      "`rRRR`",
      '"rR\nRR"',
      "[r, R, R, R]",
      "[rRRR]",
      "('r', 'R', 'R', 'R')",
      '["r","R","R","R"]',
      "['r' 'R' 'R' 'R']",
      '[\n  "r",\n  "R",\n  "R",\n  "R"\n]',
      'moves = [\n  "Right",\n  "Right",\n  "Right",\n  "Right",\n]',
      "Actions: ['Right', 'Right',\n 'Right', 'Right']",
    ],
    words: [
      "['Right', 'Right', 'Right', 'Right']",
      "right right right right",
      "right\nright\nright\nright",
      "Right\n\nRight\n\nRight\n\nRight",
      "RIGHT, RIGHT, RIGHT, RIGHT.",
      "RightRightRightRight",
      "east east east east",
      "move right, push right, push right, push right",
      "[Direction.RIGHT, Direction.RIGHT, Direction.RIGHT, Direction.RIGHT]",
      "right -> right -> right -> right",
      "1. right\n2. right\n3. right\n4. right",
      "Step 1: R\nStep 2: R\nStep 3: R\nStep 4: R",
      "Move: right\nwalked\nMove: right\npushed\nMove: right\npushed\nMove: right",
      "- right\n- right\n- right\n- right",
    ],
    "numbered lines": [
      "1 R\n2 R\n3 R\n4 R",
      "0 right\n1 right\n\n2 right\n3 right",
      "step,move\n1,R\n2,R\n3,R\n4,R",
      "[1] r\n[2] R\n[3] R\n[4] R",
      "1 - right\n2 - right\n3 - right\n4 - right",
      "Step 1 - R\nStep 2 - R\nStep 3 - R\nStep 4 - R",
      "1 rR\n2 RR",
      "1 R\n2 R\n; halfway\n3 R\n4 R",
    ],
    counts: [
      "1 right\n3 right",
      "1 r\n2 R\n1 R",
      "4 R R R R",
      "4 rRRR",
      "4 R R\nR R",
      "4, R, R, R, R",
      "4\nR R R R",
      "4 right right right right",
      "Solution: 4 R R R R",
      "3 r R",
      "4 right",
      "4x right",
      "right 4",
      "right x4",
      "right 3\nright",
      "right 1, right 3",
      "1 right 3 right",
      "r, R x3",
    ],
    "what solvers print": [
      "Searching...\nSolution found!\nrRRR\nNodes expanded: 120\nTime: 0.01 s",
      "Algorithm: BFS\nSolution length: 4\nSolution: rRRR\nNumber of moves: 4\nMemory: 1.2 MB",
      "Steps: 4\nPushes: 3\nPath: r R R R\nRuntime of astar: 0.02 second.",
      "rRRR\n0.013",
      "=== Result ===\nrRRR\n--------------\nDone.",
      "Author: Dull\nDifficulty: D\nFormat: LURD\nrRRR",
      "Keys: u, d, l, r\nControls: up down left right\nLegend: l u r d\nrRRR",
      "rRRR\n\nThe crate on the right must go first, or else all is lost.\nAll rights reserved\nAda",
      "Small (easy)\n12 3,456 moves\n\nrRRR",
      "A\nrRRR",
      "This one was dull\nrRRR\nThe moves are in LURD",
      'rRRR\n"#" is a wall',
      "Run 1\nCrates left: 0\nrRRR\nID 12345\nNote: that is W(E;1) P(E;3)",
      "\x1b[1;32mrRRR\x1b[0m\n\x1a",
    ],
  };
  for (const [kind, texts] of Object.entries(SHAPES)) {
    test.each(texts)(`${kind}: %j`, (text) => {
      expect(judged(text).map((result) => [told(result), result.counts.steps])).toEqual([["solved", 4]]);
    });
  }
});

test.each([
  ["; first try\nrR\n; second try\nrRRR", "unfinished", "solved"],
  ["rRRR\n; again\nrRRR", "solved", "solved"],
  ["; one\nrR\n\n; two\nrRR", "unfinished", "unfinished"],
  ["; one\nrR\n; half\nRR\n\n; two\nrRRR", "solved", "solved"],
  ["Attempt 1\nrR\nAttempt 2\nRR", "unfinished", "unfinished"],
  ["First\nrR\n\nSecond\nR", "unfinished", "unfinished"],
  ["Solution: rR\nSolution: RR", "unfinished", "unfinished"],
  ["Try 1: rRRR\nTry 2: rR", "solved", "unfinished"],
  ["BFS: rRRR\nDFS: rlrRRR", "solved", "solved"],
  ["1. rRRR\n2. rR", "solved", "unfinished"],
  ["1\nrRRR\n\n2\nrRRR", "solved", "solved"],
])("%j is two logs", (text, ...verdicts) => expect(judged(text).map(told)).toEqual(verdicts));

describe("no move is dropped unsaid", () => {
  test.each([
    ["rR\n\nRIR", "syntax 3:2"],
    ["rR\nRIR", "syntax 2:2"],
    ["RIR\n\nrR", "syntax 1:2"],
    ["rR\n\nRxR\n\nRR", "syntax 3:2"],
    ["rRRR\n\nLxL", "solved + maybe-moves 3"],
    ["rRRR\n\nLuc", "solved + maybe-moves 3"],
    ["Luc\nrRRR", "solved + maybe-moves 1"],
    ["rRRR\n\nrRxRRy", "solved + maybe-moves 3"],
    ["rRRR\nthen go left", "solved + maybe-moves 2"],
    ["rRRR\n\nL (shape)", "solved + maybe-moves 3"],
    ["rRRR\nSize: L", "solved + maybe-moves 2"],
    ["rRRR (x2)", "syntax 1:7"],
    ["Directions: u d l r\n\nrRRR", "solved + maybe-moves 1"],
    ["Actions: ['up', 'down', 'left', 'right']\nNodes: 12\nrRRR", "solved + maybe-moves 1"],
    ["Move order: UDLR\nSolution: rRRR", "solved + maybe-moves 1"],
    ["r R (x3)", "syntax 1:6"],
    ["right\nright (3 times)", "syntax 2:10"],
    ["right\npush right (3 squares)", "syntax 2:15"],
    ["rR\n\nR (again)", "syntax 3:1"],
    ["rR\nrr and so on", "syntax 2:4"],
    ["rR\nR and so on", "syntax 2:3"],
    ["right\nrigth\nright", "syntax 2:1"],
    ["right right rihgt right", "syntax 1:13"],
    ["go right\nthen up", "syntax 1:1"],
    ["Path: rRRR, time: 3", "syntax 1:13"],
    ["Solution: rRxR", "syntax 1:13"],
    ["Solution: rR:RR", "syntax 1:13"],
    ["rR:RR", "syntax 1:3"],
    ["{r, R, R, R}", "syntax 1:1"],
    [">RRR", "syntax 1:1"],
    ["Solution: :RRR", "syntax 1:11"],
    ["r-R", "syntax 1:2"],
    ["['r', 'R', 'R', 'R'", "syntax 1:1"],
    ['rRRR"', "syntax 1:5"],
    ["5, R, R, R, R", "syntax 1:1"],
    ["right 3 up", "syntax 1:7"],
    ["rR\n\n<R,R,r>", "syntax 3:1"],
    ["rRRR\n\npath=['L','L','L'] cost=3", "solved + maybe-moves 3"],
    ["r.R.R.R", "syntax 1:2"],
    ["EEEE", "syntax 1:1"],
    ["→→→→", "syntax 1:1"],
  ])("%j is %s", (text, outcome) => expect(judged(text).map(told)).toEqual([outcome]));

  test.each(["RIR", "go right\nthen up", "ddsa", "Solution: rRxR", "1. W(E;1) x", "Luc"])(
    "a board and %j are not only boards",
    (line) => {
      expect(referee.holdsOnlyBoards(new Source("", `${B}\n${line}`))).toBe(false);
      expect(only(`${B}\n${line}`)).toMatchObject({ verdict: "malformed", error: { code: "syntax", line: 4 } });
    },
  );

  test.each([
    `Duel\n${B}`,
    `Rudd\n${B}\n\nDull\n\n${B}`,
    `Left\n\n${B}\n\nRight\n\n${B}`,
    `First\n${B}\n\nUp and down\n${B}\n\nL (shape)\n${B}\n\n"UDLR"\n${B}`,
    `${B}\nDuel\n\n${B}\nSecond`,
    `By Luc\nLuc\n\nOne\n${B}\n\nTwo\n${B}`,
    `${B}\nAuthor: Luc\nA fine level, if the crate on the right is left alone.`,
  ])("the titles and notes of %j raise no alarm", (text) => {
    expect(referee.holdsOnlyBoards(new Source("", text))).toBe(true);
  });

  test.each(["# first try\nrRRR", "## Solution\n# by me\nrRRR", "**rRRR**", "* right\n* right\n* right\n* right"])(
    "%j is no row of the board that it touches",
    (text) => expect(check(`${B}\n${text}`).map(told)).toEqual(["solved"]),
  );

  test("a mistyped log between two boards is not the second one's title", () => {
    expect(check(`${B}\nRIR\n\n${B}\nrRRR`).map(told)).toEqual(["syntax 4:2", "solved"]);
    expect(check(`One\n${B}\nRIR\n\n${B}\nrRRR`).map(told)).toEqual(["syntax 5:2", "solved"]);
  });

  test("plain words below a board are pointed at", () => {
    expect(only(`${B}\nI could not do it`).error).toMatchObject({ code: "no-moves", line: 4 });
  });
});

test.each([
  ["Solution (moves 4, pushes 3): rRRR", 0],
  ["Solution (moves 5, pushes 3): rRRR", 1],
  ["Solution (moves 4, pushes 2): rR\nRR", 1],
  ["Solution (5 moves):\nrRRR", 1],
  ["Path (3 pushes, 4 steps): rRRR", 0],
  ["Path [steps=4 pushes=4]: rRRR", 1],
  ["Solution 4/2: rRRR", 1],
  ["Lost in 9 moves\nrRRR", 0],
])("the counts in %j give %d warnings", (text, count) => {
  expect(judged(text)[0].warnings.map(({ code }) => code)).toEqual(Array(count).fill("stated-counts"));
});

test("an illegal step is pointed at in the text as it was written", () => {
  expect(judged("Path: ['Right',\n 'Up']")[0].error).toMatchObject({ code: "player-blocked", line: 2, column: 3 });
  expect(judged("left 2")[0].error).toMatchObject({ code: "player-blocked", line: 1, column: 1 });
});

test.each([
  ["DDDD", "illegal", "WASD"],
  ["dddd", "illegal", "WASD"],
  ["dadddd", "malformed", "WASD"],
  ["E E E E", "malformed", "NSEW"],
  ["ddd", "illegal", undefined],
])("%j is %s, and its help names %s", (text, verdict, name) => {
  const [result] = judged(text);
  expect([result.verdict, /WASD|NSEW/.exec(result.error.help)?.[0]]).toEqual([verdict, name]);
});

describe("around the course's header", () => {
  test.each(["1. W(E;1)", "P(E;3)"])("%j above it is not dropped", (line) => {
    expect(judged(`${line}\n1 8,3\nP(E;3)`).map(told)).toEqual(["syntax 1:1"]);
  });

  test.each(["\u2028", "\u2029", "\u0085", "\v", "\f"])("the line break %j ends a comment", (end) => {
    expect(judged(`2 8,3\nW(E;1) // go${end}P(E;3)`).map(told)).toEqual(["solved"]);
    expect(judged(`rR // go${end}RR`).map(told)).toEqual(["solved"]);
  });

  test.each([
    ["W(E;1)\n; halfway\nP(E;3)", "solved"],
    ["W(E;1) ; now push\nP(E;3)", "solved"],
    ["W(E;1)\n; P(E;3)", "solved"],
    ["W(E;1) ; push(E;3)", "syntax 2:11"],
    ["W(E;1) ; PE3", "syntax 2:11"],
  ])("below it, %j is %s", (moves, outcome) => expect(judged(`2 8,3\n${moves}`).map(told)).toEqual([outcome]));

  test.each([
    ["1 8,3\nP(R;2)", "P(E;2)"],
    ["1 8,3\nw(up, 3)", "W(N;3)"],
    ["2 8 3\nW(E;1)\nP(E;3)", "2 8,3"],
    ["2,8,3\nW(E;1)\nP(E;3)", "2 8,3"],
    ["2 8x3 W(E;1) P(E;3)", "2 8,3"],
  ])("the help for %j gives %s", (text, right) => {
    expect(judged(text)[0].error).toMatchObject({ code: "syntax", help: expect.stringContaining(`write ${right}`) });
  });
});

test("the Parser reads a log as check does", () => {
  expect(new Parser("Path: rR\n; halfway\nright, right").moves()).toHaveLength(4);
  expect(new Parser(`${B}\nrRRR\n\nLuc`).moves()).toHaveLength(4);
  expect(() => new Parser("rR\n\nRIR").moves()).toThrow(expect.objectContaining({ code: "syntax", line: 3 }));
  expect(() => new Parser(`${B}\nrR\n; second try\nrRRR`).moves()).toThrow("several logs");
});

describe("in any log", () => {
  /** The player never comes back to the top row, so no later part of a log solves the room from the start. */
  const ROOM = "########\n#@######\n#      #\n#      #\n#  $  .#\n########";
  const WORDS = { l: "left", u: "up", r: "right", d: "down" };
  const anySteps = fc
    .tuple(
      fc.array(fc.constantFrom("rl", "du", "rdlu"), { maxLength: 5 }),
      fc.constantFrom("ddrRRR", "ddrRR", "ddrRRRRr"),
    )
    .map(([detours, ending]) => [..."d".concat(...detours, ending)]);
  const inWords = (step) => WORDS[step.toLowerCase()];
  const anyStyle = fc.constantFrom(
    { write: String, gap: "" },
    { write: String, gap: " " },
    { write: String, gap: ", " },
    { write: inWords, gap: " " },
    { write: (step) => `'${inWords(step)}'`, gap: ", " },
  );
  const outcomes = (text) => check(text, { board: ROOM }).map(({ verdict, counts }) => [verdict, counts.steps]);

  test("a comment, a blank line or a line break between moves changes no verdict", () => {
    const anyBreak = fc.constantFrom(
      "\n",
      "\r\n",
      "\n\n",
      "\n; so far\n",
      "\n# up next\n",
      "\n// r\n",
      " // go\n",
      " ; on\n",
    );
    const anyBreaks = fc.array(fc.tuple(fc.nat(), anyBreak), { minLength: 1, maxLength: 4 });
    fc.assert(
      fc.property(anySteps, anyStyle, anyBreaks, fc.constantFrom("", "Solution: "), (steps, style, breaks, label) => {
        const gaps = steps.map((_, index) => (index === 0 ? label : style.gap));
        const written = () => steps.map((step, index) => gaps[index] + style.write(step)).join("");
        const expected = outcomes(steps.join(""));
        // After the step that solves, a comment would start a second log.
        const room = Math.min(steps.length, steps.indexOf("R") + 3) - 1;
        for (const [at, text] of breaks) gaps[1 + (at % room)] = text;
        expect(outcomes(written())).toEqual(expected);
      }),
      { numRuns: 1000 },
    );
  });

  test("a wrong character gives an error, a warning or a line that was not played, wherever it is and however the log is wrapped", () => {
    const anyWrong = fc.constantFrom(..."abcefghijkmnopqstvwxyzABEFIPWX!?$%&+=:<@^_~\\{}()[]'\"-./|é");
    const anyWidth = fc.constantFrom(1, 2, 3, 5, 8, 70);
    const anyEnd = fc.constantFrom("\n", "\n\n");
    fc.assert(
      fc.property(
        anySteps,
        anyStyle,
        anyWrong,
        fc.nat(),
        fc.nat(1),
        anyWidth,
        anyEnd,
        (steps, style, wrong, at, cut, width, end) => {
          const lines = Array.from({ length: Math.ceil(steps.length / width) }, (_, line) =>
            steps
              .slice(line * width, (line + 1) * width)
              .map(style.write)
              .join(style.gap),
          );
          const text = lines.join(end);
          const index = at % text.length;
          const damaged = text.slice(0, index) + wrong + text.slice(index + cut);
          const results = check(damaged, { board: ROOM });
          // A stop after a word, or a dash between two, is punctuation, and a p may make u into up.
          const isHarmless =
            JSON.stringify(outcomes(damaged)) === JSON.stringify(outcomes(text)) &&
            (/[-./|p]/i.test(wrong) || damaged.toLowerCase() === text.toLowerCase());
          const isTold = results.some(({ verdict, notPlayed }) => verdict === "malformed" || notPlayed.length > 0);
          // It may also turn the start of a line into a bullet, or into a label that the result gives as its title.
          const isLabel = /^- /m.test(damaged) || results.some(({ title }) => title !== null);
          expect(isTold || isHarmless || isLabel, damaged).toBe(true);
        },
      ),
      { numRuns: 3000 },
    );
  });
});
