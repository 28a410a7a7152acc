import type { Code } from "../../../engine/codes.js";
import { GameError, orError } from "../../../engine/GameError.js";
import type { LostBudget } from "../../../engine/LostBudget.js";
import { Source } from "../../../engine/Source.js";
import { withoutTerminalCodes } from "../../../engine/text/lines.js";
import { quoted } from "../../../engine/text/words.js";
import { decode } from "../../../system/files/readFile.js";
import { describeEnding, endedWell } from "../../../system/process/Run.js";
import type { AssignedLevel, Assignment, Program } from "../../assignment/Assignment.js";
import { blankAnswer, errorAnswer, judgeText } from "../answers.js";
import type { Answer } from "../Marks.js";
import type { KeptRun } from "./runs.js";
import { writesFile } from "./runs.js";

const SHOWN = { lines: 20, width: 200 };

/** What to change after each kind of failure. It tells nothing of the level, so it suits a hidden one too. */
export const ADVICE: Partial<Record<Code, string>> = {
  timeout: "make the program faster, and see that it never loops for ever or waits for input",
  "out-of-memory": "make the program keep less in memory at once",
  crashed: "the program must end by itself with the exit status 0, also where it finds no solution",
};

/** What a run comes to: a log, which is judged like a file; a claim that there is none; or a failure. */
export function answerOfRun(assignment: Assignment, level: AssignedLevel, run: KeptRun, budget?: LostBudget): Answer {
  const { isBuild, seconds, wallSeconds } = run;
  const answer = judgeRun(assignment, level, run, budget);
  // A solution needs no explaining.
  const output = answer.status === "solved" ? undefined : endOfOutput(run);
  return { ...answer, ...(!isBuild && { seconds, wallSeconds }), evidence: { ...answer.evidence, output } };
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
  const failed = (code: Code, message: string, help = ADVICE[code]) =>
    errorAnswer("failed", new GameError(code, message, { help }));
  const { kind } = run.ending;
  const ending = describeEnding(run.ending, run.limits);
  if (kind === "starved") return blankAnswer("error", `the program ${ending}`);
  if (run.isBuild) return failed("build-failed", `the build ${ending}`, `the build is: ${program.build}`);
  if (kind === "cpu" || kind === "clock") return failed("timeout", `the program ${ending}`);
  if (kind === "memory") return failed("out-of-memory", `the program ${ending}`);
  if (!endedWell(run)) return failed("crashed", `the program ${ending}`);

  const hasFile = writesFile(program);
  const name = hasFile ? (program.output ?? "the output file") : "the output";
  const source = orError(() =>
    decode(name, hasFile ? Buffer.from(run.output ?? "", "base64") : Buffer.from(run.stdout)),
  );
  if (source instanceof GameError) return judge(source);
  const lines = withoutTerminalCodes(`${source.text}\n${hasFile ? run.stdout : ""}`).split(/[\r\n]/);
  if (lines.some((line) => line.trim() === program.unsolvable)) {
    if (!level.isUnsolvable)
      return failed(
        "wrong-claim",
        `the program says ${quoted(program.unsolvable ?? "")}, but this level has a solution`,
      );
    return { ...blankAnswer("solved", "it rightly says that there is no solution"), earned: level.points };
  }

  const log = program.answer?.in(source) ?? source;
  if (log instanceof Source && log.text.trim())
    return judge(program.answer ? new Source("the answer", log.text.trimStart()) : log);
  const help = program.unsolvable && `where there is no solution, write the line ${quoted(program.unsolvable)}`;
  if (program.answer && source.text.trim())
    return failed("no-answer", `${name} has no log that fits ${program.answer.source}`, help);
  return failed(
    "no-answer",
    hasFile ? `the program wrote nothing to ${program.output ?? "its output file"}` : "the program printed nothing",
    help,
  );
}

/** The last lines that a run or a build printed, if it printed any. */
export function endOfOutput({ isBuild, stdout, stderr }: KeptRun): string | undefined {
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
