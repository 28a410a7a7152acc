// What may stand before the moves on a line, and the two lists of words that say what such text means.
import { type Line, lineAt } from "../text/lines.js";
import type { LogLine } from "./Grammar.js";

/** `Author: Dull`: the keys whose values are never moves. */
export const KEY =
  /^(?:title|authors?|name|student|id|by|e-?mail|web ?site|url|date[a-z ]{0,30}|time|copyright|collection|description|difficulty|format|notation|keys|controls|legend|notes?|comments?) *:/i;

// The words for a log, for a part of one, and for its level. Each list is a piece of a pattern.
const WHOLE_LOG = "solution|savegame|snapshot|attempt|answer|path|plan|route|sequence|result|output";
/** The words for a log, as a piece of a pattern. */
export const LOG_WORD = `${WHOLE_LOG}|moves|steps|actions`;
const STEP_WORD = "step|move|action|push";
const PART_WORD = "part|line|phase|leg|box|crate";
/** The words that stand before a level's number, as a piece of a pattern. */
export const LEVEL_WORD = "level|puzzle|map|board|problem";

/** `Solution 2`, `My second try`: text that speaks of a log. */
export const MENTIONS_LOG = new RegExp(`\\b(?:${LOG_WORD}|try)\\b`, "i");
/** `Path`, `Solution (4 moves)`, `Level 3`, `Box 2`, `Move 7`: a label that says that moves follow. */
const ANNOUNCES_MOVES = new RegExp(
  `\\b(?:${LOG_WORD}|try|lurd)\\b[^:=]*$|\\b(?:${LEVEL_WORD}|${PART_WORD})[\\s_#-]*\\d[^:=]*$|^(?:${STEP_WORD})\\b[ #\\d]*$`,
  "i",
);
/** `Level 3`, `; level 3`, `Solving puzzle #3` */
const LEVEL_HEADING = new RegExp(`^\\W*(?:solving |solution (?:to|for) )?(?:${LEVEL_WORD})[\\W_]*\\d`, "i");
/** `Solution`, `Best Solution 12/4 (YASS)`, `Attempt 2 - fixed`; but no sentence. */
const LOG_HEADING = new RegExp(
  `^\\W*(?:(?:\\w+ )?(?:${WHOLE_LOG}|try)(?:/\\w+)?[^a-z(]*(?:\\(.*)?|(?:${WHOLE_LOG})(?:\\W+\\w+){1,2}\\W*)$`,
  "i",
);
/** `Part 2`, `Part 2 of 3`, `Solution part 2`, `Solution (cont.)` */
const LATER_PART = /^\W*(?:solution )?part *#?(?![01]\b)\d+(?:\W+\w+){0,2}\W*$|\bcont(?:inued|'?d)?\W*$/i;
const ONE_STEP = new RegExp(`^(?:${STEP_WORD})(?: *#?\\d+)?$`, "i");

/** No label or heading is longer. Looking no further keeps every pattern here quick. */
export const LONGEST_LABEL = 200;

/** The ways to write a label, in the order in which they are tried. The brackets catch its text. */
const LABELS = [
  // `Path: rRR`, `path = rRR`, `12:30 path: rRR`
  /^(.*)(?::|=(?!=*>))\s*/,
  /^(.*?)(?::|=(?!=*>))\s*/,
  // `1. rR`, `1) rR`, `- rR`, and a table's `1,rR`
  /^(\d+)(?:[.)]\s+|[,\t]\s*(?=[a-z]{2,}$))/i,
  /^()[-•*] +/,
  // `Step 2 - R`; but `Step 2 right` may be two steps.
  new RegExp(`^((?:${STEP_WORD}) *#?\\d+) -+>? +`, "i"),
  // `Solution rRR`, `Path -> rRR`, `Level 3 rRR`; but `Plan D` is a title.
  new RegExp(
    `^((?:[a-z]+ )?(?:${LOG_WORD})(?: \\d+(?:/\\d+)?)?|(?:${LEVEL_WORD}) ?\\d+)(?: is| [-=]?>| -|,)?\\s+(?=\\S.)`,
    "i",
  ),
];
/** The `2 ` of `2 R`, and the same in `2,R`, `[2] R` and `2 - R`. */
const LINE_NUMBER = /^\[?(\d+)(?:\] *| - |[ \t,]+)(?=[^\s\d,])/;

/** What may be a line's label, and how many characters it takes up with its colon and spaces. */
export interface Label {
  readonly text: string;
  readonly length: number;
}

/** Each way in which the start of a line can be read as a label. A bare number is one only if the line `isNumbered`. */
export function labelsOf(line: string, isNumbered: boolean): Label[] {
  const start = line.slice(0, LONGEST_LABEL);
  return (isNumbered ? [LINE_NUMBER, ...LABELS] : LABELS).flatMap((pattern) => {
    const [written, text] = pattern.exec(start) ?? [];
    return written && text !== undefined ? { text: text.trimEnd(), length: written.length } : [];
  });
}

/** Whether a label says that moves follow it, as `Solution` does and `NetID` does not. */
export function announcesMoves({ text }: Label): boolean {
  return ANNOUNCES_MOVES.test(text) || LATER_PART.test(text);
}

/** Whether a label is the number or the bullet of an item in a list. */
export function isItem({ text }: Label): boolean {
  return /^\d*$/.test(text);
}

/** What a label, or a line with no moves, says about where logs start. A comment can only name a level. */
export function roleOf(text: string, kind: "label" | "note" | "comment"): LogLine["role"] {
  const start = text.slice(0, LONGEST_LABEL);
  if (LATER_PART.test(start)) return kind === "comment" ? undefined : "part";
  if (LEVEL_HEADING.test(start) || (kind !== "comment" && LOG_HEADING.test(start))) return "heading";
  return kind === "label" && ONE_STEP.test(start) ? "step" : undefined;
}

/** So many lines in a row must be numbered. With fewer, as in `1 right`, `2 up`, `3 left`, they may be counts. */
const FEWEST_NUMBERED = 4;

/**
 * If the lines from this one on are numbered, gives where they end. The numbers start at 0 or 1 and go up by one,
 * though a list of logs may skip some. Read as run lengths, they would make another log in silence.
 */
export function endOfNumberedLines(text: string, first: Line): number | undefined {
  const numberOf = (line: Line) => Number(LINE_NUMBER.exec(line.text.trimStart())?.[1]);
  const start = numberOf(first);
  if (!(start <= 1)) return undefined;
  let [last, count, end] = [start, 1, first.end];
  for (let line = lineAt(text, end); line.start < text.length; line = lineAt(text, line.end)) {
    if (/^\s*(?:$|;|#|\/\/)/.test(line.text)) continue;
    const number = numberOf(line);
    if (Number.isNaN(number)) break;
    if (number <= last || (count === 1 && number !== last + 1)) return undefined;
    [last, count, end] = [number, count + 1, line.end];
  }
  // Nobody writes a count of 0, or sets one apart from a run of letters, as in `1 rRRR`.
  const isNoCount = start === 0 || /^\W*\d\W+[lurd]{2,}$/i.test(first.text);
  return (isNoCount ? count > 1 : count >= FEWEST_NUMBERED && last - start + 1 === count) ? end : undefined;
}
