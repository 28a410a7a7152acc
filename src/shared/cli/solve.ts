import { setImmediate } from "node:timers/promises";
import type { DeclaredNotation } from "../core/DeclaredNotation.js";
import { GameError, orError } from "../core/GameError.js";
import type { Rules, StartingBoard } from "../core/Referee.js";
import type { Result } from "../core/Result.js";
import type { Finding, Solver } from "../core/Solver.js";
import type { Source } from "../core/Source.js";
import { gaveUp } from "../core/search/findings.js";
import { DEFAULT_MEMORY, searchInTime } from "../core/search/searchInTime.js";
import { UsageError } from "../core/UsageError.js";
import { readSource } from "../files/readFile.js";
import { protect, writeOutput } from "../files/writeFile.js";
import { levelInWords } from "../reports/checkReport.js";
import { drawDiagnostic } from "../reports/drawDiagnostic.js";
import { writeJson } from "../reports/json.js";
import { printable } from "../reports/printable.js";
import { figure, plural } from "../text/words.js";
import type { Command } from "./Command.js";
import { isStudentsCopy } from "./isStudentsCopy.js";
import { printWarnings } from "./openBoard.js";
import { LEVEL_OPTION, parseArguments, positive, type Syntax, switched, valued } from "./parseArguments.js";
import { notationFrom, notationOption, ruleOptions, rulesFrom } from "./ruleFlags.js";
import { paintFor, showProgress, stderr, stdout } from "./terminal.js";

/** A board of the file, which is read when its turn comes. */
interface Task<L> {
  readonly name: Result["level"];
  /** Throws a GameError. */
  read(): L;
}

/** What became of one board. */
export interface BoardReport<L, M> {
  readonly name: Result["level"];
  /** A level that cannot be read does not stop the rest of its collection. */
  readonly board: L | GameError;
  readonly finding: Finding<M>;
}

/** What `solve` reads and prints in one game. */
interface SolveStyle<L extends StartingBoard, G, M> {
  readonly solver: Solver<L, G, M>;
  readonly help: Pick<Syntax<never>, "operands" | "summary" | "examples">;
  /** The seconds for each board, unless `--timeout` is given. */
  readonly timeout: number;
  /** Whether the solver has a solution before it has the shortest, so that `--any` is of use. */
  readonly offersAny: boolean;
  /** The file's boards, or the one that `level` picks. Throws a GameError. */
  tasks(source: Source, level: string | undefined, notation: DeclaredNotation | undefined): Task<L>[];
  /** One board's part of a file that the referee accepts. */
  text(answer: BoardReport<L, M>, isAlone: boolean): string;
  json(answers: readonly [BoardReport<L, M>, ...BoardReport<L, M>[]]): unknown;
}

const EXITS = { solved: 0, unsolvable: 1, "gave-up": 2 } as const;

/** Makes a game's `solve` command. */
export function solveCommand<L extends StartingBoard, G, M>(style: SolveStyle<L, G, M>): Command {
  return async (puzzle, args) => {
    if (isStudentsCopy())
      throw new UsageError("the tool in a students' pack solves nothing", "finding the solutions is the assignment");
    const { operands, flags } = await parseArguments(args, {
      ...style.help,
      name: `${puzzle.command} solve`,
      options: {
        ...(puzzle.hasCollections && { level: LEVEL_OPTION }),
        ...(style.offersAny && { any: switched("Stop at the first solution") }),
        ...notationOption(puzzle),
        ...ruleOptions(puzzle),
        timeout: positive("timeout", style.timeout, "Stop after this many seconds on a board"),
        "max-memory": positive("max-memory", DEFAULT_MEMORY, "Stop when the search needs more MiB than this"),
        format: { ...valued("The kind of report"), choices: ["text", "json"], default: "text" },
        output: valued("Write the report to this file, and still print the text"),
      },
      epilogue: "Exit status: 0 solved, 1 proved unsolvable, 2 gave up or could not read a board.",
    });
    const { timeout, "max-memory": maxMemory, format, output } = flags;
    const { level, any } = flags as { level?: string; any?: boolean };
    protect(output, operands);
    const tasks = style.tasks(readSource(operands[0]), level, await notationFrom(puzzle, flags));
    const isAlone = tasks.length === 1;
    const printsText = format === "text" || output !== undefined;
    const job = { timeout, maxMemory, any, rules: rulesFrom(puzzle, flags), unit: puzzle.unit, signal: onCtrlC() };

    const answers: BoardReport<L, M>[] = [];
    let text = "";
    for (const { name, read } of tasks) {
      const label = name && !isAlone ? `${levelInWords(name)}: ` : "";
      const board = isAlone ? read() : orError(read);
      const { finding, remark } = board instanceof GameError ? refuse(board) : await solve(style, board, job, label);
      const answer = { name, board, finding };
      const part = style.text(answer, isAlone);
      const line = printable(`${label}${finding.status}: ${remark}`);
      answers.push(answer);
      text += isAlone && !part ? `# ${line}\n` : part;
      if (printsText) stdout.write(part);
      if (printsText) stderr.write(`${line}\n`);
    }

    if (printsText && !isAlone) stderr.write(`\n${totals(answers.map(({ finding }) => finding))}\n`);
    const report = format === "json" ? writeJson(style.json(answers as [BoardReport<L, M>])) : text;
    if (output) writeOutput(output, report);
    else if (!printsText) stdout.write(report);
    return answers.reduce((worst, { finding }) => Math.max(worst, EXITS[finding.status]), 0);
  };
}

/** A signal that the first Ctrl-C raises. The second ends the process as usual. */
function onCtrlC(): AbortSignal {
  const controller = new AbortController();
  process.once("SIGINT", () => controller.abort());
  return controller.signal;
}

function refuse({ diagnostic }: GameError) {
  stderr.write(`${drawDiagnostic(diagnostic, "error", paintFor(stderr))}\n\n`);
  return { finding: gaveUp(0), remark: "the board cannot be read" };
}

interface Job {
  readonly timeout: number;
  readonly maxMemory: number;
  readonly any: boolean | undefined;
  readonly rules: Rules;
  readonly unit: string;
  readonly signal: AbortSignal;
}

/** Solves one board, and says in words what came of it. */
async function solve<L extends StartingBoard, G, M>(style: SolveStyle<L, G, M>, board: L, job: Job, label: string) {
  const { solver } = style;
  const { timeout, maxMemory, any, unit, signal } = job;
  printWarnings(board);
  // Levels that are solved at once never pause, and Ctrl-C is only heard in a pause.
  await setImmediate();
  if (signal.aborted) return { finding: gaveUp(0), remark: "not tried, after Ctrl-C" };

  const started = performance.now();
  const seconds = () => (performance.now() - started) / 1000;
  const onProgress = ({ status, length, lowerBound }: Finding<M>) =>
    showProgress(() => {
      const best = status === "solved" ? `, at most ${figure(length)}` : "";
      return `${label}solving: at least ${plural(lowerBound, unit)}${best}, ${Math.floor(seconds())} s`;
    });
  const game = solver.start(board, { ...job.rules, ...style.solver.rulesOf?.(board) });
  const finding = await searchInTime(solver.search(game, { any, maxMemory }), { timeout, signal, onProgress });

  const limit = seconds() >= timeout ? `${timeout} s (--timeout)` : `${maxMemory} MiB (--max-memory)`;
  const stop = signal.aborted ? "stopped by Ctrl-C" : `reached the limit of ${limit}`;
  return { finding, remark: remarkOn(finding, unit, any && finding.status === "solved" ? "stopped by --any" : stop) };
}

function remarkOn({ status, length, shortest, lowerBound, reason }: Finding, unit: string, stop: string): string {
  if (reason !== undefined) return reason;
  if (shortest) return `the fewest is ${plural(length, unit)}`;
  const doubt = `${stop}; a solution takes at least ${plural(lowerBound, unit)}`;
  return status === "solved" ? `${plural(length, unit)}, not proved the fewest: ${doubt}` : doubt;
}

/** "3 levels: 2 solved (1 proved shortest), 1 gave-up" */
function totals(findings: readonly Finding[]): string {
  const proved = ` (${figure(findings.filter(({ shortest }) => shortest).length)} proved shortest)`;
  const counts = Object.keys(EXITS).flatMap((wanted) => {
    const { length } = findings.filter(({ status }) => status === wanted);
    return length > 0 ? `${figure(length)} ${wanted}${wanted === "solved" ? proved : ""}` : [];
  });
  return `${plural(findings.length, "level")}: ${counts.join(", ")}`;
}
