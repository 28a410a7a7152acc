import type { Diagnostic } from "../engine/GameError.js";
import {
  exitStatus,
  lostInWords,
  type NotPlayed,
  type Result,
  SEARCH_CUT_SHORT,
  VERDICTS,
  type Verdict,
} from "../engine/Result.js";
import { printable } from "../engine/text/printable.js";
import { countsInWords, figure, listed, plural, quoted } from "../engine/text/words.js";
import { drawDiagnostic, drawHelp, drawLost, drawNotPlayed } from "./drawDiagnostic.js";
import { logResult } from "./json.js";
import { type Case, type Paint, type Passage, PLAIN, type Report } from "./Report.js";

/** The report on some logs. */
export function checkReport(title: string, results: readonly Result[], requireSolved: boolean): Report {
  const summary = Object.fromEntries(VERDICTS.map((verdict) => [verdict, 0])) as Record<Verdict, number>;
  for (const { verdict } of results) summary[verdict]++;
  const [only, another] = results;
  const levelGaps = levelsWithoutLog(results);
  const gaps = levelGaps.map((gap) => `; ${printable(gapInWords(gap, levelGaps.length > 1))}`).join("");
  return {
    title,
    exitStatus: results.reduce((worst, result) => Math.max(worst, exitStatus(result, requireSolved)), 0),
    text: (paint) => (only && !another ? oneLog(only, gaps, paint) : manyLogs(results, summary, gaps, paint)),
    json: () => ({
      version: 1,
      results: results.map(logResult),
      summary,
      levelsWithoutLog: levelGaps.map(({ file, numbers }) => ({ file, count: numbers.length })),
    }),
    cases: () => results.map((result) => asCase(result, requireSolved)),
  };
}

/** `level 12 "Two rooms"` */
export function levelInWords({ number, title }: NonNullable<Result["level"]>): string {
  return `level ${number}${title ? ` ${quoted(title)}` : ""}`;
}

/** Names a log: its file, and where there are any, its level and its title. */
export function nameOf({ file, level, title }: Result, withFile = true): string {
  const parts = withFile || !(level || title) ? [file] : [];
  if (level) parts.push(levelInWords(level));
  if (title && title !== level?.title) parts.push(quoted(title));
  return parts.join(", ");
}

/** One line on how a log went, to follow its verdict. */
export function outcomeOf({ error, counts, skipped, remaining, falseClaim }: Result): string {
  if (error) return error.message;
  const played = countsInWords(counts) + (skipped ? `, and ${figure(skipped)} skipped` : "");
  const claim = falseClaim ? `, though line ${falseClaim} calls this a solution` : "";
  return remaining ? `${played}; ${remaining}${claim}` : played;
}

/**
 * A log's error and warnings, drawn in full, and what was not played if it does not solve. Diagnostics in `drawn` are
 * left out, and the rest are added to it.
 */
export function diagnosticsOf(result: Result, paint: Paint, drawn = new Set<Diagnostic>()): string[] {
  const { error, warnings, verdict, help } = result;
  const texts: string[] = [];
  for (const diagnostic of error ? [error, ...warnings] : warnings) {
    if (!drawn.has(diagnostic))
      texts.push(drawDiagnostic(diagnostic, diagnostic === error ? verdict : "warning", paint));
    drawn.add(diagnostic);
  }
  const lines = linesNotPlayed(result);
  if (lines.length > 0) texts.push(drawNotPlayed(result.file, lines, paint));
  if (help && !error) texts.push(drawHelp(help, paint));
  return texts;
}

/** The lines that a report shows as not played. A solution needs none. Its title and an error's line are shown anyway. */
export function linesNotPlayed({ verdict, error, notPlayed, title }: Result): NotPlayed[] {
  return verdict === "solved"
    ? []
    : notPlayed.filter(({ line, text }) => line !== error?.place?.line && text !== title);
}

/** A status in its colour, padded to `width`. */
export function painted(status: string, paint: Paint, width = 0): string {
  const colour = status === "solved" ? paint.green : status === "unfinished" ? paint.yellow : paint.red;
  return paint.bold(colour(status)) + " ".repeat(Math.max(0, width - status.length));
}

function subjectOf(result: Result): string {
  const { boardFile, file } = result;
  return nameOf(result) + (boardFile === null || boardFile === file ? "" : ` on ${boardFile}`);
}

/** The outcome, and then the move that lost, for a report that gives a log one line. */
function summaryOf(result: Result): string {
  return outcomeOf(result) + (result.lost ? `; ${lostInWords(result.lost)}` : "");
}

/** All that is drawn in full for a log on its own. */
export function drawingsOf(result: Result, paint: Paint): string[] {
  return [...diagnosticsOf(result, paint), ...(result.lost ? [drawLost(result.lost, paint)] : [])];
}

function oneLog(result: Result, gaps: string, paint: Paint): Passage[] {
  const { error, board, verdict } = result;
  const diagnostics = drawingsOf(result, paint).map((text) => `${text}\n`);
  const line = `${painted(verdict, paint)}: ${printable(subjectOf(result) + (error ? "" : `: ${outcomeOf(result)}`))}`;
  const remarks = [...diagnostics, line + gaps].join("\n");
  if (error) return [{ to: "stderr", text: remarks }];
  return [
    { to: "stdout", text: board ?? "" },
    { to: "aside", text: remarks },
  ];
}

function manyLogs(results: readonly Result[], summary: Record<Verdict, number>, gaps: string, paint: Paint): Passage[] {
  const lines = results.map(
    (result) => `${painted(result.verdict, paint, 10)} ${printable(`${subjectOf(result)}: ${summaryOf(result)}`)}`,
  );
  const drawn = new Set<Diagnostic>();
  const diagnostics = results.flatMap((result) => diagnosticsOf(result, paint, drawn));
  if (results.some(({ isSearchCutShort }) => isSearchCutShort)) diagnostics.push(drawHelp(SEARCH_CUT_SHORT, paint));
  const totals = VERDICTS.filter((verdict) => summary[verdict] > 0).map(
    (verdict) => `${figure(summary[verdict])} ${verdict}`,
  );
  return [
    { to: "stdout", text: lines.join("\n") },
    ...diagnostics.map((text): Passage => ({ to: "stderr", text: `\n${text}` })),
    { to: "stdout", text: `\n${plural(results.length, "log")}: ${totals.join(", ")}${gaps}` },
  ];
}

function asCase(result: Result, requireSolved: boolean): Case {
  const { file, verdict, error, board } = result;
  const status = (["passed", "failed", "error"] as const)[exitStatus(result, requireSolved)] as Case["status"];
  const details = [...(error || status === "passed" ? [] : [board]), ...drawingsOf(result, PLAIN)].join("\n\n");
  const message = `${verdict}: ${summaryOf(result)}`;
  return {
    group: file,
    name: nameOf(result),
    status,
    code: error?.code ?? verdict,
    message,
    details,
    place: error?.place ?? result.lost?.place ?? { file },
  };
}

/** The levels of one collection that no log was for. */
interface LevelGap {
  readonly file: string;
  readonly levelCount: number;
  readonly numbers: readonly number[];
}

/** The gaps in each collection that was checked as a whole. Without them, "55 solved" would pass for all of 56. */
export function levelsWithoutLog(results: readonly Result[]): LevelGap[] {
  const seen = new Map<string, boolean[]>();
  for (const { boardFile, level, levelCount } of results) {
    if (boardFile === null || !level || levelCount === undefined) continue;
    const hasLog = seen.get(boardFile) ?? new Array<boolean>(levelCount).fill(false);
    hasLog[level.number - 1] = true;
    seen.set(boardFile, hasLog);
  }
  return [...seen].flatMap(([file, hasLog]) => {
    const numbers = hasLog.includes(false) ? hasLog.flatMap((has, index) => (has ? [] : index + 1)) : [];
    return numbers.length > 0 ? { file, levelCount: hasLog.length, numbers } : [];
  });
}

/** "2 of 56 levels have no log: 7 and 31". It lists at `most` so many. */
export function gapInWords({ file, levelCount, numbers }: LevelGap, withFile: boolean, most?: number): string {
  const levels = `${figure(numbers.length)} of ${figure(levelCount)} levels${withFile ? ` in ${file}` : ""}`;
  return `${levels} ${numbers.length === 1 ? "has" : "have"} no log: ${listed(numbers.map(String), most)}`;
}
