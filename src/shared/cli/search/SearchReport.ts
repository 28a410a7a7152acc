import type { Finding } from "../../engine/Solver.js";
import { printable } from "../../engine/text/printable.js";
import { figure } from "../../engine/text/words.js";
import { writeJson } from "../../reports/json.js";
import { requireWritable, writeOutput } from "../../system/files/writeFile.js";
import { stderr, stdout } from "../terminal.js";

/** The report of a command that searches. Text is printed as it comes: solutions to stdout, and remarks to stderr. */
export class SearchReport {
  readonly #format: string;
  readonly #output: string | undefined;
  #text = "";

  /** Make it once the inputs have been read, and before the first search. Throws a UsageError. */
  constructor({ format, output }: { readonly format: string; readonly output?: string | undefined }) {
    if (output) requireWritable(output);
    this.#format = format;
    this.#output = output;
  }

  get #printsText(): boolean {
    return this.#format === "text" || this.#output !== undefined;
  }

  /** Prints a part of the file of solutions. `saved` is what the `--output` file gets. */
  write(part: string, saved = part): void {
    this.#text += saved;
    if (this.#printsText) stdout.write(part);
  }

  say(remark: string): void {
    if (this.#printsText) stderr.write(`${remark}\n`);
  }

  /** Saves the report, or prints the JSON, as the flags ask. */
  finish(json: () => unknown): void {
    const report = this.#format === "json" ? writeJson(json()) : this.#text;
    if (!this.#printsText) stdout.write(report);
    else if (this.#output && report) writeOutput(this.#output, report);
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
