import { describe, expect, test } from "vitest";
import { BOARD, judged, NOTATIONS, told } from "../../../support/reading.js";

describe.each(NOTATIONS)("the rule for lines, in $name", (notation) => {
  const { log, firstHalf, secondHalf, wrong, typo, mark } = notation;
  const outcomes = (text) => judged(notation, text).map(told);

  test.each(["Jane Doe", "26/12/2026", "26 Jul 2026", "Nodes: 120", "u1234567", "Thanks :)", "Author: Raul", "Fred"])(
    "the note %j is not played, above the log or below it",
    (note) => {
      const results = judged(notation, `${note}/${log}/${note}`);
      const lines = results[0].notPlayed.map(({ line }) => line);
      expect([results.map(told), lines]).toEqual([["solved"], [1, log.split("/").length + 2]]);
    },
  );

  test("a comment is not listed, and at most ten lines are", () => {
    expect(judged(notation, `${mark} mine/${log}`)[0].notPlayed).toEqual([]);
    const { notPlayed } = judged(notation, `${"Hello/".repeat(20)}${log}${"/Bye".repeat(20)}`)[0];
    expect(notPlayed.map(({ text }) => text)).toEqual([...Array(5).fill("Hello"), ...Array(5).fill("Bye")]);
  });

  test("moves may have a label and a comment", () => {
    expect(outcomes(notation.headed(`Solution: ${firstHalf} ${mark} so far/Part 2: ${secondHalf}`))).toEqual([
      "solved",
    ]);
    expect(outcomes(notation.headed(`1. ${firstHalf}/2. ${secondHalf}`))).toEqual(["solved"]);
  });

  test.each(["> ", "- "])("every line may start with %j", (mark) => {
    expect(outcomes(mark + log.replaceAll("/", `/${mark}`))).toEqual(["solved"]);
  });

  test("a label may stand before the whole log", () => expect(outcomes(`Solution: ${log}`)).toEqual(["solved"]));

  test("a typo in a move is a syntax error, even beside a log that solves", () => {
    const [{ error }] = judged(notation, `${log}/${typo}`);
    expect([error.code, error.line]).toEqual(["syntax", log.split("/").length + 1]);
  });

  test("an unclear line is a warning outside a log that solves without it, and otherwise an error", () => {
    expect(outcomes(`${log}/${firstHalf} was first`)).toEqual(["solved + maybe-moves"]);
    const [result] = judged(notation, notation.headed(`${firstHalf} at first/${secondHalf}`));
    expect(result.error.code).toBe("syntax");
  });

  test("a few moves after any other label are unclear, unless they solve", () => {
    expect(outcomes(`${log}/NetID: ${firstHalf}`)).toEqual(["solved + maybe-moves"]);
    expect(outcomes(notation.headed(`BFS: ${firstHalf}/${secondHalf}`))).toEqual(["solved"]);
    expect(judged(notation, notation.headed(`BFS: ${firstHalf}`))[0].error.code).toBe("syntax");
  });

  test("a heading parts two logs", () => {
    const verdicts = (text) => judged(notation, text).map(({ verdict }) => verdict);
    expect(verdicts(`${notation.headed(wrong)}/Attempt 2/${log}`).at(-1)).toBe("solved");
    expect(verdicts(`${log}/Level 2/${log}`)).toEqual(["solved", "solved"]);
  });

  test("a blank line parts nothing, and the help says if a later paragraph would solve", () => {
    const [result, another] = judged(notation, notation.headed(`${wrong}//${firstHalf}/${secondHalf}`));
    expect([result.verdict, another]).toEqual(["illegal", undefined]);
    expect(result.error.help).toMatch(/played from line [34] on, the log would solve the level/);
  });

  test.each(["\u200b", "\u200d", "\u2060", "\ufeff", "\u00ad"])("%j, which nobody can see, means nothing", (hidden) => {
    expect(outcomes([...log].join(hidden))).toEqual(["solved"]);
  });

  test("NULs at the end mean nothing", () => expect(outcomes(`${log}\0\0/\0`)).toEqual(["solved"]));

  test.each([
    ["No solution found", 'found only text: "No solution found"'],
    ['{"status": "failed"}', "this is JSON"],
  ])("%j is called what it is", (text, message) => {
    expect(judged(notation, text)[0].error).toMatchObject({
      code: "syntax",
      message: expect.stringContaining(message),
      help: expect.stringContaining("a log is"),
    });
  });
});

const [COURSE, LURD, RICOCHET] = NOTATIONS;
const counted = (notation, text) =>
  judged(notation, text).map((result) => `${told(result)} ${result.error?.line ?? result.counts.moves}`);

test.each([
  ["u1234567/RRR", "solved 3"],
  ["L01/RRR", "solved 3"],
  ["RRR/d20231234", "solved 3"],
  ["20231234/3R", "solved 3"],
  ["R1/0(lr)RR", "solved 23"],
  ["rl2/R/R", "solved 5"],
  ["Box 1:/R//Box 2:/RR", "solved 3"],
  ["R/halfway//RR", "solved 3"],
  ["First/R//Second/R", "unfinished 1", "unfinished 1"],
  ["R/; halfway/RRR", "unfinished 1", "solved 3"],
  ["Part 1: R/; halfway/Part 2: RRR", "crate-blocked 3"],
  ["Part 1/R/Solution/Part 2/RRR", "crate-blocked 5"],
  ["R/; Level 2/RR", "unfinished 1", "unfinished 2"],
  ["RRR//L (shape)", "solved + maybe-moves 3"],
  ["RRR/L (back)", "solved 4"],
  ["right/right/right/undo", "unsupported 4"],
  ["right/Restart/right/right", "unsupported 2"],
  ["1. right/2. reset", "unsupported 2"],
  ["R, R, undo x2, R", "unsupported 1"],
  ["reset/RRR", "solved 3"],
  ["RRR/4. undo", "unsupported 2"],
  ["Part 1: R, Part 2: RR", "syntax 1"],
  ["lll Path: RRR", "syntax 1"],
  ["Student: Lu, solution: RRR", "solved 3"],
  ["RRR/Part 2 of 2: R", "crate-blocked 2"],
  ["R/Attempt 2 - fixed/RR", "unfinished 1", "unfinished 2"],
  ["R/; Level 1 continued/RR", "solved 3"],
  ["RR/Blocked: R", "syntax 2"],
  ["Step 1: R/Step 2: X/Step 3: RR", "syntax 2"],
  ["Solution (LURD):/RR", "unfinished 2"],
  ["RRR//Thanks,/Lu", "solved + maybe-moves 3"],
  ["right/right/right/pull left", "unfinished + solved-earlier 4"],
  ["R R/PULL_LEFT 2/3R", "solved 7"],
  ["pull right", "no-crate 1"],
])("in LURD, %j is %s", (text, ...outcomes) => expect(counted(LURD, text)).toEqual(outcomes));

test.each([
  ["2 7,3/P(E;3)/Jane Doe", "syntax 3"],
  ["2 7,3/Jane Doe/P(E;3)/F", "syntax 2"],
  ["1 7,3/P(E;3)/Jane Doe", "solved 1"],
  ["9 7,3/P(E;3)/F/Jane Doe", "solved + move-count 1"],
  ["1 7,3/P(E;3)/done/F", "solved + move-count 1"],
  ["2 7,3/P(E;3)/F/undo", "unsupported 4"],
  ["1 7,3/P(E;3)/Pull(W;1)", "syntax 3"],
  ["1 7,3/P(E;1)/RRR", "syntax 3"],
  ["2 7,3/P(E;1)//Level 2/1 7,3/P(E;3)", "unfinished + move-count 1", "solved 1"],
  ["2 7,3/P(E;2)/# Level 1/P(E;3)", "crate-blocked 4"],
  ["0 7,3/P(E;1) L(W;1)/# again/P(E;3)", "solved + move-count 3"],
  ["2 7,3/W(N;1)/F//2 7,3/P(E;3)/F", "player-blocked 2", "solved 1"],
])("in the course's notation, %j is %s", (text, ...outcomes) => expect(counted(COURSE, text)).toEqual(outcomes));

test.each([
  ["A right // wins soon/A down ; and now", "solved 2"],
  ["1 A right/2 A down", "solved 2"],
  ["Part 1: B right, Part 2: A right, A down", "syntax 1"],
  ["A right/B rt/A down", "syntax 2"],
  ["A: right/A: down", "solved 2"],
  ["A right, A left/# Attempt 2/A right, A down", "solved 4"],
  ["A up/# again/A right, A down", "no-movement 1", "solved 2"],
  ["B up/oops/undo/A right, A down", "solved 2"],
  ["A right/A down/quit/A rigth", "solved 2"],
])("in Ricochet, %j is %s", (text, ...outcomes) => expect(counted(RICOCHET, text)).toEqual(outcomes));

describe("a part that does better changes no verdict, and the help says which", () => {
  test.each([
    [LURD, "Lu//RRR", "illegal", "without line 1, the log would solve"],
    [LURD, "Du Lu/RRR/Lu", "illegal", "without line 1 and line 3, the log would solve"],
    [LURD, "Lu/RR", "illegal", "without line 1, the log would be unfinished"],
    [LURD, "R/Raul/RR", "malformed", "with only its lines of moves"],
    [LURD, "RRR/RRRRR", "illegal", "with only line 1"],
    [LURD, "RrU/RRR", "illegal", "played from line 2 on"],
    [LURD, "E/E/E", "malformed", "read as NSEW"],
    [LURD, "ddd", "illegal", "read as WASD"],
    [RICOCHET, "Ed/A right/A down", "illegal", "without line 1"],
    [RICOCHET, "A down/A left/quit/A right/A down", "illegal", "played from line 4 on"],
    [COURSE, "5 7,3/P(E;1)/W(N;1)/P(E;3)/F", "illegal", "played from line 4 on"],
  ])("%#", (notation, text, verdict, help) => {
    expect(judged(notation, text)[0]).toMatchObject({ verdict, help: expect.stringContaining(help) });
  });

  test.each([
    [LURD, "right/right/right/right"],
    [LURD, "U/R/R/R"],
    [COURSE, "3 7,3/P(E;3)/F/F"],
    [COURSE, "3 7,3/P(E;3)/W(N;1)/F"],
    [RICOCHET, "A right/A down/A up"],
    [RICOCHET, "A right/A right/A down"],
  ])("%# has none, as one illegal move is an ordinary mistake", (notation, text) => {
    expect(judged(notation, text)[0]).toMatchObject({ verdict: "illegal", help: null });
  });

  test.each([
    [LURD, "R/R/R."],
    [COURSE, "P(E;1)/P(E;2)/F."],
    [COURSE, "Jane Doe/26.12.2026/P(E;3)."],
    [RICOCHET, "A right/A down."],
  ])("%# needs none, as a header may be left out and a full stop may end a log", (notation, text) => {
    expect(judged(notation, text).map(told)).toEqual(["solved"]);
  });
});

describe("a board below a log", () => {
  const END = "#######/#   @*#/#######";

  test.each([
    [LURD, `RRR/${END}`],
    [COURSE, `2 7,3/P(E;3)/F//Final board:/${END}`],
    [COURSE, `${BOARD}/2 7,3/P(E;3)/F/${END}`],
  ])("%# is its final position", (notation, text) => expect(judged(notation, text).map(told)).toEqual(["solved"]));

  test.each([
    [LURD, `RR/${END}`, "other-board"],
    [COURSE, `${BOARD}/1 7,3/P(E;2)/${END}`, "bad-board"],
  ])("%# is not, where the log ends elsewhere", (notation, text, code) => {
    expect(judged(notation, text).map(told)).toEqual([code]);
  });
});
