import { appendFileSync } from "node:fs";
import { MAX_SUMMARY_BYTES, writeGithub, writeStepSummary } from "../reports/github.js";
import { writeJson } from "../reports/json.js";
import { writeJunit } from "../reports/junit.js";
import type { Report } from "../reports/Report.js";
import { PLAIN } from "../reports/Report.js";
import { writeTap } from "../reports/tap.js";
import { statOf } from "../system/files/paths.js";
import { requireWritable, unwritable, writeOutput } from "../system/files/writeFile.js";
import { valued } from "./parseArguments.js";
import { paintFor, stderr, stdout } from "./terminal.js";

const FORMATS: Readonly<Record<string, (report: Report) => string>> = {
  text: (report) =>
    report
      .text(PLAIN)
      .flatMap(({ to, text }) => (to === "aside" ? [] : `${text}\n`))
      .join(""),
  json: (report) => writeJson(report.json()),
  junit: (report) => writeJunit(report.title, report.cases()),
  tap: (report) => writeTap(report.cases()),
  github: (report) => writeGithub(report.title, report.cases()),
};

/** The flags that choose a report, with any formats that only this command has. */
export function reportOptions(...more: string[]) {
  return {
    format: { ...valued("The kind of report"), choices: [...Object.keys(FORMATS), ...more], default: "text" },
    output: valued("Write the report to this file, and still print the text"),
  } as const;
}

/** Prints or saves a report as the flags ask, and gives the exit status. `more` writes the command's own formats. */
export function deliver(
  report: Report,
  { format, output }: { readonly format: string; readonly output?: string | undefined },
  more: Readonly<Record<string, () => string>> = {},
): number {
  const render = () => more[format]?.() ?? FORMATS[format]?.(report) ?? "";
  const isSaved = output !== undefined;
  if (isSaved) requireWritable(output);
  if (isSaved || format === "text") print(report);
  if (isSaved) writeOutput(output, render());
  else if (format !== "text") stdout.write(render());
  if (format === "github") tellGithub(report);
  return report.exitStatus;
}

function print(report: Report): void {
  // Either stream may be redirected alone, and must then get no colour.
  const [outPaint, errPaint] = [paintFor(stdout), paintFor(stderr)];
  const forOut = report.text(outPaint);
  const forErr = (outPaint === PLAIN) === (errPaint === PLAIN) ? forOut : report.text(errPaint);
  forOut.forEach(({ to, text }, index) => {
    if (to === "stdout") stdout.write(`${text}\n`);
    else stderr.write(`${forErr[index]?.text}\n`);
  });
}

/** Adds to the step's summary and outputs. GitHub names a file for each. */
function tellGithub({ title, cases, outputs = {} }: Report): void {
  const { GITHUB_STEP_SUMMARY: summary, GITHUB_OUTPUT: output } = process.env;
  if (summary) append(summary, writeStepSummary(title, cases(), MAX_SUMMARY_BYTES - (statOf(summary)?.size ?? 0)));
  for (const [name, value] of Object.entries(outputs)) if (output) append(output, `${name}=${value ?? ""}\n`);
}

function append(path: string, text: string): void {
  try {
    appendFileSync(path, text);
  } catch (error) {
    throw unwritable(path, error);
  }
}
