import { setImmediate } from "node:timers/promises";
import pLimit, { type LimitFunction } from "p-limit";
import type { Puzzle } from "../../engine/Puzzle.js";
import type { Rules, StartingBoard } from "../../engine/Referee.js";
import type { Finding } from "../../engine/Solver.js";
import { gaveUp, solved } from "../../engine/search/findings.js";
import { searchInTime } from "../../engine/search/searchInTime.js";
import { figure, plural } from "../../engine/text/words.js";
import { showProgress } from "../terminal.js";
import { type Job, Threads } from "./Threads.js";

/** The flags that limit the searches. */
interface Limits {
  /** In seconds, for each search. */
  readonly timeout: number;
  /** In MiB, for each search. */
  readonly "max-memory": number;
  readonly any?: boolean | undefined;
  readonly jobs?: number | undefined;
}

/** A board to solve, or a solution of single steps to shorten. */
export interface Request<M> {
  readonly board: StartingBoard;
  readonly rules: Rules;
  readonly known?: readonly M[];
  /** Goes before the progress, as in "level 3: ". */
  readonly label: string;
}

/** What a search found, and that in words. */
export interface SearchOutcome<M> {
  readonly finding: Finding<M>;
  readonly remark: string;
}

/** Runs a command's searches in the order in which they are asked for, so many at a time, until Ctrl-C. */
export class Searcher<M> {
  readonly #puzzle: Puzzle;
  readonly #limits: Limits;
  readonly #queue: LimitFunction;
  readonly #threads: Threads | undefined;
  readonly #signal: AbortSignal;

  constructor(puzzle: Puzzle, limits: Limits) {
    const { jobs = 1 } = limits;
    const controller = new AbortController();
    // The second Ctrl-C ends the process as usual.
    process.once("SIGINT", () => controller.abort());
    this.#puzzle = puzzle;
    this.#limits = limits;
    this.#queue = pLimit(jobs);
    this.#signal = controller.signal;
    this.#threads = jobs > 1 ? new Threads(puzzle, controller.signal) : undefined;
  }

  search(request: Request<M>): Promise<SearchOutcome<M>> {
    return this.#queue(() => this.#run(request));
  }

  async #run({ board, rules, known, label }: Request<M>): Promise<SearchOutcome<M>> {
    const { solver, unit } = this.#puzzle;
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
    const job: Job = { game: solver.start(board, rules), rules, known, aim: { any, maxMemory }, timeout, onProgress };
    const finding = await (this.#threads?.run(job) ??
      searchInTime(solver.search(job.game, job.aim, known), { timeout, signal, onProgress }));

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
