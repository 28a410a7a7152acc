// Judges what a console game has printed: its pictures, and what it says of a win.

import { stripVTControlCharacters } from "node:util";
import type { ConsoleRules, Referee, Screen } from "../../engine/Referee.js";
import { Source } from "../../engine/Source.js";
import { plural, quoted } from "../../engine/text/words.js";
import { boardDifference, playTyped, type TestCase } from "./checkCase.js";

/** The words that tell a win. `won't` is none. */
const WIN = /\b(?:won(?!['’]t)|win(?:s|ner)?|solved|congratulations)\b/i;
/** What denies it: a word before it, as in `not solved yet`, or just after it, as in `Solved: no`. */
const DENIAL = { before: /\b(?:not?|never|without|before|until)\b|n['’]t\b/i, after: /^ ?[:=] ?(?:no|false|0)\b/i };
/** What shows that a sentence may be a rule or a question: `reach * to win`, `you win if`. */
const HEDGE = /\b(?:if|when|once|can|will|must|to|for|by)\b|\?/i;

const NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve".split(" ");
const NUMBER = `\\b(\\d{1,9}|${NUMBER_WORDS.join("|")})\\b`;
/** `in 3 moves`, `in three valid moves` */
const STATED_COUNT = new RegExp(`\\bin ${NUMBER} (?:[a-z]+ )?moves?\\b`, "gi");
const ANY_NUMBER = new RegExp(NUMBER, "gi");

/** What is wrong with all that a console game printed for a sound case, or null. */
export function faultOfOutput(referee: Referee, test: TestCase, stdout: string): string | null {
  const expected = referee.normalize(new Source("the expected board", test.expect ?? ""));
  const output = stripVTControlCharacters(stdout);
  const { opening, screens } = (referee.console as ConsoleRules).screensIn(output, expected.split("\n").length);
  const [first] = screens;
  if (!first) return `the game printed no picture of the board; its output ends ${quoted(output.trim().slice(-60))}`;

  const { wonIn } = playTyped(referee, test);
  const isExpected = ({ picture }: Screen) => picture === expected;
  // A prompt such as "Your move to win:" is said after every picture, and tells nothing.
  const tellsWin = ({ after }: Screen, index: number) => {
    const saidBefore = new Set(sentencesOfWin(screens[index - 1]?.after ?? ""));
    return sentencesOfWin(after).some((sentence) => !saidBefore.has(sentence));
  };
  // After a win, the game may start again.
  const won = wonIn === undefined ? -1 : screens.findIndex((screen, at) => isExpected(screen) && tellsWin(screen, at));
  const last = screens.at(won) as Screen;
  if (!isExpected(last)) return `the last picture is not the expected one\n${boardDifference(expected, last.picture)}`;

  // What a game says before the first move are its rules, also when it says them again.
  const rules = new Set(sentencesOfWin(`${opening}\n${first.after}`));
  const claim = (wonIn === undefined ? screens : screens.slice(0, won))
    .flatMap(({ after }) => sentencesOfWin(after))
    .find((sentence) => !rules.has(sentence) && !HEDGE.test(sentence));
  if (claim) return `the game is not won, but it says ${quoted(claim)}`;
  if (wonIn === undefined) return null;

  const isTold = won >= 0;
  if (isTold && countsIn(last.after).includes(wonIn)) return null;
  const said = last.after.trim() ? `says ${quoted(last.after.trim().replace(/\s+/g, " "))}` : "says nothing";
  const how = isTold ? "" : '\na win is told with "won", "win", "solved" or "congratulations"';
  return `the game is won in ${plural(wonIn, "move")}, but after that picture it ${said}${how}`;
}

/** The sentences that speak of a win and do not deny it, each without the prompts that share its line. */
function sentencesOfWin(text: string): string[] {
  return text.split(/\n|(?<=[.!?>])/).flatMap((sentence) => {
    const word = WIN.exec(sentence);
    if (!word || DENIAL.before.test(sentence.slice(0, word.index))) return [];
    return DENIAL.after.test(sentence.slice(word.index + word[0].length)) ? [] : sentence.trim();
  });
}

/** The numbers that a text gives as `in 3 moves` or, if it gives none so, all of its numbers. */
function countsIn(text: string): number[] {
  const stated = [...text.matchAll(STATED_COUNT)];
  return (stated.length > 0 ? stated : [...text.matchAll(ANY_NUMBER)]).map(([, written = ""]) =>
    /\d/.test(written) ? Number(written) : NUMBER_WORDS.indexOf(written.toLowerCase()),
  );
}
