// Which line is each board's title. Collections put titles above their boards or below them, and seldom say which.

import { sumOf } from "../../../shared/engine/lists.js";
import { isMoves, isNote, isUnclear, type LogLine } from "../../../shared/engine/reading/Grammar.js";
import { LEVEL_WORD, MENTIONS_LOG } from "../../../shared/engine/reading/labels.js";
import { EMPTY_COMMENT, isKeyLine, isTitleKey, titleIn, titleLine } from "../../../shared/engine/reading/runs.js";
import { looksLikeName } from "../../../shared/engine/reading/sortLine.js";
import { blanked } from "../../../shared/engine/text/lines.js";

/** The lines between two boards, before the first or after the last, and the number of blank lines that end them. */
export interface Between {
  readonly lines: readonly LogLine[];
  readonly blanksBelow: number;
}

/** Text that may be a board's title, and the lines that give it. */
interface Caption {
  readonly text: string;
  readonly lines: readonly [LogLine, ...LogLine[]];
}

/** What the lines on one side of a board offer as its title. */
interface Side {
  readonly caption: Caption | undefined;
  /** Its `Title:` line, and whether that is in a paragraph that touches this board and no other. */
  readonly named: LogLine | undefined;
  readonly isNamedOwn: boolean;
}

/** The lines between two boards, as each of the two sees them. */
interface Gap extends Between {
  readonly ofUpper: Side;
  readonly ofLower: Side;
  /** The first line of the paragraph that touches the lower board and no other, if there is one. */
  readonly lowerStart: LogLine | undefined;
}

/** A board's title, and the first of the lines above the board that are its own. */
interface Heading {
  readonly title: Caption | undefined;
  readonly start: LogLine | undefined;
}

/** `; 2`, `Level 2`, `#2` */
const NUMBER = new RegExp(`^\\W*(?:(?:${LEVEL_WORD})\\W*)?\\d+\\W*$`, "i");
/** `Push right (2)`, which no log can hold, as the count repeats nothing. */
const SEQUEL = /^[A-Z][a-z].* \(\d+\)$/;

/** Gives each board its heading, and says whether the titles could as well belong to the boards on their other side. */
export function placeTitles(betweens: readonly Between[]): { headings: Heading[]; isUnclear: boolean } {
  const gaps = betweens.map((between, index) => gapOf(between, index === 0, index === betweens.length - 1));
  const named = namedTitles(gaps);
  const { isBelow, isUnclear } = sideOfTitles(gaps);
  const headings = named.map((line, index) => {
    const { lines, ofLower, lowerStart } = gaps[index] as Gap;
    const title = captionOf(line) ?? (isBelow ? gaps[index + 1]?.ofUpper : ofLower)?.caption;
    let at = title ? lines.indexOf(title.lines[0]) : -1;
    if (at < 0 || (lowerStart && lowerStart.offset <= (lines[at] as LogLine).offset))
      return { title, start: lowerStart };
    // The title's whole paragraph goes with it, if that has a blank line above it.
    const top = lines.findLastIndex((line, place) => place <= at && (line.blanks > 0 || isLog(line)));
    if (top >= 0 && !isLog(lines[top] as LogLine)) at = top;
    return { title, start: lines[at] };
  });
  return { headings, isUnclear: isUnclear && named.includes(undefined) };
}

/**
 * The lines between two boards, with a title that is spelled like moves no longer taken for them. Above a board that is
 * `Dull`, `Left`, `"UDLR"`, or `1D` after a board titled `1C`. On either side it is `Push right (2)`.
 */
export function doubtingTitles({ lines, blanksBelow }: Between, titleBefore: string, place: Place): readonly LogLine[] {
  const isShort = (line: LogLine) =>
    !isNote(line) && line.text.length <= 60 && line.end <= line.offset + line.text.length;
  const touchesMoves = (at: number) =>
    (lines[at]?.blanks === 0 && lines[at - 1]?.kind === "moves") ||
    (lines[at + 1]?.blanks === 0 && lines[at + 1]?.kind === "moves");
  const mayBeSequel = (at: number) => place.isCollection || !place.isLast || (at === 0 && !place.isFirst);
  const doubted = lines.map(
    (line, at): LogLine =>
      mayBeSequel(at) && isShort(line) && SEQUEL.test(line.text) && !touchesMoves(at)
        ? { ...line, kind: "note" }
        : line,
  );
  const [before, last] = [doubted.at(-2), doubted.at(-1)];
  if (!last || place.isLast || !isShort(last)) return doubted;

  const { text } = last;
  const isApart = last.blanks > 0 || (before ? !isMoves(before) && before.role !== "heading" : place.isFirst);
  const touchesOnlyBoard = place.isCollection && blanksBelow === 0 && /^[A-Z][a-z]+,? /.test(text);
  const isWords = looksLikeName(text.replace(/^\d+[.)] +/, ""), []) || /^["'“‘].*[^,]$/.test(text) || touchesOnlyBoard;
  const letterBefore = String.fromCharCode(text.charCodeAt(text.length - 1) - 1);
  const isSure = /^\d*[A-Z]$/.test(text) && titleBefore === text.slice(0, -1) + letterBefore;
  if (!isApart || !(isWords || isSure)) return doubted;
  return doubted.with(-1, { ...last, kind: isSure ? "note" : isMoves(last) ? "maybe" : last.kind, label: undefined });
}

/** Where in a file some lines stand: above its first board, below its last, or between. */
interface Place {
  readonly isFirst: boolean;
  readonly isLast: boolean;
  readonly isCollection: boolean;
}

function isLog(line: LogLine): boolean {
  return isMoves(line) || (line.kind === "maybe" && line.label !== undefined);
}

function lastParagraph(lines: readonly LogLine[]): readonly LogLine[] {
  return lines.slice(
    Math.max(
      0,
      lines.findLastIndex(({ blanks }) => blanks > 0),
    ),
  );
}

function captionOf(line: LogLine | undefined): Caption | undefined {
  return line && { text: titleIn(line).text, lines: [line] };
}

/** A paragraph that touches one board, and no other, belongs to that board. Each side sees all the other lines. */
function gapOf({ lines, blanksBelow }: Between, isHead: boolean, isTail: boolean): Gap {
  const firstBreak = isHead ? 0 : lines.findIndex(({ blanks }) => blanks > 0);
  const lastBreak = lines.findLastIndex(({ blanks }, at) => blanks > 0 || (isHead && at === 0));
  const touchesLower = blanksBelow === 0 && !isTail;
  const touchesBoth = touchesLower && firstBreak < 0;
  const upperEnd = touchesBoth ? 0 : firstBreak < 0 ? lines.length : firstBreak;
  // A log is always that of the board above it.
  const afterLogs = lines.findLastIndex(isLog) + 1;
  const lowerStart = touchesLower && !touchesBoth ? Math.max(lastBreak, afterLogs) : lines.length;
  // Keys such as `Author:` that touch a board are its own, even where its paragraph goes on to the next board.
  const afterOwn = Math.max(touchesBoth ? lines.findIndex((line) => !isKeyLine(line)) : upperEnd, afterLogs);
  const [upper, lower] = [lines.slice(0, lowerStart), lines.slice(afterOwn)];
  const [firstNamed, lastNamed] = [upper.findIndex(isTitleKey), lines.findLastIndex(isTitleKey)];
  return {
    lines,
    blanksBelow,
    lowerStart: lines[lowerStart],
    ofUpper: {
      caption: captionBelow(upper),
      named: lines[firstNamed],
      isNamedOwn: firstNamed < Math.max(upperEnd, afterLogs),
    },
    ofLower: {
      caption: captionAbove(lower, isHead),
      named: lastNamed >= Math.max(upperEnd, afterLogs) ? lines[lastNamed] : undefined,
      isNamedOwn: lastNamed >= lowerStart,
    },
  };
}

/** The title in the lines above a board: the last of them, or the name below a number, as in `; 2` and `'Long one'`. */
function captionAbove(lines: readonly LogLine[], isHead: boolean): Caption | undefined {
  const [number, name, more] = lastParagraph(lines).filter((line) => !isKeyLine(line));
  if (number && name && !more && NUMBER.test(number.text) && /\w/.test(name.text))
    return { text: titleIn(name).text.replace(/^'(.+)'$/, "$1"), lines: [number, name] };
  const line = titleLine(lines);
  return line && (isHead || !isTitleKey(line)) ? captionOf(line) : undefined;
}

/** The title in the lines below a board: the first of them, unless that is a log's heading or stands between two logs. */
function captionBelow(lines: readonly LogLine[]): Caption | undefined {
  const [firstLog, lastLog] = [lines.findIndex(isLog), lines.findLastIndex(isLog)];
  const at = lines.findIndex((line) => !isLog(line) && (!isKeyLine(line) || /^\W*name/i.test(line.text)));
  const line = lines[at];
  const headsLog = line && at === firstLog - 1 && MENTIONS_LOG.test(line.text);
  return headsLog || (at > firstLog && at < lastLog) ? undefined : captionOf(line);
}

/**
 * The lines that are titles and nothing else. An unclear one, such as `Duel`, is among them if most boards have a
 * title, unless all the titles are unclear and may be the file's only logs.
 */
export function linesOfTitles(headings: readonly Heading[], hasMoves: boolean): Set<LogLine> {
  const given = headings.flatMap(({ title }) => title ?? []);
  const lines = given.flatMap((title) => title.lines);
  const isSure = hasMoves || lines.some((line) => !isUnclear(line) || looksLikeName(line.text, []));
  return new Set(isSure && 2 * given.length > headings.length ? lines : lines.filter(isNote));
}

/** Each board's `Title:` line. One that could be either board's names the one above, unless the file shows that they lead. */
function namedTitles(gaps: readonly Gap[]): (LogLine | undefined)[] {
  const { lines, ofLower } = gaps[0] as Gap;
  const startsWithOne = ofLower.named !== undefined && lastParagraph(lines).includes(ofLower.named);
  const trails = ({ lines, blanksBelow, ofUpper: { named, isNamedOwn } }: Gap, index: number) =>
    named &&
    (isNamedOwn ||
      index === gaps.length - 2 ||
      !lastParagraph(lines).includes(named) ||
      (lastParagraph(lines)[0]?.blanks ?? 0) < blanksBelow);
  const allLead = startsWithOne && !gaps.slice(1).some(trails);
  return gaps.slice(1).map(({ ofUpper }, index) => {
    const { ofLower } = gaps[index] as Gap;
    return allLead ? ofLower.named : (ofUpper.named ?? (ofLower.isNamedOwn ? ofLower.named : undefined));
  });
}

/** Whether the file's other titles stand below their boards. That is so if more boards have one of their own there. */
function sideOfTitles(gaps: readonly Gap[]): { isBelow: boolean; isUnclear: boolean } {
  const above = gaps.slice(0, -1).map(({ ofLower }) => ofLower.caption);
  const below = gaps.slice(1).map(({ ofUpper }) => ofUpper.caption);
  const [head, tail] = [above[0], below.at(-1)];
  if (above.length === 1) {
    // With no other board to compare, only a comment that touches its bottom, and heads no log, is a title.
    const { lines } = gaps[1] as Gap;
    const isComment = tail?.lines[0].kind === "comment" && tail.lines[0].blanks === 0;
    const isBesideLog = tail && lines.slice(0, lines.indexOf(tail.lines[0]) + 2).some(isLog);
    return { isBelow: !head && isComment && !isBesideLog, isUnclear: false };
  }

  const count = (captions: readonly (Caption | undefined)[]) =>
    new Set(captions.flatMap((one) => one?.text ?? [])).size;
  const more = Math.sign(count(below) - count(above));
  const shared = gaps.filter(({ ofUpper, ofLower }, index) => {
    const isBetween = index > 0 && index < gaps.length - 1;
    return isBetween && ofUpper.caption && ofUpper.caption.lines[0] === ofLower.caption?.lines[0];
  });
  const apart = above.slice(1).filter(Boolean).length - shared.length;
  if (apart > 0 && apart >= shared.length) {
    // Boards have text on both sides. Titles then stand below only if each board has its own there, and the first none above.
    const isBelow = !head && count(below) === below.length && below.every((one) => one?.lines[0].blanks === 0);
    return { isBelow, isUnclear: false };
  }
  if (shared.length === 0) return { isBelow: more > 0, isUnclear: false };

  // One line between two boards may belong to either. So two more signs vote: is the spare line at the start or the one
  // at the end worded like the rest (`Level 9`, `Level 10`), and which board are the lines nearer to?
  const wording = (title: Caption | undefined) => title?.text.replace(/\d+/g, "0");
  const isLikeRest = (title: Caption | undefined) => Number(wording(title) === wording(shared[0]?.ofLower.caption));
  const nearness = ({ blanksBelow, ofUpper }: Gap) => Math.sign(blanksBelow - (ofUpper.caption?.lines[0].blanks ?? 0));
  const votes = more + (isLikeRest(tail) - isLikeRest(head)) + Math.sign(sumOf(shared, nearness));
  return { isBelow: votes > 0, isUnclear: votes === 0 };
}

/**
 * Blanks `::` comments, and turns each block from `Comment:` to `Comment-End` into one comment, whatever it holds.
 * A `Comment:` that is never ended hides nothing. Every offset stays as it was.
 */
export function uncommented(text: string): string {
  if (!/::|comment:/i.test(text)) return text;
  const parts: string[] = [];
  let copied = 0;
  let opened: number | undefined;
  for (const { index, 0: marker, 1: isEnd } of text.matchAll(
    /^[^\S\r\n]*comment(?::|([-_ ]end):?)(?=[^\S\r\n]*$)/gim,
  )) {
    if (isEnd && opened !== undefined) {
      parts.push(text.slice(copied, opened), EMPTY_COMMENT.padEnd(index + marker.length - opened));
      copied = index + marker.length;
    }
    opened = isEnd ? undefined : index;
  }
  const noted = copied > 0 ? parts.join("") + text.slice(copied) : text;
  return noted.includes("::") ? blanked(noted, /(?<=^|[\s#lurdLURD])::.*/gm, " ") : noted;
}
