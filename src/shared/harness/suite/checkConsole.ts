import { stripVTControlCharacters } from "node:util";
import type { Referee } from "../../engine/Referee.js";
import { Source } from "../../engine/Source.js";
import { plural, quoted } from "../../engine/text/words.js";
import { boardDifference } from "./boardDifference.js";
import { playTyped, type TestCase } from "./checkCase.js";

const NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve".split(" ");
const NUMBER = `\\b(\\d{1,9}|${NUMBER_WORDS.join("|")})\\b`;
/** `in 3 moves`, `in three valid moves` */
const STATED_COUNT = new RegExp(`\\bin ${NUMBER} (?:[a-z]+ )?moves?\\b`, "gi");
const ANY_NUMBER = new RegExp(NUMBER, "gi");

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

/** The numbers that a text gives as `in 3 moves` or, if it gives none so, all of its numbers. */
function countsIn(text: string): number[] {
  const stated = [...text.matchAll(STATED_COUNT)];
  return (stated.length > 0 ? stated : [...text.matchAll(ANY_NUMBER)]).map(([, written = ""]) =>
    /\d/.test(written) ? Number(written) : NUMBER_WORDS.indexOf(written.toLowerCase()),
  );
}
