// What a program's runs come to where the levels are parts: those of a suite, or those of the instructor's own tests.

import { GameError, orError } from "../../../engine/GameError.js";
import { sumOf } from "../../../engine/lists.js";
import { listed, quoted, rounded } from "../../../engine/text/words.js";
import { failureOf, type JunitResults, readJunit } from "../../../harness/junitResults.js";
import { checkRun, hasAnswered } from "../../../harness/suite/checkRun.js";
import { failureText, partMarks, REFUSES_ALL } from "../../../harness/suite/suiteReport.js";
import { decode } from "../../../system/files/readFile.js";
import { describeEnding } from "../../../system/process/Run.js";
import type { AssignedLevel, Assignment, Program } from "../../assignment/Assignment.js";
import { sizeOfPart } from "../../assignment/Assignment.js";
import { blankAnswer, errorAnswer } from "../answers.js";
import type { Answer } from "../Marks.js";
import { answerOfRun, endOfOutput } from "./answerOfRun.js";
import type { KeptRun } from "./runs.js";

/** A case or a test, and why it failed, or null. */
interface Outcome {
  readonly name: string;
  readonly message: string | null;
}

/** What a program earns on each part of a suite, given the run of each case. */
export function answersOfSuite(assignment: Assignment, runs: readonly (readonly KeptRun[])[]): Answer[] {
  const { puzzle, levels } = assignment;
  const parts = levels.map(({ name, points, cases = [] }, part) => ({
    name,
    weight: points,
    cases: cases.map((test, index) => {
      const run = runs[part]?.[index] as KeptRun;
      const message = run.isBuild ? "it did not build" : checkRun(puzzle.referee, test, run, run.limits);
      return { ...test, run, message };
    }),
  }));
  const { refusesAll } = partMarks(parts, true);

  return parts.map(({ cases }, part) => {
    const level = levels[part] as AssignedLevel;
    // Whether a program refuses everything depends on all of its runs.
    const starved = (refusesAll ? runs.flat() : runs[part])?.find(({ ending }) => ending.kind === "starved");
    const first = runs[part]?.[0] as KeptRun;
    if (starved || first.isBuild) return answerOfRun(assignment, level, starved ?? first);
    const total = (key: "seconds" | "wallSeconds") => rounded(sumOf(cases, ({ run }) => run[key]));
    const answer = { ...answerOfPart(level, cases), seconds: total("seconds"), wallSeconds: total("wallSeconds") };
    if (cases.every((test) => !hasAnswered(test, test.run))) {
      const { status, outcome, error } = answerOfRun(assignment, level, first);
      return { ...answer, status, outcome, error, earned: 0 };
    }
    if (!refusesAll || answer.failedCases?.length === cases.length) return answer;
    return { ...answer, status: "unfinished", outcome: `${answer.outcome}. ${REFUSES_ALL}`, earned: 0 };
  });
}

/** What a program earns on each part, given the one run of the instructor's tests. */
export function answersOfTests(assignment: Assignment, run: KeptRun): Answer[] {
  const { seconds, wallSeconds } = run;
  const results = resultsOf(assignment, run);
  return assignment.levels.map((level, index) => {
    if (results === undefined || results instanceof GameError) {
      const failed = results ? errorAnswer("failed", results) : answerOfRun(assignment, level, run);
      // The one run has failed for all parts, and its output is shown once.
      return { ...failed, evidence: { output: index === 0 ? endOfOutput(run) : undefined } };
    }
    const outcomes = (level.tests ?? []).map(({ name }) => ({ name, message: failureOf(results, name) }));
    return { ...answerOfPart(level, outcomes), seconds, wallSeconds };
  });
}

/** Throws `bad-config` for a listed test that is in none of a class's reports, as that would cost everybody its marks. */
export function requireListedTests(assignment: Assignment, runs: Iterable<KeptRun>): void {
  let missing = assignment.levels.flatMap(({ tests = [] }) => tests);
  const found = new Set<string>();
  for (const run of runs) {
    const results = resultsOf(assignment, run);
    if (results === undefined || results instanceof GameError) continue;
    missing = missing.filter(({ name }) => !results.has(name));
    if (missing.length === 0) return;
    for (const [test] of results.values()) if (test) found.add(test.fullName);
  }
  // Where no test ran at all, everybody is held, and the instructor sees what the runs printed.
  const [first] = missing;
  if (!first || found.size === 0) return;
  const names = missing.map(({ name }) => quoted(name));
  const help = `correct the name; nobody was graded. The reports have ${listed([...found], 5)}`;
  throw first.fault(`no student's report has a test named ${listed(names, 4, "or")}`, help);
}

/** The run's report, or why it cannot be read. A run that did not end by itself has none, whatever it has written. */
function resultsOf({ program }: Assignment, run: KeptRun): JunitResults | GameError | undefined {
  const { isBuild, ending, limits, output } = run;
  const { report = "" } = program as Program;
  if (isBuild || ending.kind !== "exit") return undefined;
  if (!output) {
    const what = output === undefined ? `wrote no ${report}` : `left ${report} empty`;
    const help = "code that calls System.exit, or does not compile, stops the tests before they write their report";
    return new GameError("no-answer", `the tests ${describeEnding(ending, limits)}, and ${what}`, { help });
  }
  return orError(() => readJunit(decode(report, Buffer.from(output, "base64"))));
}

/** A part earns its points times the share of its cases or tests that pass. */
function answerOfPart(level: AssignedLevel, outcomes: readonly Outcome[]): Answer {
  const failed = outcomes.filter(({ message }) => message !== null);
  const passed = outcomes.length - failed.length;
  const output = failed.map(({ name, message }) => `FAIL ${name}\n${failureText(message)}`).join("\n\n");
  return {
    ...blankAnswer(failed.length > 0 ? "unfinished" : "solved", `${passed} of ${sizeOfPart(level)} passed`),
    earned: (level.points * passed) / outcomes.length,
    failedCases: failed.map(({ name }) => name),
    evidence: { output: output || undefined },
  };
}
