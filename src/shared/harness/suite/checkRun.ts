import type { Referee } from "../../engine/Referee.js";
import { plural } from "../../engine/text/words.js";
import { describeEnding } from "../../system/process/describeEnding.js";
import type { Limits, Run } from "../../system/process/Run.js";
import { endedWell } from "../../system/process/Run.js";
import type { Job } from "../../system/process/Runner.js";
import { type TestCase, typedLines, wrongBoard } from "./checkCase.js";
import { faultOfOutput } from "./checkConsole.js";

/** The most lines of a board, or of moves, that a failure shows. */
const SHOWN_LINES = 40;

/** What a program did with a case. */
export type CaseRun = Pick<Run, "ending" | "stdout" | "stderr">;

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
