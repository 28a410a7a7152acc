import { VERDICTS, type Verdict } from "../../engine/Result.js";
import { rounded } from "../../engine/rounded.js";
import { figure, plural } from "../../engine/text/words.js";
import type { JudgedEpisode } from "./episodeJudge.js";

const COMMONEST = 3;

/** The running totals of a batch. */
export class Totals {
  count = 0;
  readonly #verdicts = new Map<Verdict, number>();
  readonly #errors = new Map<string, number>();
  /** Of the solutions whose optimum is known: how many there are, how many are that short, and their summed excess. */
  readonly #near = { all: 0, shortest: 0, excess: 0 };

  add({ result: { verdict, error, length }, fewest }: JudgedEpisode): void {
    this.count++;
    this.#verdicts.set(verdict, (this.#verdicts.get(verdict) ?? 0) + 1);
    if (error) this.#errors.set(error.code, (this.#errors.get(error.code) ?? 0) + 1);
    if (verdict !== "solved" || typeof fewest !== "number") return;
    this.#near.all++;
    this.#near.shortest += Number(length <= fewest);
    this.#near.excess += length - fewest;
  }

  /** The totals in a few lines. `unit` is what a solution's length counts. */
  inWords(unit: string): string[] {
    const verdicts = VERDICTS.flatMap((verdict) => {
      const count = this.#verdicts.get(verdict);
      return count ? `${figure(count)} ${verdict}` : [];
    });
    const errors = [...this.#errors].sort(([, a], [, b]) => b - a).slice(0, COMMONEST);
    const { all, shortest, excess } = this.#near;
    return [
      `${plural(this.count, "episode")}: ${verdicts.join(", ")}`,
      errors.length > 0
        ? `commonest errors: ${errors.map(([code, count]) => `${code} (${figure(count)})`).join(", ")}`
        : [],
      all > 0
        ? `${figure(shortest)} of ${plural(all, "solution")} took the fewest ${unit}s; on average they took ${rounded(excess / all)} more`
        : [],
    ].flat();
  }
}
