import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { referee as ricochet } from "../src/ricochet/referee/referee.js";
import { GameError, orError } from "../src/shared/engine/GameError.js";
import { VERDICTS } from "../src/shared/engine/Result.js";
import { Source } from "../src/shared/engine/Source.js";
import { LevelMatcher } from "../src/shared/engine/text/LevelMatcher.js";
import { SITES } from "../src/shared/grading/intake/sites/sites.js";
import { checkReport } from "../src/shared/reports/checkReport.js";
import { PLAIN } from "../src/shared/reports/Report.js";
import { decode } from "../src/shared/system/files/readFile.js";
import { referee as sokoban } from "../src/sokoban/referee/referee.js";
import { fixture } from "./support/cli.js";
import { CORRIDOR } from "./support/sokoban.js";

const PIECES = [
  ..."\n\n\n\r \t#@$.*+_-|()[];,:>0123789lurdWPLFNSEOXAB\u00a0é\x1b",
  "::",
  "```",
  "-1 -1",
  "Comment:",
  "Comment-End",
  "Title:",
  "undo",
  "<L>",
  "</Level>",
  "\n\n",
];

/** A sample with a few pieces cut out, put in or repeated. */
const damaged = (sample) =>
  fc
    .array(
      fc.tuple(
        fc.nat(),
        fc.nat(4),
        fc.oneof(
          fc.constantFrom("", ...PIECES),
          fc.nat().map((at) => sample.substr(at % sample.length, 20)),
        ),
      ),
      { minLength: 1, maxLength: 5 },
    )
    .map((edits) =>
      edits.reduce(
        (text, [at, cut, piece]) =>
          text.slice(0, at % (text.length + 1)) + piece + text.slice((at % (text.length + 1)) + cut),
        sample,
      ),
    );

/** Whatever the texts, there is a verdict, its place is in its file, and it can be printed. */
function expectVerdict(referee, text, board, notation) {
  const given = board === undefined ? undefined : orError(() => referee.readBoard(new Source("board", board)));
  const results = referee.judge(new Source("game", text), { board: given, notation, stepLimit: 100_000 });
  expect(results.length).toBeGreaterThan(0);
  for (const { verdict, error } of results) {
    expect(VERDICTS.indexOf(verdict) < 2).toBe(error === null);
    if (!error?.place) continue;
    const line = (error.place.file === "game" ? text : board).split(/\r\n?|\n/)[error.place.line - 1];
    expect(error.place.column - 1).toBeLessThanOrEqual(line.length);
    expect(error.place.column).toBeGreaterThan(0);
  }
  expect(JSON.stringify(checkReport("", results, false).text(PLAIN))).not.toMatch(/undefined|NaN|\[object/);
}

describe("any damage gives a verdict", () => {
  const SLC =
    '<?xml version="1.0"?>\n<SokobanLevels><LevelCollection><Level Id="a">\n<L>#####</L>\n<L>#@$.#</L>\n<L>#####</L></Level></LevelCollection></SokobanLevels>';
  const soup = fc.array(fc.constantFrom(...PIECES), { maxLength: 80, size: "max" }).map((pieces) => pieces.join(""));

  test.each([
    ["a course game", fixture("sokoban/example.txt")],
    ["a collection", fixture("sokoban/collection.sok")],
    [
      "a solver's output",
      `1|#####\n2|#@$.#\n3|#####\n; One\n\nPath (2 moves): ['Right',\n'up' x2] // go\n\nLuc\n1. r\n4 r,R`,
    ],
    ["run lengths", "7#|#@2(-)$.#|2(#5-#|)7#\n2(3(rl)d u)\n1\n0(rl)"],
  ])("to %s", (_, sample) => fc.assert(fc.property(damaged(sample), (text) => expectVerdict(sokoban, text))));

  test("to a file in a declared notation", () => {
    const board = { wall: "W", floor: " ", player: "K", crate: "B", storage: "G" };
    const notation = { board, moves: { up: "W", down: "S", left: "A", right: "1" } };
    const sample = "; One\n5 3\nWWWWW\nWKBGW\nWWWWW\nWW\n\n K B G \n\nPath: 4 1, 1, A, 1";
    fc.assert(fc.property(damaged(sample), (text) => expectVerdict(sokoban, text, undefined, notation)));
  });

  test("to an SLC board", () => fc.assert(fc.property(damaged(SLC), (board) => expectVerdict(sokoban, "R", board))));

  test("to a Ricochet board or log", () => {
    const [board, log] = [fixture("ricochet/board.txt"), "A right, undo\nrevert; AR # go\nB:n\nmove C east\nquit"];
    fc.assert(fc.property(damaged(board), (board) => expectVerdict(ricochet, log, board)));
    fc.assert(fc.property(damaged(log), (log) => expectVerdict(ricochet, log, board)));
  });

  test("as does any soup of their characters, and any bytes", () => {
    const bytes = fc.uint8Array({ min: 1, maxLength: 200 }).map((bytes) => orError(() => decode("game", bytes).text));
    fc.assert(
      fc.property(fc.oneof(soup, bytes), (text) => {
        if (text instanceof GameError) return void expect(text.code).toBe("not-text");
        expectVerdict(sokoban, text, CORRIDOR);
        expectVerdict(sokoban, "R", text);
        expectVerdict(ricochet, text, fixture("ricochet/board.txt"));
        expectVerdict(ricochet, "AR", text);
      }),
    );
  });
});

test("any file name is read without making up a level or a student", () => {
  const names = [
    "doe_LATE_31_207_level1-2.txt",
    "Jane Doe_48_assignsubmission_file_level1 (2).txt",
    "Lab_jd_attempt_2026-03-01-10-15-00_level1.txt",
  ];
  const course = { assignment: { title: "Lab", levels: [], deadline: { shares: [] } } };
  return fc.assert(
    fc.asyncProperty(fc.oneof(...names.map(damaged)), async (name) => {
      for (const site of SITES.filter((site) => site.claims(name, false))) {
        const { students } = await site.read([{ path: name, depth: 0, read: async () => Buffer.of() }], course);
        for (const id of students.keys()) expect(name).toContain(id);
      }
      if (new LevelMatcher([{ name: "level1" }], [".txt"]).match(name))
        expect(name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "")).toContain("level1");
    }),
  );
});
