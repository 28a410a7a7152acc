import { MIB } from "../engine/limits.js";
import { printable, printableLines } from "../engine/text/printable.js";
import { figure, plural } from "../engine/text/words.js";
import type { Case } from "./Report.js";

/** GitHub shows no more annotations than this for one step. */
const MAX_ERRORS = 10;
/** GitHub drops a step's whole summary if it is larger. */
export const MAX_SUMMARY_BYTES = MIB;

/** Workflow commands that annotate the failing lines. */
export function writeGithub(title: string, cases: readonly Case[]): string {
  const failing = cases.filter(({ status }) => status !== "passed");
  const lines = failing.slice(0, MAX_ERRORS).map(({ name, code, message, details, place }) => {
    const properties = {
      file: place?.file,
      line: place?.line,
      col: place?.column,
      title: code ? `${name} [${code}]` : name,
    };
    const written = Object.entries(properties).flatMap(([key, value]) =>
      value ? `${key}=${property(String(value))}` : [],
    );
    return `::error ${written.join(",")}::${data(printable(message) + (details ? `\n\n${printableLines(details)}` : ""))}`;
  });
  const hidden = failing.length - MAX_ERRORS;
  if (hidden > 0)
    lines.push(`::notice::${figure(hidden)} more failed; GitHub shows only ${MAX_ERRORS} errors for a step`);
  return `${[...lines, printable(`${title}: ${totals(cases)}`)].join("\n")}\n`;
}

/** A Markdown table for the step's summary, failures first, of at most `maxBytes`. */
export function writeStepSummary(title: string, cases: readonly Case[], maxBytes: number): string {
  const head = `\n### ${markdown(title)}\n\n${totals(cases)}\n\n| Result | Case | Details |\n|---|---|---|\n`;
  const encoder = new TextEncoder();
  let room = maxBytes - encoder.encode(head).length - "\n1,000,000,000 more cases did not fit.\n".length;
  if (room < 0) return "";
  const rows: string[] = [];
  for (const { status, name, message } of cases.toSorted(
    (a, b) => Number(a.status === "passed") - Number(b.status === "passed"),
  )) {
    const row = `| ${status} | ${markdown(name)} | ${markdown(message)} |\n`;
    room -= encoder.encode(row).length;
    if (room < 0) return `${head}${rows.join("")}\n${plural(cases.length - rows.length, "more case")} did not fit.\n`;
    rows.push(row);
  }
  return head + rows.join("");
}

function totals(cases: readonly Case[]): string {
  const passed = cases.filter(({ status }) => status === "passed").length;
  return `${figure(passed)} of ${figure(cases.length)} passed`;
}

function data(text: string): string {
  return text.replaceAll("%", "%25").replaceAll("\r", "%0D").replaceAll("\n", "%0A");
}

/** Line breaks are escaped rather than shown, so that `file` still names the real file. */
function property(text: string): string {
  return data(text.replace(/[^\r\n]+/g, printable))
    .replaceAll(":", "%3A")
    .replaceAll(",", "%2C");
}

/** Character references show as text, so `*a*`, `a|b`, `@ada`, `:tada:` and `www.example.org` stay as they are. */
function markdown(text: string): string {
  return printable(text).replace(
    /[\\`*_[\]<>&|~#@$!]|:(?! )|(?<=www)\./gi,
    (character) => `&#${character.charCodeAt(0)};`,
  );
}
