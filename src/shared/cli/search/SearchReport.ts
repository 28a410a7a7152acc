import { UsageError } from "../../engine/GameError.js";
import type { Finding } from "../../engine/Solver.js";
import { printable } from "../../engine/text/printable.js";
import { figure } from "../../engine/text/words.js";
import { writeJson } from "../../reports/json.js";
import type { Original } from "../../system/files/Original.js";
import { printFile, stderr, stdout } from "../terminal.js";

/** What a command's text has to do with the file that it has read. */
export interface Kinship {
  /** Whether the text has every line of the file. */
  readonly isWhole: boolean;
  /** Whether such a text reads as the same levels, with the same titles. */
  readsAlike(text: string): boolean;
}

/** The report of a command that searches. Text is printed as it comes: solutions to stdout, and remarks to stderr. */
export class SearchReport {
  readonly #format: string;
  readonly #output: string | undefined;
  readonly #save: ((text: string) => void) | undefined;
  #text = "";

  /** Make it once the inputs have been read, and before the first search. Throws a UsageError. */
  constructor(
    { format, output }: { readonly format: string; readonly output?: string | undefined },
    private readonly original: Original,
    private readonly kinship?: Kinship,
  ) {
    this.#format = format;
    this.#output = output;
    this.#save = output ? original.saverTo(output, format === "text" && kinship?.isWhole === true) : undefined;
  }

  get #printsText(): boolean {
    return this.#format === "text" || this.#output !== undefined;
  }

  /** Prints a part of the file of solutions. `saved` is what the `--output` file gets. */
  write(part: string, saved = part): void {
    this.#text += saved;
    if (this.#printsText) printFile(part, this.#output !== undefined);
  }

  say(remark: string): void {
    if (this.#printsText) stderr.write(`${remark}\n`);
  }

  /** Saves the report, or prints the JSON, as the flags ask. */
  finish(json: () => unknown): void {
    const report = this.#format === "json" ? writeJson(json()) : this.#text;
    if (this.#format === "text" && this.kinship?.isWhole && !this.kinship.readsAlike(report)) {
      const doubt = `with solutions among them, the titles in ${this.original.source.name} would go to other levels`;
      const help = "put each title on the line just above its board";
      if (this.#output && this.original.isAt(this.#output))
        throw new UsageError(`${doubt}, so it was not replaced`, help);
      this.say(printable(`warning: ${doubt}; ${help}`));
    }
    if (!this.#printsText) stdout.write(report);
    else if (this.#save && report) this.#save(report);
    else if (this.#output) this.say(printable(`There is no solution to save, so ${this.#output} was not written.`));
  }
}

/** "2 solved (1 proved shortest), 1 gave-up", for each of the statuses that occurs. */
export function statusesInWords(
  statuses: readonly string[],
  findings: readonly (Pick<Finding, "shortest"> & { readonly status: string })[],
): string {
  const proved = ` (${figure(findings.filter(({ shortest }) => shortest).length)} proved shortest)`;
  const counts = statuses.flatMap((wanted) => {
    const { length } = findings.filter(({ status }) => status === wanted);
    return length > 0 ? `${figure(length)} ${wanted}${wanted === "solved" ? proved : ""}` : [];
  });
  return counts.join(", ");
}
