import type { Result, Tally, UnreadNote } from "../Result.js";
import { lineStart } from "../text/lines.js";
import type { FoundLog } from "./findLogs.js";
import { type Grammar, isMoves, type LogLine } from "./Grammar.js";
import { looksLikeName, mayBeName } from "./sortLine.js";

/** The words of a note. A change of case parts two, as in `UUThanks`. */
const WORD = /\S+@\S+|[\p{L}\d'’.-]+/gu;
/** A move that is written with brackets, such as `P(E;3)`. */
const BRACKETED = /(?<![a-z])[a-z] ?\([^()]{3,7}\)/gi;
const CHANGE_OF_CASE = /(?<=\p{Ll}{2})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/u;

/**
 * The note that keeps us from being sure that a log is all of its author's moves, if there is one: it stands between
 * the moves, or has moves among its words, as `and then UU` does.
 */
export function unreadNote(grammar: Grammar, { lines }: Pick<FoundLog<unknown>, "lines">): UnreadNote | undefined {
  const hasMoves = (line: LogLine) => isMoves(line) && line.start < line.end;
  const between = lines.slice(lines.findIndex(hasMoves) + 1, lines.findLastIndex(hasMoves));
  const inside = between.find(({ kind, role, text }) => kind === "note" && role !== "part" && !text.endsWith(":"));
  const note = inside ?? lines.find((line) => mayHideMoves(grammar, line));
  return note && { line: grammar.source.lineAt(note.offset), isInside: note === inside };
}

function mayHideMoves(grammar: Grammar, { kind, text, label = "" }: LogLine): boolean {
  // The id of `Du Lu 1234` is played as a count of the first step below it.
  const endsInId = /\d{3}$/.test(text) || (/\d$/.test(text) && mayBeName(text, grammar.words));
  if (kind === "moves" && endsInId && !grammar.hasDigitMoves) return true;
  return speaksMoves(grammar, kind === "moves" || kind === "comment" ? label : text);
}

function speaksMoves(grammar: Grammar, text: string): boolean {
  if (text.match(BRACKETED)?.some((move) => grammar.scan(move).isWhole)) return true;
  const words = (text.match(WORD) ?? []).flatMap((word) => word.replace(/^\W+|\W+$/g, "").split(CHANGE_OF_CASE));
  // `Jane R. Doe, Group D, 2026`
  if (words.every((word) => /^(?:\p{Lu}\p{Ll}*|[\d\W]*)$/u.test(word) && !grammar.words.includes(word.toLowerCase())))
    return false;
  return words.some((word, at) => {
    const { isWhole, count } = grammar.scan(word);
    // In Ricochet, `is` and the `CS` of `CS 101` would each send a robot south.
    const isByChance = word.length === 2 && count === 1 && (/[a-z]/.test(word) || /^\d/.test(words[at + 1] ?? ""));
    const isMove = isWhole && count > 0 && !looksLikeName(word, grammar.words) && !/^lurd$/i.test(word);
    return isMove
      ? !isByChance || grammar.words.includes(word.toLowerCase())
      : word.length === 1 && grammar.scan(`${word} ${words[at + 1]}`).isWhole;
  });
}

/** The word in `Best solution`, `solution_2` and `mySolution`, but not in `Resolution`. */
const SOLUTION = /(?<![a-zA-Z])solution|Solution|(?<![A-Z])SOLUTION/;
const SAVED_GAME = /^\W*(?:snapshot|save ?game)/i;

/**
 * The result of a log, with a `falseClaim` if it is unfinished though its title, a heading or a label calls it a
 * solution.
 */
export function withClaimChecked<Counts extends Tally>(
  result: Result<Counts>,
  { source, text }: Grammar,
  { title, above, lines }: Pick<FoundLog<unknown>, "title" | "above" | "lines">,
): Result<Counts> {
  if (result.verdict !== "unfinished" || SAVED_GAME.test(title?.text ?? "")) return result;
  const headings = above.filter(({ role }) => role === "heading");
  const labels = lines.filter(isMoves).map(({ offset, start }) => {
    return { offset, text: text.slice(lineStart(text, offset), start) };
  });
  const claim = [title ?? [], headings, labels].flat().find(({ text }) => SOLUTION.test(text));
  return claim ? { ...result, falseClaim: source.lineAt(claim.offset) } : result;
}
