// An episode is data: nothing in it is passed over, and nothing outside its answer counts.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { RICOCHET } from "../../../../src/ricochet/cli/puzzle.js";
import { AnswerPattern } from "../../../../src/shared/engine/reading/answer.js";
import { Source } from "../../../../src/shared/engine/Source.js";
import { episodeJudge } from "../../../../src/shared/harness/batch/episodes.js";
import { readEpisode } from "../../../../src/shared/harness/batch/readEpisode.js";
import { SOKOBAN } from "../../../../src/sokoban/cli/puzzle.js";
import { check } from "../../../../src/sokoban/index.js";
import { workspace } from "../../../support/cli.js";

const BOARD = ["######", "#@$ .#", "######"];
const ROBOT = "1 3\n-1 -1\nA 0 0\n* 0 2\n$";
const TAGS = "<answer>(.*?)</answer>";
const DIGITS = { moves: { up: "1", down: "2", right: "3", left: "4" } };

function judged(episode, { answer, rules = {}, notation, puzzle = SOKOBAN } = {}) {
  const line = JSON.stringify({ board: puzzle === SOKOBAN ? BOARD : ROBOT, ...episode });
  const judge = episodeJudge(puzzle, { rules, notation, answer: answer && new AnswerPattern(answer) });
  return judge(readEpisode(line, "-", 1).episode).result;
}
const said = (...args) => {
  const { verdict, error } = judged(...args);
  return error ? `${verdict}: ${error.message}` : verdict;
};

describe("a list of moves", () => {
  test.each([[["Right", " r "]], [["push right", "EAST"]], [["P(E;1)", "p(e, 1)", "F"]]])("%j solves", (moves) => {
    expect(said({ moves })).toBe("solved");
  });

  test.each([
    "# hmm",
    "",
    "RR",
    "right 2",
    "2",
    "right, right",
    "Step 2: right",
    "reset",
    "(",
    null,
    ["r"],
    { a: 1 },
    7,
  ])("is malformed for the item %j", (item) =>
    expect(said({ moves: ["Right", item, "Right"] })).toMatch(/^malformed: item 2 of the moves/),
  );

  test("has no count where digits are steps", () => {
    const verdicts = [
      [3, 3],
      [5, 3, 3],
      [2, 3, 3],
    ].map((moves) => judged({ moves }, { notation: DIGITS }).verdict);
    expect(verdicts).toEqual(["solved", "malformed", "illegal"]);
  });

  test.each([
    [["A right"], "solved"],
    [["A right # wins"], "malformed"],
    [["A left, A right"], "malformed"],
    [["quit", "A right"], "malformed"],
  ])("in Ricochet, %j is %s", (moves, verdict) =>
    expect(judged({ moves }, { puzzle: RICOCHET }).verdict).toBe(verdict),
  );
});

describe("a list of rows", () => {
  const notation = { board: { wall: "1", floor: "0", player: "2", crate: "3", storage: "4" } };

  test.each([
    [["Level 1", ...BOARD], 1],
    [[...BOARD, "  $"], 4],
    [[...BOARD, "", ...BOARD], 4],
    [[BOARD.join("\n")], 1],
    [[BOARD[0], ["#", "@$", " ", ".", "#"], BOARD[2]], 2],
  ])("%j is an error at item %i", (board, item) => {
    expect(judged({ board, moves: "RR" })).toMatchObject({ verdict: "error", error: { code: "bad-board" } });
    const { message, place } = judged({ board, moves: "RR" }).error;
    expect(Number(/item (\d)/.exec(message)?.[1] ?? place.line)).toBe(item);
  });

  test("loses no row that looks like a size, a title or a log", () => {
    const { verdict, counts } = judged({ board: ["0 0", "0 0 0 0", "2 3 0 4"], moves: "uudd RR" }, { notation });
    expect([verdict, counts.steps]).toEqual(["solved", 6]);
  });

  test("may be the course's, with its axis", () => {
    expect(said({ board: ["0|O|X|+|", "  0 1 2"], moves: "R" })).toBe("solved");
  });
});

describe("the answer", () => {
  const found = (pattern, text, dotMatchesAll) => {
    const answer = new AnswerPattern(pattern, dotMatchesAll).in(new Source("reply", text));
    return answer instanceof Source ? answer.text.trim() : answer.code;
  };

  test.each([
    [TAGS, "<think>I must end with <answer> tags.\nRR\nis wrong.</think><answer>I give up</answer>", "I give up"],
    [TAGS, "<answer>L</answer> <answer>RR</answer> <answer><answer><answer><answer>", "RR"],
    [TAGS, "<answer>RR</answer><answer></answer>", "no-answer"],
    ["<answer>(.*)</answer>", "<answer>L</answer>\n<answer>RR</answer>", "RR"],
    ["<think>.*?</think>\\s*<answer>(.*?)</answer>", "<think>a<think>b</think> <answer>RR</answer>", "RR"],
    ["```(.*?)```", "```L``` or ```RR``` then", "RR"],
    ["(?<=<a>)(.*?)(?=</a>)", "<a>L <a>RR</a>", "RR"],
    ["^Final: (.*)$", "Final: L\nFinal: RR\nThanks", "RR"],
    ["^Final:\\s*(.*)$", "Final:\nRR\nThanks", "RR"],
    ["^Final: (.*)!$", "Final: R\nR!\nThanks!", "R\nR"],
    ["^Final: ([lurd]+).*$", "Final: rrr is best\nrr", "rrr"],
    ["([LURD]+)", "L or RR?", "RR"],
    ["\\b([LURD ]+)\\b", "use:R R R", "R R R"],
    ["^(.+)$", "I think\nRR\n", "RR"],
    ["Plan: (\\w+)|Final: (\\w+)", "Plan: L\nFinal: RR", "RR"],
    ["(?:<a>(.*?)</a>|\\[(?<moves>.*?)\\])\\.", "[L]. <a>U [RR].", "RR"],
    ["^Solution: (.*)$", "\x1b[32mSolution:\x1b[0m \x1b[1mRR\x1b[0m\x1b[K\r\n", "RR"],
  ])("of %s in %j is %j", (pattern, text, answer) => expect(found(pattern, text)).toBe(answer));

  test("has no line break under a dot in an assignment", () => {
    expect([true, false].map((all) => found(TAGS, "<answer>R\nR</answer>", all))).toEqual(["R\nR", "no-answer"]);
  });

  test.each(["RR\nis my answer", "Solution: RR", "RR # done", "// hmm\nRR", "RR (easy)", "1. R\n2. R"])(
    "%j is more than moves",
    (moves) => expect(judged({ moves: `<answer>${moves}</answer>` }, { answer: TAGS }).verdict).toBe("malformed"),
  );

  test("is not told to mark its notes, which would not help", () => {
    const { error } = judged({ moves: "<answer>1. R\n2. R</answer>" }, { answer: TAGS });
    expect(error.help).toBe("correct this character; only moves may stand here, with no notes, bullets or numbering");
  });

  test("is all that counts in a reply", () => {
    const pieces = [
      "<answer>",
      "</answer>",
      "RR",
      "\n",
      "# ",
      "```",
      "undo",
      "W(N;1)",
      "2 6,3",
      "(",
      "> ",
      "A right",
      "quit",
    ];
    const noise = (allowed) =>
      fc.array(fc.oneof(fc.constantFrom(...allowed), fc.string({ unit: "binary", maxLength: 3 })));
    const inside = fc.constantFrom(
      "RR",
      "R",
      "l",
      "2 R R",
      "right\nright",
      "P(E;2) F",
      "I give up",
      "",
      "A right",
      "A left",
    );
    const options = fc.constantFrom({ answer: TAGS }, { answer: TAGS, puzzle: RICOCHET });
    const property = (before, moves, after, settings) => {
      const outcome = (text) => {
        const { verdict, counts, error } = judged({ moves: text }, settings);
        return [verdict, counts, error?.code];
      };
      const answer = `<answer>${moves}</answer>`;
      expect(outcome(before.join("") + answer + after.join(""))).toEqual(outcome(answer));
    };
    // A closing tag after an opening one would make a later answer.
    const unclosed = noise(pieces.filter((piece) => piece !== "</answer>"));
    fc.assert(fc.property(noise(pieces), inside, unclosed, options, property), { numRuns: 2000 });
  });
});

describe("turns", () => {
  const replies = (...answers) => ({ turns: answers.map((moves) => `I think RR. <answer>${moves}</answer>`) });

  test.each([
    [["R", "right"], /^solved/],
    [["R", "1 R."], /^solved/],
    [["P(E;1)", "P(E;1)\nF"], /^solved/],
    [["R", "u"], /^illegal: turn 2: move 2/],
    [["2", "R"], /^malformed: turn 1/],
    [["2(", "R)"], /^malformed: turn 1/],
    [["RR", ""], /^malformed: the answer in turn 2 is empty/],
    [[], /^unfinished/],
  ])("with the answers %j are %s", (answers, outcome) => {
    expect(said(replies(...answers), { answer: TAGS })).toMatch(outcome);
  });

  test("need no pattern, may be lists, and go in Ricochet too", () => {
    expect(said({ turns: ["r", ["Right"]], moves: null })).toBe("solved");
    expect(said({ turns: ["A left\nA up", "AR"] }, { puzzle: RICOCHET, rules: { skipBlocked: true } })).toBe("solved");
    expect(said({ turns: ["r", { role: "user" }] })).toBe("malformed: turn 2 is not a reply: an object");
    expect(said({ turns: ["r"], moves: "r" })).toMatch(/^error: .*both/);
  });
});

describe("a limit on steps", () => {
  test.each([
    ["49999999(lu)RR", 10, { verdict: "unfinished", skipped: 10 }],
    ["uRRl", 3, { verdict: "solved", skipped: 1, counts: { steps: 2 } }],
    ["uRR", 2, { verdict: "unfinished", counts: { steps: 1 } }],
    ["P(E;9) F", 1, { verdict: "unfinished", skipped: 0, counts: { pushes: 1 } }],
  ])("ends %s after %i", (log, maxSteps, result) => {
    expect(check(log, { board: BOARD.join("\n"), maxSteps, skipBlocked: true })[0]).toMatchObject(result);
  });

  test("is a flag, and a rule of a suite, in both games", () => {
    const suite = (rules) =>
      `title: T\nrules: { ${rules} }\nparts:\n  - { name: P, weight: 1, cases: [{ name: c, board: "|O|_|_|", moves: rr, expect: "|_|O|_|" }] }`;
    const files = { "a.yaml": suite("maxSteps: 1"), "b.yaml": suite("maxSteps: 0"), b: ROBOT, m: "A left\nA right" };
    const { check, ricochet } = workspace(files);
    expect(["a.yaml", "b.yaml"].map((name) => check(["test", name]).status)).toEqual([0, 2]);
    const replay = (limit) => ricochet(`replay b m --skip-blocked --require-solved --max-steps ${limit}`).status;
    expect([1, 2, 1.5].map(replay)).toEqual([1, 0, 2]);
  });
});

test("a square or a step may have several spellings, of which the first is written", () => {
  const notation = {
    board: {
      wall: ["#", "W"],
      floor: ["_", "."],
      player: "P",
      crate: ["X", "B"],
      storage: "O",
      storedCrate: ["*", "√"],
    },
    moves: { up: "u", down: "d", left: "l", right: ["3", "forward", "→"] },
  };
  const board = "W\t#  #\tW # #\nW \t P   B . O #\n# # # # # #";
  expect(check("forward →", { board, notation })[0]).toMatchObject({
    verdict: "solved",
    board: "######\n#__P*#\n######",
  });
  const clash = { moves: { ...notation.moves, up: ["u", "3"] } };
  expect(check("3", { board, notation: clash })[0].error.message).toContain("stands for both");
});
