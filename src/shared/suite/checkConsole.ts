import { stripVTControlCharacters } from "node:util";
import type { Referee } from "../core/Referee.js";
import { Source } from "../core/Source.js";
import { plural, quoted } from "../text/words.js";
import { boardDifference } from "./boardDifference.js";
import { playTyped, type TestCase } from "./checkCase.js";

const NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve".split(" ");
const NUMBER = `\\b(\\d{1,9}|${NUMBER_WORDS.join("|")})\\b`;
/** `in 3 moves`, `3 valid moves`; then `Moves: 3`, `your move count is 3`; then any number. */
const WAYS_TO_COUNT = [`${NUMBER} (?:[a-z]+ )?moves?\\b|\\bmoves?\\b[^\\n\\d.!?,]{0,40}?${NUMBER}`, NUMBER].map(
  (pattern) => new RegExp(pattern, "gi"),
);

/** What is wrong with all that a console game printed for a sound case, or null. */
export function faultOfOutput(referee: Referee, test: TestCase, stdout: string): string | null {
  const expected = referee.normalize(new Source("the expected board", test.expect ?? ""));
  const output = stripVTControlCharacters(stdout);
  const last = referee.console?.lastPicture(output, expected.split("\n").length);
  if (!last) return `the game printed no picture of the board; its output ends ${quoted(output.trim().slice(-60))}`;
  const { picture, after } = last;
  if (picture !== expected) return `the last picture is not the expected one\n${boardDifference(expected, picture)}`;

  const { wonIn } = playTyped(referee, test);
  if (wonIn === undefined || countsIn(after).includes(wonIn)) return null;
  const said = after.trim() ? `says ${quoted(after.trim().replace(/\s+/g, " "))}` : "says nothing";
  return `the game is won in ${plural(wonIn, "move")}, but after the last picture it ${said}`;
}

/** The numbers that a text gives as counts of moves or, if it gives none so, all of its numbers. */
function countsIn(text: string): number[] {
  const [tied = [], all = []] = WAYS_TO_COUNT.map((pattern) => [...text.matchAll(pattern)]);
  return (tied.length > 0 ? tied : all).map(([, before, written = before ?? ""]) =>
    /\d/.test(written) ? Number(written) : NUMBER_WORDS.indexOf(written.toLowerCase()),
  );
}
