import { GameError, orError } from "../engine/GameError.js";
import type { DeclaredNotation, StartingBoard } from "../engine/Referee.js";
import type { Result } from "../engine/Result.js";
import type { Finding } from "../engine/Solver.js";
import { gaveUp } from "../engine/Solver.js";
import type { Source } from "../engine/Source.js";
import { printable } from "../engine/text/printable.js";
import { plural } from "../engine/text/words.js";
import { levelInWords } from "../reports/checkReport.js";
import { drawDiagnostic } from "../reports/drawDiagnostic.js";
import { Original } from "../system/files/Original.js";
import { notationFrom, printWarnings, rulesFrom } from "./flags.js";
import type { Command } from "./main.js";
import { LEVEL_OPTION, parseArguments, type Syntax, switched } from "./parseArguments.js";
import { Searcher, searchOptions } from "./search/Searcher.js";
import type { Kinship } from "./search/SearchReport.js";
import { SearchReport, statusesInWords } from "./search/SearchReport.js";
import { paintFor, stderr } from "./terminal.js";

/** A board of the file. */
interface Task<L, M> {
  readonly name: Result["level"];
  /** Throws a GameError. */
  read(): L;
  /** Its part of a file that the referee accepts. */
  text(finding: Finding<M>): string;
}

/** What became of one board. */
export interface BoardReport<L, M> {
  readonly name: Result["level"];
  /** A level that cannot be read does not stop the rest of its collection. */
  readonly board: L | GameError;
  readonly finding: Finding<M>;
}

/** What `solve` reads and prints in one game. */
interface SolveStyle<L extends StartingBoard, M> {
  readonly help: Pick<Syntax<never>, "operands" | "summary" | "examples">;
  /** The seconds for each board, unless `--timeout` is given. */
  readonly timeout: number;
  /** Whether the solver has a solution before it has the shortest, so that `--any` is of use. */
  readonly offersAny: boolean;
  /** The file's boards, or the one that `level` picks. Throws a GameError. */
  open(
    source: Source,
    level: string | undefined,
    notation: DeclaredNotation | undefined,
  ): { tasks: Task<L, M>[]; kinship?: Kinship };
  json(answers: readonly [BoardReport<L, M>, ...BoardReport<L, M>[]], notation: DeclaredNotation | undefined): unknown;
}

const EXITS = { solved: 0, unsolvable: 1, "gave-up": 2 } as const;
const UNREAD = { finding: gaveUp(0), remark: "the board cannot be read" };

/** Makes a game's `solve` command. */
export function solveCommand<L extends StartingBoard, M>(style: SolveStyle<L, M>): Command {
  return async (puzzle, args) => {
    const { operands, flags } = await parseArguments(args, {
      ...style.help,
      name: `${puzzle.command} solve`,
      options: {
        ...(puzzle.hasCollections && { level: LEVEL_OPTION }),
        ...(style.offersAny && { any: switched("Stop at the first solution") }),
        ...searchOptions(puzzle, style.timeout),
      },
      epilogue: "Exit status: 0 solved, 1 proved unsolvable, 2 gave up or could not read a board.",
    });
    const { level, any } = flags as { level?: string; any?: boolean };
    const given = rulesFrom(puzzle, flags);
    const [original, notation] = [new Original(operands[0]), await notationFrom(puzzle, flags)];
    const { tasks, kinship } = style.open(original.source, level, notation);
    const isAlone = tasks.length === 1;
    const report = new SearchReport(flags, original, kinship);
    const searcher = new Searcher<M>(puzzle, { ...flags, any }, tasks.length);
    const searches = tasks.map(({ name, read, text }) => {
      const label = name && !isAlone ? `${levelInWords(name)}: ` : "";
      const board = isAlone ? read() : orError(read);
      if (board instanceof GameError) return { name, label, board, text, outcome: UNREAD };
      const rules = puzzle.referee.rulesOn(board, given);
      return { name, label, board, text, outcome: searcher.search({ board, rules, label }) };
    });

    const answers: BoardReport<L, M>[] = [];
    for (const { name, label, board, text, outcome } of searches) {
      if (board instanceof GameError)
        stderr.write(`${drawDiagnostic(board.diagnostic, "error", paintFor(stderr))}\n\n`);
      else printWarnings(board);
      const { finding, remark } = await outcome;
      const part = text(finding);
      const line = printable(`${label}${finding.status}: ${remark}`);
      answers.push({ name, board, finding });
      report.write(part, isAlone && !part ? `# ${line}\n` : part);
      report.say(line);
    }

    const findings = answers.map(({ finding }) => finding);
    if (!isAlone) report.say(`\n${plural(tasks.length, "level")}: ${statusesInWords(Object.keys(EXITS), findings)}`);
    report.finish(() => style.json(answers as [BoardReport<L, M>], notation));
    return findings.reduce((worst, { status }) => Math.max(worst, EXITS[status]), 0);
  };
}
