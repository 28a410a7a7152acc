import { createReadStream } from "node:fs";
import { UsageError } from "../engine/GameError.js";
import { exitStatus } from "../engine/Result.js";
import { AnswerPattern } from "../engine/reading/answer.js";
import { figure } from "../engine/text/words.js";
import { episodeJudge, Totals } from "../harness/batch/episodes.js";
import { readEpisode } from "../harness/batch/readEpisode.js";
import { logResult, safeJson } from "../reports/json.js";
import { readLines } from "../system/files/readFile.js";
import { CHECK_EXITS, VERDICT_OPTIONS } from "./checkFiles.js";
import { expectLongRun } from "./expectLongRun.js";
import { AGENT_OPTIONS, notationFrom, notationOption, ruleOptions, rulesFrom } from "./flags.js";
import { isStudentsCopy } from "./installed.js";
import type { Command } from "./main.js";
import { parseArguments, switched } from "./parseArguments.js";
import { showProgress, stderr, stdout } from "./terminal.js";

/** Results are written once they come to this many characters, and always before more input is waited for. */
const HELD_BACK = 65_536;

/** `batch [FILE]` */
export const run: Command = async (puzzle, args) => {
  const { operands, flags } = await parseArguments(args, {
    name: `${puzzle.command} batch`,
    operands: ["[FILE]"],
    summary: `Judges a game on each line of a file, or of standard input, and writes a line of JSON for each.
A line is {"id": 1, "board": "...", "moves": "..."}. The board may be a list of rows, and the
moves a list with one move in each item. In place of "moves", "turns" is a list of replies.`,
    options: {
      ...AGENT_OPTIONS,
      ...notationOption(puzzle),
      ...ruleOptions(puzzle),
      shortest: switched("Add fewest, the proved optimum of each board, or null"),
      ...(puzzle.hasPartialCredit && { lost: switched("Search for the move that lost each unfinished game") }),
      ...VERDICT_OPTIONS,
    },
    examples: [
      ["episodes.jsonl > results.jsonl", "Judge every game"],
      ["replies.jsonl --skip-blocked --stop-at-win --answer '<answer>(.*?)</answer>'", "Judge a model's replies"],
    ],
    epilogue: CHECK_EXITS,
  });
  const [path = "-"] = operands;
  const { strict, shortest, lost } = flags as typeof flags & { lost?: boolean };
  if (shortest && isStudentsCopy()) throw new UsageError("the tool in a students' pack solves nothing");
  const answer = flags.answer === undefined ? undefined : new AnswerPattern(flags.answer);
  const notation = await notationFrom(puzzle, flags);
  const judge = episodeJudge(puzzle, { rules: rulesFrom(puzzle, flags), notation, answer, strict, shortest, lost });

  expectLongRun();

  const totals = new Totals();
  let status = 0;
  let number = 0;
  let output = "";
  const flush = () => {
    stdout.write(safeJson(output));
    output = "";
    showProgress(() => `judged ${figure(totals.count)}`);
  };
  for await (const lines of readLines(path === "-" ? process.stdin : createReadStream(path), path)) {
    for (const line of lines) {
      number++;
      if (line?.trim() === "") continue;
      const { id, episode } = readEpisode(line, path, number);
      const judged = judge(episode);
      totals.add(judged);
      const { result, fewest } = judged;
      status = Math.max(status, exitStatus(result, flags["require-solved"] === true));
      const crates = puzzle.hasPartialCredit ? (result.crates ?? null) : undefined;
      output += `{"id":${id},${JSON.stringify(Object.assign(logResult(result), { crates, fewest })).slice(1)}\n`;
      if (output.length > HELD_BACK || shortest || lost) flush();
    }
    flush();
    if (stdout.isClosed) break;
  }

  if (totals.count === 0) throw new UsageError(`there is nothing to check in ${path === "-" ? "the input" : path}`);
  stderr.write(`${totals.inWords(puzzle.unit).join("\n")}\n`);
  return status;
};
