import { notationFrom, rulesFrom } from "../../shared/cli/flags.js";
import type { Command } from "../../shared/cli/main.js";
import { parseArguments } from "../../shared/cli/parseArguments.js";
import { Searcher, searchOptions } from "../../shared/cli/search/Searcher.js";
import { SearchReport, statusesInWords } from "../../shared/cli/search/SearchReport.js";
import { paintFor, stderr } from "../../shared/cli/terminal.js";
import { LostBudget } from "../../shared/engine/LostBudget.js";
import { LIMITS } from "../../shared/engine/limits.js";
import { sumOf } from "../../shared/engine/lists.js";
import { exitStatus, type Result, VERDICTS } from "../../shared/engine/Result.js";
import { gaveUp } from "../../shared/engine/Solver.js";
import { printable } from "../../shared/engine/text/printable.js";
import { plural } from "../../shared/engine/text/words.js";
import { diagnosticsOf, drawingsOf, nameOf, outcomeOf } from "../../shared/reports/checkReport.js";
import { logResult } from "../../shared/reports/json.js";
import { Original } from "../../shared/system/files/Original.js";
import { Game } from "../Game.js";
import { rulesOn } from "../io/Level.js";
import { Parser } from "../io/Parser.js";
import type { Move } from "../moves/Move.js";
import { type Played, playAll } from "../referee/judgeFile.js";
import { ShortenedFile } from "../referee/ShortenedFile.js";
import { isSavedGame } from "../referee/SolutionFile.js";
import { findingJson } from "../referee/solver.js";
import { playInSteps } from "../solver/model/Route.js";
import { DEFAULT_TIMEOUT } from "../solver/solve.js";
import { BOARD_OPTIONS, boardFinder } from "./boardFinder.js";

const HELP = {
  operands: ["FILE"],
  summary: `Looks for a solution with fewer steps than each log in the file, and never gives a longer one.
Prints the file with each shorter solution added, as solve does. The board is found as in checking.`,
  examples: [
    ["mine.lurd --board levels.sok --level 12", "Shorten a solution to one level"],
    ["solved.sok --jobs 2 --output solved.sok", "Shorten every solution in a collection"],
  ],
  epilogue: "Exit status: 0 every log solves or is a snapshot, 1 not so, 2 no judgement was possible.",
} as const;

const PULLS = "; this solution pulls, which --no-pull would forbid";

/** A log's result in JSON. One that does not solve has its verdict as its status, and the fields of checking too. */
interface Entry extends Omit<ReturnType<typeof findingJson>, "status">, Pick<Result, "level" | "title"> {
  readonly status: string;
  /** The steps that were given. */
  readonly before: number | null;
}

/** `sokoban-check shorten FILE` */
export const run: Command = async (puzzle, args) => {
  const { operands, flags } = await parseArguments(args, {
    ...HELP,
    name: `${puzzle.command} shorten`,
    options: { ...BOARD_OPTIONS, ...searchOptions(puzzle, DEFAULT_TIMEOUT) },
  });
  const [path] = operands;
  const options = await boardFinder(flags, await notationFrom(puzzle, flags))(path);
  const rules = { ...options.rules, ...rulesFrom(puzzle, flags) };
  const judging = { ...options, rules, stepLimit: LIMITS.convertedSteps, lostBudget: LostBudget.forGames() };
  const original = new Original(path);
  const parser = new Parser(original.source, options.notation);
  const logs = playAll(parser, path, judging);
  const isAlone = logs.length === 1;
  const hasSolution = logs.some(({ result }) => result.verdict === "solved");
  const isSnapshot = ({ result }: Played) =>
    // Beside a solution, any unfinished log that claims nothing is one.
    isSavedGame(result) || (hasSolution && result.verdict === "unfinished" && !result.falseClaim);

  const output = new ShortenedFile(original.source.text, parser, logs, options);
  const report = new SearchReport(flags, original, output.file);
  const searcher = new Searcher<Move>(puzzle, flags, logs.length);
  const searches = logs.map((log) => {
    const { result, level } = log;
    const label = isAlone ? "" : `${nameOf(result, false)}: `;
    if (!level || result.verdict !== "solved") return { log, label };
    const known = playInSteps(new Game(level.board, rules), log.moves);
    const request = { board: level, rules: { pulls: rulesOn(level, rules).pulls }, known, label };
    return { log, label, board: level, outcome: searcher.search(request) };
  });

  const paint = paintFor(stderr);
  const results: Entry[] = [];
  for (const { log, label, board, outcome } of searches) {
    const { result } = log;
    const drawn = isSnapshot(log)
      ? []
      : (board ? diagnosticsOf : drawingsOf)(result, paint).map((text) => `${text}\n\n`);
    const say = (line: string) => drawn.join("") + printable(`${label}${result.verdict}: ${line}`);
    if (!board) {
      report.say(say(isSnapshot(log) ? "a snapshot is not shortened" : `not shortened: ${outcomeOf(result)}`));
      results.push({
        ...logResult(result),
        ...findingJson(undefined, gaveUp(0)),
        status: result.verdict,
        before: null,
      });
      continue;
    }
    const { finding, remark } = await outcome;
    const before = result.counts.steps;
    const startsPulling = result.counts.pulls === 0 && finding.moves.some(({ kind }) => kind === "pull");
    output.add(log, finding.moves);
    report.write(output.next());
    report.say(say(`${plural(before, "step")} given; ${remark}${startsPulling ? PULLS : ""}`));
    results.push({
      level: result.level,
      title: result.title,
      ...findingJson(board, finding, options.notation?.moves),
      before,
    });
  }

  report.write(output.next());

  const saved = sumOf(results, ({ before, steps }) => (before ?? 0) - (steps ?? 0));
  const totals = `${plural(logs.length, "log")}: ${statusesInWords(VERDICTS, results)}; ${plural(saved, "step")} saved`;
  if (!isAlone) report.say(`\n${totals}`);
  report.finish(() => ({ version: 1, results }));
  return logs.reduce((worst, log) => Math.max(worst, isSnapshot(log) ? 0 : exitStatus(log.result, true)), 0);
};
