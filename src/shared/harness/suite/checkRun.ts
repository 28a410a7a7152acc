import type { Referee } from "../../engine/Referee.js";
import { plural } from "../../engine/text/words.js";
import { describeEnding, endedWell, type Limits, type Run } from "../../system/process/Run.js";
import type { Job } from "../../system/process/Runner.js";
import { hasNoFile, type TestCase, typedLines, wrongBoard } from "./checkCase.js";
import { faultOfOutput } from "./consoleOutput.js";

/** The most lines of a board, or of moves, that a failure shows. */
const SHOWN_LINES = 40;

/** A line of a stack trace in Java, Node or C#; or the start of one in Python, Go, Rust or Ruby. */
const STACK_TRACE =
  /^[ \t]+at \S.{0,500}(?:\)|:\d+|:line \d+)\r?$|Exception in thread "|^Traceback \(most|^goroutine \d|^thread .{0,99} panicked at|:\d+:in [`']/m;

/** What a program did with a case. */
type CaseRun = Pick<Run, "ending" | "stdout" | "stderr">;

/** How someone else's program is given a case: a board file, and the moves in a second file or else typed. */
export function caseJob(command: string, test: TestCase, limits: Limits): Job {
  const { board, moves, isConsole } = test;
  const files = { "board.txt": board, ...(!isConsole && { "moves.txt": moves }) };
  return {
    command: (pathOf) => [command.trim(), ...Object.keys(files).map(pathOf)].join(" "),
    files: hasNoFile(test) ? {} : files,
    stdin: isConsole ? `${typedLines(test).join("\n")}\n` : undefined,
    limits,
  };
}

/** Judges what someone else's program did with a sound case. Gives why it fails and what it was given, or null. */
export function checkRun(referee: Referee, test: TestCase, run: CaseRun, limits: Limits): string | null {
  const fault = faultOfRun(referee, test, run, limits);
  if (fault === null) return null;
  if (hasNoFile(test)) return `${fault}\nIt was given the name of a file that is not there.`;
  const moves = test.isConsole ? shown("typed", typedLines(test).join("\n")) : shown("moves", test.moves);
  return [fault, ...shown("board", test.board), ...moves].join("\n");
}

/** Whether a program did not end by itself with an answer. A checker's `GameError` is one, whatever it exits with. */
export function hasCrashed(test: TestCase, run: CaseRun): boolean {
  if (run.ending.kind !== "exit") return true;
  if (hasNoFile(test)) return STACK_TRACE.test(`${run.stdout}\n${run.stderr}`);
  return run.ending.status !== 0 && (test.isConsole || refusalIn(run) === undefined);
}

/** Whether a program ended by itself, and printed an answer. */
export function hasAnswered(test: TestCase, run: CaseRun): boolean {
  if (hasNoFile(test)) return !hasCrashed(test, run) && `${run.stdout}${run.stderr}`.trim() !== "";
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
    const exit = `it exited ${status}${isConsole ? "" : " with no line that starts with GameError"}`;
    const how = hasNoFile(test) ? "it printed a stack trace" : exit;
    return [`${who} crashed: ${how}`, ...lines].join("\n").trimEnd();
  }
  if (hasNoFile(test)) return hasAnswered(test, run) ? null : "the game printed no message";
  if (isConsole) return faultOfOutput(referee, test, stdout);
  const refusal = refusalIn(run);
  if (expect !== undefined)
    return status === 0 ? wrongBoard(referee, expect, stdout) : `expected legal moves, but got ${refusal}`;
  if (status !== 0) return null;
  return refusal === undefined
    ? "expected a GameError, but the checker accepted the moves"
    : "the checker printed a GameError, but exited 0";
}
