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

/** The title of a board, and the lines that give it. */
interface BoardTitle {
  readonly text: string;
  readonly lines: readonly LogLine[];
}

/** Text that may be a board's title. */
interface Caption extends BoardTitle {
  /** How many blank lines stand right above it, and right below it. */
  readonly above: number;
  readonly below: number;
}

/** What the lines between two boards offer as titles. */
interface Gap {
  /** The text that would be the title of the board above, and the one that would be that of the board below. */
  readonly first: Caption | undefined;
  readonly last: Caption | undefined;
  /** The first and the last `Title:` line. */
  readonly firstNamed: Caption | undefined;
  readonly lastNamed: Caption | undefined;
  /** Whether the last `Title:` line touches the board below, and whether it is nearer to the board above. */
  readonly namedTouches: boolean;
  readonly namedIsHigh: boolean;
  readonly hasLog: boolean;
}

/** `; 2`, `Level 2`, `#2` */
const NUMBER = new RegExp(`^\\W*(?:(?:${LEVEL_WORD})\\W*)?\\d+\\W*$`, "i");

/** Gives each board its title, and says whether the titles could as well belong to the boards on their other side. */
export function placeTitles(betweens: readonly Between[]): { titles: (BoardTitle | undefined)[]; isUnclear: boolean } {
  const gaps = betweens.map((between, index) => gapOf(between, index === 0));
  const named = namedTitles(gaps);
  const { isBelow, isUnclear } = sideOfTitles(gaps);
  return {
    titles: named.map((title, index) => title ?? (isBelow ? gaps[index + 1]?.first : gaps[index]?.last)),
    isUnclear: isUnclear && named.includes(undefined),
  };
}

/**
 * The lines above a board, with the last one unclear if it is a title that is spelled like moves: `Dull`, `Left`,
 * `"UDLR"`, or `1D` after a board titled `1C`.
 */
export function doubtingLastLine(lines: readonly LogLine[], titleBefore = "", isFirst: boolean): readonly LogLine[] {
  const [before, last] = [lines.at(-2), lines.at(-1)];
  if (!last || isNote(last) || last.text.length > 60 || last.end > last.offset + last.text.length) return lines;
  const isApart = last.blanks > 0 || (before ? !isMoves(before) && before.role !== "heading" : isFirst);
  const { text } = last;
  const isWords = looksLikeName(text.replace(/^\d+[.)] +/, ""), []) || /^["'“‘].*[^,]$/.test(text);
  const letterBefore = String.fromCharCode(text.charCodeAt(text.length - 1) - 1);
  const isNext = /^\d*[A-Z]$/.test(text) && titleBefore === text.slice(0, -1) + letterBefore;
  if (!isApart || !(isWords || isNext)) return lines;
  return lines.with(-1, { ...last, kind: isNext ? "note" : isMoves(last) ? "maybe" : last.kind, label: undefined });
}

function gapOf({ lines, blanksBelow }: Between, isHead: boolean): Gap {
  const isLog = (line: LogLine) => isMoves(line) || (line.kind === "maybe" && line.label !== undefined);
  const blanksAfter = (line: LogLine) => lines[lines.indexOf(line) + 1]?.blanks ?? blanksBelow;
  const captions = new Map<LogLine, Caption>();
  const captionOf = (line: LogLine | undefined) => {
    if (line && !captions.has(line)) {
      captions.set(line, { text: titleIn(line).text, lines: [line], above: line.blanks, below: blanksAfter(line) });
    }
    return line && captions.get(line);
  };

  const [firstLog, lastLog] = [lines.findIndex(isLog), lines.findLastIndex(isLog)];
  const bottom = lines.slice(lastLog + 1);
  const heading = twoLineHeading(bottom, isHead || blanksBelow === 0);
  if (heading) {
    const [number, name] = heading;
    const text = titleIn(name).text.replace(/^'(.+)'$/, "$1");
    captions.set(number, { text, lines: heading, above: number.blanks, below: blanksAfter(name) });
  }
  // An unclear line that touches the board above and not the one below is likelier a mistyped log than the next title.
  const isLogAbove =
    !isHead && blanksBelow > 0 && lines.length === 1 && lines.every((line) => isUnclear(line) && line.blanks === 0);
  const last = isLogAbove ? undefined : (heading?.[0] ?? titleLine(bottom));

  // Text between two logs, or a log's heading, is not the title of the board above.
  const at = lines.findIndex((line) => !isLog(line) && (!isKeyLine(line) || /^\W*name/i.test(line.text)));
  const first = lines[at];
  const headsLog = first && first === titleLine(lines.slice(0, Math.max(0, firstLog))) && MENTIONS_LOG.test(first.text);
  const named = lines.filter(isTitleKey);
  const lastNamed = named.at(-1);
  const depth = sumOf(lines, ({ offset, blanks }) => (offset > (lastNamed?.offset ?? 0) ? -blanks : blanks));
  return {
    first: headsLog || (at > firstLog && at < lastLog) ? undefined : captionOf(first),
    last: last && (isHead || !isTitleKey(last)) ? captionOf(last) : undefined,
    firstNamed: captionOf(named[0]),
    lastNamed: captionOf(lastNamed),
    namedTouches: lastNamed !== undefined && lastNamed === lines.at(-1) && blanksBelow === 0,
    namedIsHigh: lastNamed !== undefined && depth < blanksBelow,
    hasLog: firstLog >= 0,
  };
}

/** A number with a name below it, as in `; 2` and `'Long one'`, if these lines end with such a heading. */
function twoLineHeading(lines: readonly LogLine[], isApart: boolean): [LogLine, LogLine] | undefined {
  const at = lines.findLastIndex((line) => !isKeyLine(line));
  const [number, name] = [lines[at - 1], lines[at]];
  if (!number || !name || name.blanks > 0 || !NUMBER.test(number.text) || !/\w/.test(name.text)) return undefined;
  return number.blanks > 0 || (at === 1 && isApart) ? [number, name] : undefined;
}

/**
 * The lines that are titles and nothing else. An unclear one, such as `Duel`, is among them if most boards have a
 * title, unless all the titles are unclear and may be the file's only logs.
 */
export function linesOfTitles(titles: readonly (BoardTitle | undefined)[], hasMoves: boolean): Set<LogLine> {
  const given = titles.filter((title) => title !== undefined);
  const lines = given.flatMap((title) => title.lines);
  const isSure = hasMoves || lines.some((line) => !isUnclear(line) || looksLikeName(line.text, []));
  return new Set(isSure && 2 * given.length > titles.length ? lines : lines.filter(isNote));
}

/** `Title:` names the board above it, unless the file starts with one and so shows that they lead. */
function namedTitles(gaps: readonly Gap[]): (BoardTitle | undefined)[] {
  const [head] = gaps as [Gap];
  const allLead =
    head.lastNamed &&
    head.lastNamed === head.last &&
    !gaps.at(-1)?.lastNamed &&
    !gaps.slice(1).some(({ namedIsHigh }) => namedIsHigh);
  const leading = (gap: Gap) => {
    const isLikeFirst = head.namedTouches && gap.namedTouches && (gap === head || gap.lastNamed?.above);
    return allLead || isLikeFirst ? gap.lastNamed : undefined;
  };
  return gaps.slice(1).map((below, index) => {
    const trailing = below.firstNamed === leading(below) ? undefined : below.firstNamed;
    return trailing ?? leading(gaps[index] as Gap);
  });
}

function sideOfTitles(gaps: readonly Gap[]): { isBelow: boolean; isUnclear: boolean } {
  const head = gaps[0]?.last;
  const tail = gaps.at(-1)?.first;
  const between = gaps.slice(1, -1);
  const shared = between.flatMap(({ first, last }) => (first && first === last ? first : []));
  const apart = between.filter(({ first, last }) => last && first !== last).length;

  if (between.length === 0) {
    // With no other board to compare, only a comment that touches its bottom is a title.
    return {
      isBelow: !head && tail?.above === 0 && tail.lines[0]?.kind === "comment" && !gaps[1]?.hasLog,
      isUnclear: false,
    };
  }
  if (shared.length <= apart) {
    // Most gaps show which board their text belongs to. So titles stand below only if every board has a different one
    // there, and the first board has none above it.
    const firsts = gaps.slice(1).map(({ first, hasLog }) => (hasLog || first?.above === 0 ? first?.text : undefined));
    const isBelow = !firsts.includes(undefined) && new Set(firsts).size === firsts.length && !(head && apart > 0);
    return { isBelow, isUnclear: isBelow && apart > 0 };
  }

  // One line between two boards may belong to either. Three signs vote: is there a line to spare at the end or at the
  // start, which of those is worded like the rest (`Level 9`, `Level 10`), and which board are the lines nearer to?
  const wording = (title: BoardTitle | undefined) => title?.text.replace(/\d+/g, "0");
  const isLikeRest = (title: BoardTitle | undefined) => Number(wording(title) === wording(shared[0]));
  const votes =
    Number(tail !== undefined) -
    Number(head !== undefined) +
    (isLikeRest(tail) - isLikeRest(head)) +
    Math.sign(sumOf(shared, ({ above, below }) => Math.sign(below - above)));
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
