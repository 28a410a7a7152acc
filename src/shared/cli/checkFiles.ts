import type { InferredOptionTypes } from "yargs";
import { GameError, internalError, orError, UsageError } from "../engine/GameError.js";
import { LostBudget } from "../engine/LostBudget.js";
import type { Puzzle } from "../engine/Puzzle.js";
import type { JudgeOptions, Moment } from "../engine/Referee.js";
import { type Result, strictly, unplayed, verdictOf } from "../engine/Result.js";
import { AnswerPattern, judgeAnswer } from "../engine/reading/answer.js";
import type { Source } from "../engine/Source.js";
import { printable } from "../engine/text/printable.js";
import { figure, listed } from "../engine/text/words.js";
import { checkReport } from "../reports/checkReport.js";
import { replayPage } from "../reports/pages/replay/replayPage.js";
import { findFiles } from "../system/files/findFiles.js";
import { readSource } from "../system/files/readFile.js";
import { deliver, reportOptions } from "./deliver.js";
import { expectLongRun } from "./expectLongRun.js";
import { AGENT_OPTIONS, rulesFrom } from "./flags.js";
import { switched } from "./parseArguments.js";
import { showProgress, stderr, stdout } from "./terminal.js";

/** The flags that make verdicts and exit statuses stricter. */
export const VERDICT_OPTIONS = {
  strict: switched("Count a warning in the log's file as malformed"),
  "require-solved": switched("Exit 1 for legal play that does not solve the puzzle"),
} as const;

/** The flags that checking has in every game. */
export const CHECK_OPTIONS = {
  ...VERDICT_OPTIONS,
  trace: switched("Print the board after each move"),
  ...AGENT_OPTIONS,
  ...reportOptions("html"),
} as const;

/** A run is long with more files than this, or with a file of more characters. */
const LONG_RUN = { files: 200, characters: 200_000 };

/** What the help says of exit statuses. */
export const CHECK_EXITS = `Exit status: 0 solved or unfinished; 1 illegal, malformed, or headed Solution and unfinished;
2 no judgement was possible.`;

/**
 * Judges the logs in files and folders, each with the options that `optionsFor` gives, and reports. Gives the exit
 * status.
 */
export async function checkFiles(
  puzzle: Puzzle,
  paths: readonly string[],
  flags: InferredOptionTypes<typeof CHECK_OPTIONS>,
  optionsFor: (path: string) => Promise<JudgeOptions>,
): Promise<number> {
  const { referee } = puzzle;
  const files = findFiles(paths, puzzle.extensions);
  const traceTo = flags.format === "text" || flags.output ? stdout : stderr;
  const answer = flags.answer === undefined ? undefined : new AnswerPattern(flags.answer);
  const lostBudget = LostBudget.forGames();
  const results: Result[] = [];
  const keep = (judged: Result[]) => {
    for (const result of judged) results.push(flags.strict ? strictly(result) : result);
  };

  for (const [index, { path, isNamed }] of files.entries()) {
    const progress = (detail = "") => showProgress(() => `checking ${index + 1} of ${files.length}: ${path}${detail}`);
    progress();
    try {
      const source = orError(() => readSource(path));
      if (source instanceof GameError) {
        keep([unplayed(path, verdictOf(source), source, referee.noCounts)]);
      } else if (isNamed || !referee.holdsOnlyBoards(source)) {
        if (files.length > LONG_RUN.files || source.text.length > LONG_RUN.characters) expectLongRun();
        const options = await optionsFor(path);
        // A board in an assignment's own glyphs could not be recognised until its notation was known.
        if (!isNamed && options.notation && referee.holdsOnlyBoards(source, options.notation)) continue;
        const onProgress = (moves: number) => progress(`, move ${figure(moves)}`);
        const watch = flags.trace ? () => tracer(source, traceTo) : undefined;
        const judging = {
          ...options,
          rules: { ...options.rules, ...rulesFrom(puzzle, flags) },
          lostBudget,
          recordsWith: flags.format === "html" ? puzzle.codec : undefined,
          watch,
          onProgress: stderr.isTerminal ? onProgress : undefined,
        };
        keep(judgeAnswer(referee, source, judging, answer));
      }
    } catch (fault) {
      if (fault instanceof UsageError) throw fault;
      keep([unplayed(path, "error", internalError(fault), referee.noCounts)]);
    }
  }

  if (results.length === 0) {
    const help = `a folder stands for the ${listed(puzzle.extensions)} files below it that hold moves`;
    throw new UsageError(`there is nothing to check in ${listed(paths)}`, help);
  }

  const report = checkReport(puzzle.command, results, flags["require-solved"] === true);
  if (flags.format !== "html") return deliver(report, flags);
  const { writePage } = await import("./installed.js");
  return deliver(report, flags, { html: () => writePage(puzzle, replayPage(listed(paths, 3), results)) });
}

function tracer(source: Source, stream: typeof stdout): (moment: Moment) => void {
  let move = 0;
  return ({ text, offset, length, isBlocked, print }) => {
    if (stream.isClosed) return;
    const heading = length === 0 ? `start of ${source.name}` : `move ${++move}: ${text.slice(offset, offset + length)}`;
    stream.write(`${printable(heading)}${isBlocked ? " (blocked, and skipped)" : ""}\n${print()}\n\n`);
  };
}
