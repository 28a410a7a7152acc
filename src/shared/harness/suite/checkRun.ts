import { stripVTControlCharacters } from "node:util";
import type { Referee } from "../../engine/Referee.js";
import { Source } from "../../engine/Source.js";
import { plural, quoted } from "../../engine/text/words.js";
import { describeEnding, endedWell, type Limits, type Run } from "../../system/process/Run.js";
import type { Job } from "../../system/process/Runner.js";
import { boardDifference, playTyped, type TestCase, typedLines, wrongBoard } from "./checkCase.js";

/** The most lines of a board, or of moves, that a failure shows. */
const SHOWN_LINES = 40;

/** What a program did with a case. */
type CaseRun = Pick<Run, "ending" | "stdout" | "stderr">;

/** How someone else's program is given a case: a board file, and the moves in a second file or else typed. */
export function caseJob(command: string, test: TestCase, limits: Limits): Job {
  const { board, moves, isConsole } = test;
  const files = { "board.txt": board, ...(!isConsole && { "moves.txt": moves }) };
  return {
    command: (pathOf) => [command.trim(), ...Object.keys(files).map(pathOf)].join(" "),
    files,
    stdin: isConsole ? `${typedLines(test).join("\n")}\n` : undefined,
    limits,
  };
}

/** Judges what someone else's program did with a sound case. Gives why it fails and what it was given, or null. */
export function checkRun(referee: Referee, test: TestCase, run: CaseRun, limits: Limits): string | null {
  const fault = faultOfRun(referee, test, run, limits);
  if (fault === null) return null;
  const moves = test.isConsole ? shown("typed", typedLines(test).join("\n")) : shown("moves", test.moves);
  return [fault, ...shown("board", test.board), ...moves].join("\n");
}

/** Whether a program did not end by itself with an answer. A checker's `GameError` is one, whatever it exits with. */
export function hasCrashed({ isConsole }: TestCase, run: CaseRun): boolean {
  return run.ending.kind !== "exit" || (run.ending.status !== 0 && (isConsole || refusalIn(run) === undefined));
}

/** Whether a program ended by itself, and printed an answer. */
export function hasAnswered(test: TestCase, run: CaseRun): boolean {
  return !hasCrashed(test, run) && (!endedWell(run) || run.stdout.trim() !== "");
}

function refusalIn({ stdout, stderr }: CaseRun): string | undefined {
  return /^GameError.*/m.exec(`${stdout}\n${stderr}`)?.[0].slice(0, 200);
}

function shown(name: string, text: string): string[] {
  if (text.trim() === "") return [`${name}: none`];
  const lines = text.trimEnd().split(/\r?\n/);
  const rest = lines.length > SHOWN_LINES ? [`and ${plural(lines.length - SHOWN_LINES, "more line")}`] : [];
  return [`${name}:`, ...[...lines.slice(0, SHOWN_LINES), ...rest].map((line) => `  ${line}`)];
}

function faultOfRun(referee: Referee, test: TestCase, run: CaseRun, limits: Limits): string | null {
  const { expect, isConsole } = test;
  const { stdout, stderr, ending } = run;
  const who = isConsole ? "the game" : "the checker";
  if (ending.kind !== "exit") return `${who} ${describeEnding(ending, limits)}`;
  const { status } = ending;
  if (hasCrashed(test, run)) {
    const lines = (stderr.trim() || stdout.trim()).split(/\r?\n/, 8).map((line) => line.slice(0, 200));
    const how = `it exited ${status}${isConsole ? "" : " with no line that starts with GameError"}`;
    return [`${who} crashed: ${how}`, ...lines].join("\n").trimEnd();
  }
  if (isConsole) return faultOfOutput(referee, test, stdout);
  const refusal = refusalIn(run);
  if (expect !== undefined)
    return status === 0 ? wrongBoard(referee, expect, stdout) : `expected legal moves, but got ${refusal}`;
  if (status !== 0) return null;
  return refusal === undefined
    ? "expected a GameError, but the checker accepted the moves"
    : "the checker printed a GameError, but exited 0";
}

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
