import type { Diagnostic, Picture, Place } from "../engine/GameError.js";
import type { NotPlayed, Verdict } from "../engine/Result.js";
import { type Lost, lostInFull } from "../engine/Result.js";
import { printable, printableLines } from "../engine/text/printable.js";
import type { Paint } from "./Report.js";

/** Draws a diagnostic in full, as a compiler would, with no final newline. `kind` is the verdict that it caused. */
export function drawDiagnostic(diagnostic: Diagnostic, kind: Verdict | "warning", paint: Paint): string {
  const accent = kind === "warning" ? paint.yellow : paint.red;
  const heading = kind === "warning" || kind === "error" ? kind : "GameError";
  return draw(`${heading}[${diagnostic.code}]`, diagnostic, accent, paint);
}

/** Draws the move that lost a game in the same way. */
export function drawLost(lost: Lost, paint: Paint): string {
  return draw("lost", lostInFull(lost), paint.yellow, paint);
}

/** Draws the lines in or beside a log that were taken for notes. */
export function drawNotPlayed(file: string, lines: readonly NotPlayed[], paint: Paint): string {
  const width = String(lines.at(-1)?.line).length;
  const rows = lines.map(({ line, text }) => `${paint.dim(`${String(line).padStart(width)} |`)} ${printable(text)}`);
  const what = lines.length === 1 ? `this line of ${file} was` : `these lines of ${file} were`;
  return [`${paint.bold("note")}: ${printable(what)} not played`, ...rows].join("\n");
}

/** Draws what to do about something, after `help:`. */
export function drawHelp(help: string, paint: Paint): string {
  return `${paint.bold(paint.cyan("help"))}: ${printableLines(help)}`;
}

function draw(heading: string, details: Omit<Diagnostic, "code">, accent: Paint["red"], paint: Paint): string {
  const { message, place, label, picture, help, sample } = details;
  const parts = [paint.bold(`${accent(heading)}: ${printable(message)}`)];
  if (place) parts.push(drawPlace(place, label, accent, paint));
  if (picture) parts.push("", drawPicture(picture, paint), "");
  if (help) parts.push(drawHelp(help, paint));
  if (sample) parts.push("", sample);
  return parts.join("\n");
}

function drawPlace(place: Place, label: string | undefined, accent: Paint["red"], paint: Paint): string {
  const gutter = " ".repeat(String(place.line).length);
  const [before, text] = place.excerpt.map((part) => printable(part.replaceAll("\t", " "))) as [string, string, string];
  const line = printable(place.excerpt.join("").replaceAll("\t", " "));
  const carets = "^".repeat(Math.max(1, text.trimEnd().length));
  return [
    `${gutter}${paint.dim("-->")} ${printable(place.file)}:${place.line}:${place.column}`,
    paint.dim(`${gutter} |`),
    `${paint.dim(`${place.line} |`)} ${line}`.trimEnd(),
    `${paint.dim(`${gutter} |`)} ${" ".repeat(before.length)}${accent(label ? `${carets} ${label}` : carets)}`,
  ].join("\n");
}

function drawPicture({ lines, marks }: Picture, paint: Paint): string {
  const painted = [...lines];
  // From the right, so that colour codes do not move the marks that are still to come.
  for (const { line, column, length } of marks.toSorted((a, b) => b.column - a.column)) {
    const text = painted[line] ?? "";
    const mark = paint.inverse(paint.red(text.slice(column, column + length)));
    painted[line] = text.slice(0, column) + mark + text.slice(column + length);
  }
  return painted.map((line) => `  ${line}`).join("\n");
}
