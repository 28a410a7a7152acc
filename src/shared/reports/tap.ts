import { printable } from "../engine/text/printable.js";
import type { Case } from "./Report.js";

/** A TAP report. It says version 13, as `prove` rejects 14. */
export function writeTap(cases: readonly Case[]): string {
  const lines = ["TAP version 13", `1..${cases.length}`];
  cases.forEach(({ name, status, code, message, details, place }, index) => {
    // `a # TODO` would turn a failure into an expected one, and `a {` would open a subtest.
    const description = printable(name)
      .replace(/[\\#]/g, "\\$&")
      .replace(/\{\s*$/, "{.");
    lines.push(`${status === "passed" ? "ok" : "not ok"} ${index + 1} - ${description}`);
    if (status === "passed") return;
    lines.push("  ---", `  message: ${scalar(message)}`, `  severity: ${status === "error" ? "error" : "fail"}`);
    if (code) lines.push(`  code: ${scalar(code)}`);
    if (place) lines.push(`  file: ${scalar(place.file)}`);
    if (place?.line) lines.push(`  line: ${place.line}`, `  column: ${place.column}`);
    // `prove` cannot read a block scalar, so several lines are a list.
    if (details) lines.push("  details:", ...details.split("\n").map((line) => `    - ${scalar(line)}`));
    lines.push("  ...");
  });
  return `${lines.join("\n")}\n`;
}

/** A quoted YAML string. `prove` takes a list item with ": " for a mapping, so the colon is written as an escape. */
function scalar(text: string): string {
  return JSON.stringify(printable(text)).replace(/^("\S*\s*):(?=\s)/, "$1\\x3a");
}
