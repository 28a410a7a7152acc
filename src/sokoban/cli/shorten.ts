import { notationFrom, rulesFrom } from "../../shared/cli/flags.js";
import type { Command } from "../../shared/cli/main.js";
import { parseArguments } from "../../shared/cli/parseArguments.js";
import { Searcher, searchOptions } from "../../shared/cli/search/Searcher.js";
import { SearchReport, statusesInWords } from "../../shared/cli/search/SearchReport.js";
import { paintFor, stderr } from "../../shared/cli/terminal.js";
import { GameError, orError } from "../../shared/engine/GameError.js";
import { LostBudget } from "../../shared/engine/LostBudget.js";
import { LIMITS } from "../../shared/engine/limits.js";
import { sumOf } from "../../shared/engine/lists.js";
import { exitStatus, type Result, VERDICTS } from "../../shared/engine/Result.js";
import { gaveUp } from "../../shared/engine/Solver.js";
import { printable } from "../../shared/engine/text/printable.js";
import { plural } from "../../shared/engine/text/words.js";
import { diagnosticsOf, drawingsOf, nameOf, outcomeOf } from "../../shared/reports/checkReport.js";
import { logResult } from "../../shared/reports/json.js";
import { readSource } from "../../shared/system/files/readFile.js";
import { Game } from "../Game.js";
import { type Level, openLevel, rulesOn } from "../io/Level.js";
import { Parser } from "../io/Parser.js";
import type { Move } from "../moves/Move.js";
import { type Played, playAll } from "../referee/judgeFile.js";
import { playInSteps } from "../solver/model/Route.js";
import { DEFAULT_TIMEOUT } from "../solver/solve.js";
import { BOARD_OPTIONS, boardFinder } from "./boardFinder.js";
import { findingJson, needCourseLogs, SolutionFile } from "./solutions.js";

const HELP = {
  operands: ["FILE"],
  summary: `Looks for a solution with fewer steps than each log in the file, and never gives a longer one.
Prints a file that the checker accepts, as solve does. The board is found as in checking.`,
  examples: [
    ["mine.lurd --board levels.sok --level 12", "Shorten a solution to one level"],
    ["solved.sok --jobs 2 --output shorter.sok", "Shorten every solution in a collection"],
  ],
  epilogue: "Exit status: 0 every log solves, 1 one is unfinished, illegal or malformed, 2 no judgement was possible.",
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
  const judging = { ...options, rules, maxSteps: LIMITS.convertedSteps, lostBudget: LostBudget.forGames() };
  const parser = new Parser(readSource(path), options.notation);
  const logs = playAll(parser, path, judging);
  const isAlone = logs.length === 1;
  const unsolved = flags.board === undefined && flags.level === undefined ? unsolvedLevels(parser, logs) : [];

  const needsCourseLog = needCourseLogs([...logs.flatMap(({ level }) => level ?? []), ...unsolved], rules);

  const report = new SearchReport(flags);
  const searcher = new Searcher<Move>(puzzle, flags);
  const searches = logs.map((log) => {
    const { result, level } = log;
    const label = isAlone ? "" : `${nameOf(result, false)}: `;
    if (!level || result.verdict !== "solved") return { result, label };
    const board = { ...level, steps: options.notation?.moves, needsCourseLog };
    const searchRules = rulesOn(level, { pulls: rules.pulls });
    const known = playInSteps(new Game(level.board, rules), log.moves);
    return { result, label, board, outcome: searcher.search({ board, rules: searchRules, known, label }) };
  });

  const paint = paintFor(stderr);
  const results: Entry[] = [];
  const file = new SolutionFile(report, unsolved, isAlone && unsolved.length === 0);
  for (const { result, label, board, outcome } of searches) {
    const drawn = (board ? diagnosticsOf : drawingsOf)(result, paint).map((text) => `${text}\n\n`);
    const say = (line: string) => drawn.join("") + printable(`${label}${result.verdict}: ${line}`);
    if (!board) {
      report.say(say(`not shortened: ${outcomeOf(result)}`));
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
    file.add(board, finding.moves);
    report.say(say(`${plural(before, "step")} given; ${remark}${startsPulling ? PULLS : ""}`));
    results.push({ level: result.level, title: result.title, ...findingJson(board, finding), before });
  }

  file.end();

  const saved = sumOf(results, ({ before, steps }) => (before ?? 0) - (steps ?? 0));
  const totals = `${plural(logs.length, "log")}: ${statusesInWords(VERDICTS, results)}; ${plural(saved, "step")} saved`;
  if (!isAlone) report.say(`\n${totals}`);
  report.finish(() => ({ version: 1, results }));
  return logs.reduce((worst, { result }) => Math.max(worst, exitStatus(result, true)), 0);
};

/** The levels of the file that have no solution. The output keeps them, so that the others keep their numbers. */
function unsolvedLevels(parser: Parser, logs: readonly Played[]): Level[] {
  const file = orError(() => parser.parse());
  if (file instanceof GameError || file.boards.length < 2) return [];
  const solved = new Set(logs.flatMap(({ result, board }) => (result.verdict === "solved" ? board : [])));
  return file.boards
    .filter((board) => !solved.has(board))
    .map((board) => orError(() => openLevel(file, board)))
    .filter((level): level is Level => !(level instanceof GameError));
}
