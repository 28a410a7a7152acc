import { setMaxListeners } from "node:events";
import { setImmediate } from "node:timers/promises";
import pLimit, { type LimitFunction } from "p-limit";
import { UsageError } from "../../engine/GameError.js";
import type { Puzzle } from "../../engine/Puzzle.js";
import type { Rules, StartingBoard } from "../../engine/Referee.js";
import { type Finding, gaveUp, solved } from "../../engine/Solver.js";
import { DEFAULT_MEMORY, searchInTime } from "../../engine/search.js";
import { figure, plural } from "../../engine/text/words.js";
import { notationOption, ruleOptions } from "../flags.js";
import { isStudentsCopy } from "../installed.js";
import { positive, valued, whole } from "../parseArguments.js";
import { showProgress } from "../terminal.js";
import { type SearchJob, Threads } from "./Threads.js";

/** The flags of a command that searches, for `timeout` seconds unless told otherwise. Throws a UsageError in a pack. */
export function searchOptions(puzzle: Puzzle, timeout: number) {
  if (isStudentsCopy())
    throw new UsageError("the tool in a students' pack solves nothing", "finding the solutions is the assignment");
  return {
    ...notationOption(puzzle),
    ...ruleOptions(puzzle),
    timeout: positive("timeout", timeout, "Stop after this many seconds on a board"),
    "max-memory": positive("max-memory", DEFAULT_MEMORY, "Stop when one board's search needs more MiB than this"),
    ...((puzzle.hasCollections ? { jobs: whole("jobs", 1, "Search in this many threads at once") } : {}) as object),
    format: { ...valued("The kind of report"), choices: ["text", "json"], default: "text" },
    output: valued("Write the report to this file, and still print the text"),
  } as const;
}

/** The flags that limit the searches. */
interface SearchLimits {
  /** In seconds, for each search. */
  readonly timeout: number;
  /** In MiB, for each search. */
  readonly "max-memory": number;
  readonly any?: boolean | undefined;
  readonly jobs?: number | undefined;
}

/** A board to solve, or a solution of single steps to shorten. */
interface Request<M> {
  readonly board: StartingBoard;
  readonly rules: Rules;
  readonly known?: readonly M[];
  /** Goes before the progress, as in "level 3: ". */
  readonly label: string;
}

/** What a search found, and that in words. */
interface SearchOutcome<M> {
  readonly finding: Finding<M>;
  readonly remark: string;
}

/** Runs a command's searches in the order in which they are asked for, so many at a time, until Ctrl-C. */
export class Searcher<M> {
  readonly #puzzle: Puzzle;
  readonly #limits: SearchLimits;
  readonly #queue: LimitFunction;
  readonly #threads: Threads | undefined;
  readonly #signal: AbortSignal;
  readonly #boards: number;
  #begun = 0;

  /** With fewer `boards` than jobs, the spare jobs are shared out among them. */
  constructor(puzzle: Puzzle, limits: SearchLimits, boards: number) {
    const { jobs = 1 } = limits;
    const controller = new AbortController();
    // The second Ctrl-C ends the process as usual.
    process.once("SIGINT", () => controller.abort());
    this.#puzzle = puzzle;
    this.#limits = limits;
    this.#queue = pLimit(jobs);
    this.#signal = controller.signal;
    this.#threads = jobs > 1 ? new Threads(puzzle) : undefined;
    this.#boards = boards;
    setMaxListeners(0, this.#signal);
  }

  search(request: Request<M>): Promise<SearchOutcome<M>> {
    return this.#queue(() => this.#run(request));
  }

  async #run({ board, rules, known, label }: Request<M>): Promise<SearchOutcome<M>> {
    const { solver, unit } = this.#puzzle;
    const lanes = Math.ceil(((this.#limits.jobs ?? 1) - this.#begun++) / this.#boards);
    const { timeout, any, "max-memory": maxMemory } = this.#limits;
    const signal = this.#signal;
    // Levels that are solved at once never pause, and Ctrl-C is only heard in a pause.
    await setImmediate();
    if (signal.aborted)
      return { finding: known ? solved(known, known.length, 0) : gaveUp(0), remark: "not tried, after Ctrl-C" };

    const started = performance.now();
    const seconds = () => (performance.now() - started) / 1000;
    const onProgress = ({ status, length, lowerBound }: Omit<Finding, "moves">) =>
      showProgress(() => {
        const best = status === "solved" ? `, at most ${figure(length)}` : "";
        return `${label}solving: at least ${plural(lowerBound, unit)}${best}, ${Math.floor(seconds())} s`;
      });
    const game = solver.start(board, rules);
    let job: SearchJob = { game, rules, known, aim: { any, maxMemory }, timeout, signal, onProgress };
    let finding = lanes > 1 && !known ? await this.#threads?.race(job, lanes) : undefined;
    // The first solution is then shortened, in one thread.
    if (finding?.status === "solved" && !finding.shortest && !any) {
      job = { ...job, known: finding.moves, timeout: timeout - seconds() };
      finding = undefined;
    }
    finding ??= await (this.#threads?.run(job) ?? searchInTime(solver.search(game, job.aim, known), job));

    const limit = seconds() >= timeout ? `${timeout} s (--timeout)` : `${maxMemory} MiB (--max-memory)`;
    const stop = signal.aborted ? "stopped by Ctrl-C" : `reached the limit of ${limit}`;
    const remark = remarkOn(finding, unit, any && finding.status === "solved" ? "stopped by --any" : stop);
    return { finding: finding as Finding<M>, remark };
  }
}

function remarkOn({ status, length, shortest, lowerBound, reason }: Finding, unit: string, stop: string): string {
  if (reason !== undefined) return reason;
  if (shortest) return `the fewest is ${plural(length, unit)}`;
  const doubt = `${stop}; a solution takes at least ${plural(lowerBound, unit)}`;
  return status === "solved" ? `${plural(length, unit)}, not proved the fewest: ${doubt}` : doubt;
}
