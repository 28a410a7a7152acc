import { stringify } from "csv-stringify/sync";
import { notationFrom, notationOption, ruleOptions, rulesFrom } from "../../shared/cli/flags.js";
import type { Command } from "../../shared/cli/main.js";
import { parseArguments, switched, valued } from "../../shared/cli/parseArguments.js";
import { paintFor, stderr, stdout } from "../../shared/cli/terminal.js";
import { GameError, orError } from "../../shared/engine/GameError.js";
import { exitStatus, type Result, unplayed, verdictOf } from "../../shared/engine/Result.js";
import { printable } from "../../shared/engine/text/printable.js";
import { figure, listed, plural } from "../../shared/engine/text/words.js";
import { nameOf, outcomeOf, painted } from "../../shared/reports/checkReport.js";
import { writeJson } from "../../shared/reports/json.js";
import { findFiles } from "../../shared/system/files/findFiles.js";
import { readSource } from "../../shared/system/files/readFile.js";
import { writeOutput } from "../../shared/system/files/writeFile.js";
import { type Counts, NO_COUNTS } from "../Game.js";
import { pickBoard } from "../io/Level.js";
import { hasLog, Parser } from "../io/Parser.js";
import { givenBoard } from "../referee/chooseBoard.js";
import { judgeFile } from "../referee/judgeFile.js";
import { type LevelRow, listLevels } from "../referee/listLevels.js";
import { referee } from "../referee/referee.js";

const WRITERS = { text: writeTable, csv: writeCsv, json: writeLevelsJson };
/** A longer title is cut in the table, so that it does not push every row off the screen. */
const TITLE_WIDTH = 40;

/** `sokoban-check levels FILE [LOGS...]` */
export const run: Command = async (puzzle, args) => {
  const { operands, flags } = await parseArguments(args, {
    name: `${puzzle.command} levels`,
    operands: ["FILE", "[LOGS]..."],
    summary: `Lists a collection: each level's title, size and crates, its best solution and its problems.
Solutions are the logs in the collection itself, and in any further files and folders.`,
    options: {
      ...notationOption(puzzle),
      ...ruleOptions(puzzle),
      "require-solved": switched("Exit 1 if any level lacks a solution"),
      format: { ...valued("The kind of list"), choices: ["text", "csv", "json"], default: "text" },
      output: valued("Write the list to this file, and still print the text"),
    },
    examples: [
      ["levels.sok", "See what a collection holds"],
      ["levels.sok solutions/ --require-solved", "Fail unless every level has a solution in that folder"],
    ],
    epilogue: "Exit status: 0 listed, 1 a level has no solution under --require-solved, 2 a file cannot be read.",
  });
  const [path, ...logPaths] = operands;
  const logFiles = findFiles(logPaths, puzzle.extensions);

  const source = readSource(path);
  const notation = await notationFrom(puzzle, flags);
  const rules = rulesFrom(puzzle, flags);
  const parser = new Parser(source, notation);
  const file = parser.parse();
  if (file.boards.length === 0) pickBoard(file, undefined);
  const own = file.sections.some(hasLog) ? judgeFile(parser, path, { rules }).map(({ result }) => result) : [];
  const given = logFiles.length > 0 ? givenBoard(() => source, undefined, notation) : {};
  const others = logFiles.flatMap(({ path, isNamed }): Result<Counts>[] => {
    const log = orError(() => readSource(path));
    if (log instanceof GameError) return [unplayed(path, verdictOf(log), log, NO_COUNTS)];
    // A folder of solutions may hold the collection too.
    return log.text === source.text || (!isNamed && referee.holdsOnlyBoards(log, notation))
      ? []
      : referee.judge(log, { ...given, rules });
  });
  const results = [...own, ...others];
  const rows = listLevels(file, results, rules);

  const written = WRITERS[flags.format](rows);
  if (flags.output) writeOutput(flags.output, written);
  stdout.write(flags.output ? writeTable(rows) : written);
  for (const result of results.filter((result) => exitStatus(result, false) > 0)) {
    stderr.write(
      `${painted(result.verdict, paintFor(stderr), 10)} ${printable(`${nameOf(result)}: ${outcomeOf(result)}`)}\n`,
    );
  }
  if (results.some(({ error }) => error?.code === "unreadable")) return 2;
  const unsolved = rows.flatMap(({ best, number }) => (best ? [] : String(number)));
  if (!flags["require-solved"] || unsolved.length === 0) return 0;
  stderr.write(`There is no solution for level${unsolved.length > 1 ? "s" : ""} ${listed(unsolved, 10)}.\n`);
  return 1;
};

function writeTable(rows: readonly LevelRow[]): string {
  const cut = (title: string) => (title.length > TITLE_WIDTH ? `${title.slice(0, TITLE_WIDTH - 3)}...` : title);
  const table = [
    ["level", "title", "size", "crates", "steps", "pushes", "problems"],
    ...rows.map(({ number, title, width, height, crates, best, problems }) => [
      String(number),
      cut(printable(title ?? "")),
      width === null ? "-" : `${width}x${height}`,
      ...[crates, best?.steps, best?.pushes].map((count) => String(count ?? "-")),
      printable(problems.map(({ code, message }) => `${code}: ${message}`).join("; ")),
    ]),
  ];
  const widths = table.reduce((most, cells) => cells.map((cell, at) => Math.max(cell.length, most[at] ?? 0)), [0]);
  const isText = (column: number) => column === 1 || column === widths.length - 1;
  const lines = table.map((cells) =>
    cells
      .map((cell, at) => (isText(at) ? cell.padEnd(widths[at] as number) : cell.padStart(widths[at] as number)))
      .join("  ")
      .trimEnd(),
  );
  const count = (test: (row: LevelRow) => unknown) => figure(rows.filter(test).length);
  const totals = `${count(({ best }) => best)} with a solution, ${count(({ problems }) => problems.length)} with a problem`;
  return `${lines.join("\n")}\n\n${plural(rows.length, "level")}: ${totals}\n`;
}

function writeCsv(rows: readonly LevelRow[]): string {
  const records = rows.map(({ best, problems, title, ...row }) => ({
    ...row,
    ...best,
    title: title && printable(title),
    problems: problems.map(({ code }) => code).join(" "),
  }));
  const columns = ["number", "title", "width", "height", "crates", "steps", "pushes", "problems"];
  return stringify(records, { header: true, columns, escape_formulas: true });
}

function writeLevelsJson(rows: readonly LevelRow[]): string {
  const levels = rows.map((row) => ({ ...row, problems: row.problems.map(({ code }) => code) }));
  return writeJson({ version: 1, levels });
}
