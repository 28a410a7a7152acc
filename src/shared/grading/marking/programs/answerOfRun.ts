import type { Code } from "../../../engine/codes.js";
import { GameError, orError } from "../../../engine/GameError.js";
import type { LostBudget } from "../../../engine/LostBudget.js";
import { sumOf } from "../../../engine/lists.js";
import { Source } from "../../../engine/Source.js";
import { quoted, rounded } from "../../../engine/text/words.js";
import type { TestCase } from "../../../harness/suite/checkCase.js";
import { checkRun, hasAnswered } from "../../../harness/suite/checkRun.js";
import { failureText, partMarks, REFUSES_ALL } from "../../../harness/suite/suiteReport.js";
import { decode } from "../../../system/files/readFile.js";
import { describeEnding, endedWell } from "../../../system/process/Run.js";
import type { AssignedLevel, Assignment, Program } from "../../assignment/Assignment.js";
import { blankAnswer, errorAnswer, judgeText } from "../answers.js";
import type { Answer } from "../Marks.js";
import type { KeptRun } from "./runs.js";
import { writesFile } from "./runs.js";

const SHOWN = { lines: 20, width: 200 };

/** What a run comes to: a log, which is judged like a file; a claim that there is none; or a failure. */
export function answerOfRun(assignment: Assignment, level: AssignedLevel, run: KeptRun, budget?: LostBudget): Answer {
  const { isBuild, seconds, wallSeconds } = run;
  const answer = judgeRun(assignment, level, run, budget);
  // A solution needs no explaining.
  const output = answer.status === "solved" ? undefined : endOfOutput(run);
  return { ...answer, ...(!isBuild && { seconds, wallSeconds }), evidence: { ...answer.evidence, output } };
}

/**
 * Whether a run gave a log or used up a limit, and so would do the same again. Any other may have failed for want of a
 * library, which the instructor can install. `test` is its case, if the level is a part of a suite.
 */
export function isConclusive(
  assignment: Assignment,
  level: AssignedLevel,
  test: TestCase | undefined,
  run: KeptRun,
): boolean {
  const { kind } = run.ending;
  if (run.isBuild || kind === "starved" || kind === "signal") return false;
  if (kind !== "exit") return true;
  if (test) return hasAnswered(test, run);
  const { status } = judgeRun(assignment, level, run);
  return status === "solved" || status === "unfinished" || status === "illegal";
}

/**
 * The command that a failed run or build could not find, as `sh`, `env` and `make` say it. A path is the student's own.
 */
export function missingTool({ ending, stderr }: KeptRun): string | undefined {
  const isNotFound = ending.kind === "exit" && (ending.status === 127 || /\] Error 127$/m.test(stderr));
  const said = /: ['‘]?([\w.+-]+)['’]?: (?:(?:command )?not found|No such file or directory)$/im.exec(stderr);
  return isNotFound ? said?.[1] : undefined;
}

function judgeRun(assignment: Assignment, level: AssignedLevel, run: KeptRun, budget?: LostBudget): Answer {
  const program = assignment.program as Program;
  const judge = (source: Source | GameError) => judgeText(assignment, level, source, budget).answer;
  const failed = (code: Code, message: string, help?: string) =>
    errorAnswer("failed", new GameError(code, message, { help }));
  const { kind } = run.ending;
  const ending = describeEnding(run.ending, run.limits);
  if (kind === "starved") return blankAnswer("error", `the program ${ending}`);
  if (run.isBuild) return failed("build-failed", `the build ${ending}`, `the build is: ${program.build}`);
  if (kind === "cpu" || kind === "clock") return failed("timeout", `the program ${ending}`);
  if (kind === "memory") return failed("out-of-memory", `the program ${ending}`);
  if (!endedWell(run))
    return failed(
      "crashed",
      `the program ${ending}`,
      kind === "exit" && !run.stderr ? "exit 0, also when there is no solution" : undefined,
    );

  const hasFile = writesFile(program);
  const name = hasFile ? (program.output ?? "the output file") : "the output";
  const source = orError(() =>
    decode(name, hasFile ? Buffer.from(run.output ?? "", "base64") : Buffer.from(run.stdout)),
  );
  if (source instanceof GameError) return judge(source);
  const lines = `${source.text}\n${hasFile ? run.stdout : ""}`.split(/[\r\n]/);
  if (lines.some((line) => line.trim() === program.unsolvable)) {
    if (!level.isUnsolvable)
      return failed(
        "wrong-claim",
        `the program says ${quoted(program.unsolvable ?? "")}, but this level has a solution`,
      );
    return { ...blankAnswer("solved", "it rightly says that there is no solution"), earned: level.points };
  }

  const log = program.answer ? [...source.text.matchAll(program.answer)].at(-1)?.[1] : source.text;
  if (log?.trim()) return judge(new Source(program.answer ? "the answer" : name, log));
  const help = program.unsolvable && `where there is no solution, write the line ${quoted(program.unsolvable)}`;
  if (program.answer && source.text.trim())
    return failed("no-answer", `${name} has no log that fits ${program.answer.source}`, help);
  return failed(
    "no-answer",
    hasFile ? `the program wrote nothing to ${program.output ?? "its output file"}` : "the program printed nothing",
    help,
  );
}

function endOfOutput({ isBuild, stdout, stderr }: KeptRun): string | undefined {
  const who = isBuild ? "the build" : "the program";
  const parts = Object.entries({ "standard output": stdout, "standard error": stderr }).flatMap(([stream, text]) => {
    const lines = text.trimEnd().split(/\r?\n/).slice(-SHOWN.lines);
    const shown = lines.map((line) =>
      `| ${line.length > SHOWN.width ? `${line.slice(0, SHOWN.width)}...` : line}`.trimEnd(),
    );
    return text.trim() ? [`The end of ${who}'s ${stream}:`, ...shown] : [];
  });
  return parts.join("\n") || undefined;
}

/**
 * What a program's runs come to on each part of a suite. Where it answered no case of a part, `failureOf` says how the
 * first of them failed.
 */
export function answersOfParts(
  { puzzle, levels }: Assignment,
  runs: readonly (readonly KeptRun[])[],
  failureOf: (part: number, run: KeptRun) => Answer,
): Answer[] {
  const parts = levels.map(({ name, points, cases = [] }, part) => ({
    name,
    weight: points,
    cases: cases.map((test, index) => {
      const run = runs[part]?.[index] as KeptRun;
      const message = run.isBuild ? "it did not build" : checkRun(puzzle.referee, test, run, run.limits);
      return { ...test, run, message };
    }),
  }));
  const { marks, refusesAll } = partMarks(parts, true);

  return parts.map(({ cases }, part) => {
    // Whether a program refuses everything depends on all of its runs.
    const starved = (refusesAll ? runs.flat() : runs[part])?.find(({ ending }) => ending.kind === "starved");
    if (starved) return failureOf(part, starved);
    const first = runs[part]?.[0] as KeptRun;
    if (first.isBuild) return failureOf(part, first);
    const failed = cases.filter(({ message }) => message !== null);
    const passed = cases.length - failed.length;
    const outcome = `${passed} of ${cases.length} cases passed${refusesAll && passed > 0 ? `. ${REFUSES_ALL}` : ""}`;
    const answer = cases.every((test) => !hasAnswered(test, test.run))
      ? failureOf(part, first)
      : blankAnswer(failed.length > 0 || refusesAll ? "unfinished" : "solved", outcome);
    const total = (key: "seconds" | "wallSeconds") => rounded(sumOf(cases, ({ run }) => run[key]));
    const output = failed.map(({ name, message }) => `FAIL ${name}\n${failureText(message)}`).join("\n\n");
    return {
      ...answer,
      earned: marks[part]?.score ?? 0,
      seconds: total("seconds"),
      wallSeconds: total("wallSeconds"),
      failedCases: failed.map(({ name }) => name),
      evidence: { output: output || undefined },
    };
  });
}
