// The rule for a line, in every notation. By its own text, a line is moves, unclear or a note.

import type { Grammar, LogLine } from "./Grammar.js";
import { announcesMoves, isItem, KEY, type Label, labelsOf, roleOf } from "./labels.js";

/** What a line is, and where in it the moves are. */
export interface SortedLine extends Pick<LogLine, "kind" | "label" | "role"> {
  readonly from: number;
  readonly to: number;
  /** How many moves it has, if all of it can be read. */
  readonly count: number;
}

/** After a label that is no word for a log, so few moves may be anything: `NetID: dlu`. */
const FEW_MOVES = 4;
/** `Solution length`, `Number of moves` */
const NAMES_FIGURE = /\b(?:length|cost|count|time|number|total)\b[^()]*$/i;

/** Sorts a line, which has no indent. `isNumbered` says that a number at its start counts the lines. */
export function sortLine(line: string, grammar: Grammar, isNumbered: boolean): SortedLine {
  const text = line.slice(0, grammar.commentAt(line)).trimEnd();
  const unplayed = { from: 0, to: line.length, count: 0 };
  if (text === "") return { kind: "comment", role: roleOf(line, "comment"), ...unplayed };

  const labels = labelsOf(text, isNumbered).filter((label) => isLabel(text, label, grammar));
  const isQuotedName = /^["'“‘]/.test(text) && looksLikeName(text.slice(1, -1), grammar.words);
  if (isQuotedName || (KEY.test(text) && !labels.some(announcesMoves))) return { kind: "note", ...unplayed };
  if (labels.some(({ length }) => length === text.length))
    return { kind: "note", role: roleOf(text, "note"), ...unplayed };
  // A number needs no mark after it where it cannot be a count: `1 A right`.
  const [spaced, number = ""] = /^(\d+)[ \t]+(?=[a-z])/i.exec(text) ?? [];
  for (const label of [...labels, undefined, ...(spaced ? [{ text: number, length: spaced.length }] : [])]) {
    const moves = asMoves(text, label, grammar);
    if (moves) return moves;
  }
  for (const label of labels.length > 0 ? labels : [undefined]) {
    const from = label?.length ?? 0;
    const kind = kindOfUnreadable(text.slice(from), grammar, label !== undefined && announcesMoves(label));
    const role = label ? roleOf(label.text, "label") : roleOf(text, "note");
    if (kind !== "note") return { kind, from, to: text.length, count: 0, label: label?.text, role };
  }
  return { kind: "note", role: roleOf(text, "note"), ...unplayed };
}

/**
 * Whether text before a colon is a label. It is none if it has moves of its own, which would then be dropped: the colon
 * of `rR:RR` is a typo, and `Part 1: R, Part 2` is no label of the moves after it.
 */
function isLabel(line: string, label: Label, grammar: Grammar): boolean {
  const last = line.charAt(label.length - 1);
  const isSetApart = /\s/.test(last) || label.length === line.length;
  if (isItem(label)) return !/^[:=]/.test(line) && (isSetApart || !/[:=]/.test(last));
  return label.text.split(":").every((piece, index) => {
    const text = piece.trim();
    const { length, isWhole } = grammar.scan(text);
    // Two common labels are spelled with steps: the notation's name, and the search `A*`.
    if (/^lurd\b|a\*$/i.test(text)) return true;
    if (length === 0 && !isWhole)
      return text !== "" && (isSetApart || kindOfUnreadable(text, grammar, false) === "note");
    const isOwnWords = index === 0 && !isWhole && announcesMoves(label) && /^[A-Z][a-z]*\b/.test(text);
    return isOwnWords || (isSetApart && looksLikeName(text.slice(0, length), grammar.words));
  });
}

/** The line as `[label] moves`, if it can be read so. */
function asMoves(line: string, label: Label | undefined, grammar: Grammar): SortedLine | undefined {
  const from = label?.length ?? 0;
  // The brace at the end of `{"solution": "rR"}` belongs to the label.
  const rest = label?.text.startsWith("{") ? line.slice(from).replace(/\},?$/, "") : line.slice(from);
  // A full stop may follow the moves, but `Dr.` is part of a name.
  const unstopped = rest.replace(/(?<=[^\s.])\.$/, "");
  const body = looksLikeName(unstopped, grammar.words) ? rest : unstopped;
  const { isWhole, count, length, continues, listsKeys } = grammar.scan(body);
  if (!isWhole) return undefined;
  const span = { from, to: from + length, count };
  const isRemarked = length === 1 && /[)\]]/.test(body);
  if (!label) return { kind: isRemarked ? "maybe" : "moves", role: continues ? "step" : undefined, ...span };

  const isAnnounced = announcesMoves(label);
  // The bracket of `Sorry :(` opens no list. Where digits are steps, `Nodes: 120` is still a figure.
  if (count === 0 && !/[\s=]/.test(line.charAt(from - 1)) && body !== "[") return undefined;
  const isFigure = isAnnounced ? NAMES_FIGURE.test(label.text) : !isItem(label);
  if (isFigure && /^\d+(?:,\d{3})*$/.test(body)) return undefined;

  const isFew = count > 0 && count <= FEW_MOVES && !isItem(label);
  const isMaybe = listsKeys || (!isAnnounced && (isFew || looksLikeName(body, grammar.words)));
  const role = roleOf(label.text, "label") ?? (continues ? "step" : isItem(label) && count === 1 ? "item" : undefined);
  return { kind: isMaybe ? "maybe" : "moves", label: label.text, role, ...span };
}

/** What a text is that cannot be read as moves. After a label such as `Solution:`, one near word is a typo. */
function kindOfUnreadable(text: string, grammar: Grammar, isAnnounced: boolean): "moves" | "unclear" | "note" {
  const { length, isWhole } = grammar.scan(text);
  if (isWhole || text === "") return "note";
  const rest = text.slice(length);
  if (length > 0 && /^[^\w\s]*(?:\s|$)/.test(rest) && !grammar.hasTypo(rest)) return "unclear";
  if (grammar.hasTypo(text)) return "moves";
  // `Step 2: X` and `Part 2: Rx` are too short for their share of steps to mean anything.
  const isShort =
    isAnnounced &&
    /^[a-z]{1,2}$/i.test(text) &&
    (text.length === 1 || [...text].some((letter) => grammar.scan(letter).isWhole));
  if (isShort) return "unclear";
  if (length === 0 && !grammar.isNearlyMoves(text)) return "note";
  return isAnnounced && !text.includes(" ") && !looksLikeName(text, grammar.words) ? "moves" : "unclear";
}

// The two resemblances that every notation needs: a word with a typo, and moves that spell somebody's name.

/** Whether a word is the `right` one with a character added, dropped or changed, or with two of them swapped. */
export function isTypoOf(word: string, right: string): boolean {
  if (word === right || Math.abs(word.length - right.length) > 1) return false;
  let at = 0;
  while (word[at] === right[at]) at++;
  const [typed, meant] = [word.slice(at), right.slice(at)];
  const swapped = typed.charAt(1) + typed.charAt(0) + typed.slice(2);
  return [typed.slice(1), swapped].includes(meant) || [typed, typed.slice(1)].includes(meant.slice(1));
}

/** The words of a text of at most four, in lower case. A longer text is a sentence, and gives none. */
export function fewWordsOf(text: string): string[] {
  const words = text.length > 60 ? [] : (text.toLowerCase().match(/[a-z\u00e0-\u1fff]+/g) ?? []);
  return words.length > 4 ? [] : words;
}

/** Whether a text is written as a name or a title is: `Dull`, `Du Lu`; but not `Rrrr`, `rR` or nothing but `words`. */
export function looksLikeName(text: string, words: readonly string[]): boolean {
  const isCapitalised = text.length <= 60 && /^[A-Z][a-z]+(?:,? [A-Z][a-z]+){0,3}$/.test(text);
  return isCapitalised && !/(.)\1\1/i.test(text) && !fewWordsOf(text).every((word) => words.includes(word));
}

/** Whether a line of moves could be a name, perhaps with an id: `Du Lu`, `lu`, `LU 2026`; but not `rR`, `RRR` or `up`. */
export function mayBeName(line: string, words: readonly string[]): boolean {
  const name = line.length > 60 ? line : line.replace(/^(?:\d{4,})?\W*|[ ,(]*\d+\)?$|\.$/g, "");
  const isShort =
    /^(?:[a-z]{2,4}|[A-Z]{2,4})$/.test(name) && !/(.)\1\1/.test(name) && !words.includes(name.toLowerCase());
  return isShort || looksLikeName(name, words);
}
