// Both ends of the exchange between a command and its worker threads. Games and moves cross as text.
import { on } from "node:events";
import { join } from "node:path";
import { parentPort, Worker } from "node:worker_threads";
import type { Puzzle } from "../../engine/Puzzle.js";
import type { Rules } from "../../engine/Referee.js";
import type { Aim, Finding } from "../../engine/Solver.js";
import { searchInTime } from "../../engine/search.js";

/** How often a thread says how far it has come. */
const PROGRESS_MILLISECONDS = 500;

/** One search. */
export interface SearchJob<G = unknown, M = unknown> {
  readonly game: G;
  readonly rules: Rules;
  readonly known: readonly M[] | undefined;
  readonly aim: Aim;
  /** In seconds. */
  readonly timeout: number;
  readonly signal: AbortSignal;
  onProgress(soFar: Omit<Finding, "moves">): void;
}

type Order = Omit<SearchJob<string, string>, "signal" | "onProgress"> | "stop";
type Reply = Finding<string> & { readonly isFinal: boolean };

/** Runs each search in a thread that is free, and starts another if none is. */
export class Threads {
  readonly #puzzle: Puzzle;
  readonly #busy = new Set<Worker>();
  readonly #free: Worker[] = [];

  constructor(puzzle: Puzzle) {
    this.#puzzle = puzzle;
  }

  /**
   * Lets so many threads look for any solution, each with other strategies and a share of the memory. The first answer
   * stops the others.
   */
  async race(job: SearchJob, count: number): Promise<Finding> {
    const answered = new AbortController();
    const signal = AbortSignal.any([job.signal, answered.signal]);
    const lanes = Array.from({ length: count }, async (_, index) => {
      const aim = { any: true, maxMemory: job.aim.maxMemory / count, lane: { index, count } };
      const finding = await this.run({ ...job, aim, signal });
      if (finding.status !== "gave-up") answered.abort();
      return finding;
    });
    const findings = await Promise.all(lanes);
    return findings.find(({ status }) => status !== "gave-up") ?? (findings[0] as Finding);
  }

  /** Runs one search. When its `signal` aborts, it gives its best so far. */
  async run({ game, known, signal, onProgress, ...rest }: SearchJob): Promise<Finding> {
    const { command, codec } = this.#puzzle;
    const worker = this.#free.pop() ?? new Worker(join(__dirname, `${command}.worker.cjs`));
    this.#busy.add(worker);
    worker.ref();
    const entries = known?.map((move) => codec.writeEntry(move, game));
    const written = codec.writeGame(game);
    worker.postMessage({ ...rest, game: written, known: entries } satisfies Order);
    const stop = () => worker.postMessage("stop" satisfies Order);
    if (signal.aborted) stop();
    signal.addEventListener("abort", stop);
    for await (const [{ isFinal, ...finding }] of on(worker, "message") as AsyncIterable<[Reply]>) {
      if (isFinal) {
        signal.removeEventListener("abort", stop);
        this.#busy.delete(worker);
        this.#free.push(worker);
        // A thread that only waits must not keep the process alive.
        worker.unref();
        const replay = codec.readGame(written, rest.rules);
        return { ...finding, moves: finding.moves.map((entry) => codec.playEntry(replay, entry)) };
      }
      // A terminal has one line for progress, which goes to the search that is to be printed next.
      if (this.#busy.values().next().value === worker) onProgress(finding);
    }
    throw new Error("a thread ended before its search");
  }
}

/** The whole work of a worker thread. */
export function serveSearches({ solver, codec }: Pick<Puzzle, "solver" | "codec">): void {
  let controller = new AbortController();
  const reply = (finding: Finding<string>, isFinal: boolean) =>
    parentPort?.postMessage({ ...finding, isFinal } satisfies Reply);
  let due = 0;
  const onProgress = (soFar: Finding) => {
    if (performance.now() < due) return;
    due = performance.now() + PROGRESS_MILLISECONDS;
    reply({ ...soFar, moves: [] }, false);
  };
  parentPort?.on("message", async (order: Order) => {
    if (order === "stop") return controller.abort();
    controller = new AbortController();
    const { rules, aim, timeout } = order;
    const [game, replay] = [codec.readGame(order.game, rules), codec.readGame(order.game, rules)];
    const known = order.known?.map((entry) => codec.playEntry(replay, entry));
    const clock = { timeout, signal: controller.signal, onProgress };
    const finding = await searchInTime(solver.search(game, aim, known), clock);
    reply({ ...finding, moves: finding.moves.map((move) => codec.writeEntry(move, game)) }, true);
  });
}
