// The other ways in which a reasonable person might read a file. They never change a verdict. If one solves the level,
// the help says so, and grading holds a mark that one of them would raise.
import { splitBefore, sumOf } from "../core/lists.js";
import { lineAt, lineStart } from "../text/lines.js";
import { type Grammar, isMoves, isNote, isUnclear, type LogLine, type Surveyed } from "./Grammar.js";
import { LineReader } from "./LineReader.js";
import { movesInText } from "./movesInText.js";
import { looksLikeName } from "./resemblance.js";

/** One other reading of the lines that belong to a board. */
export interface Reading<Log> {
  readonly log: Log;
  /** The lines that it plays. */
  readonly lines: readonly LogLine[];
  /** The offset of the line that makes the difference. */
  readonly offset: number;
  /** How it differs, as in "without line 3". */
  readonly how: string;
  /** How to write the file so that it is read in this way. */
  readonly advice: string;
  /** Whether it counts only if it solves the level. */
  readonly mustSolve?: boolean;
  /** Whether it leaves out a line that is written as a name is. */
  readonly dropsName?: boolean;
}

/** A reading before its log is made. */
type Draft = Omit<Reading<never>, "log">;

/** A name and an id may stand at each end of a log. */
const MOST_NAMES = 2;
const STARTS_AGAIN = /^(?:restart|reset)\b/i;
/** At most so many paragraphs are tried, and fewer in a long log, so that the time stays linear and small. */
const MOST_PARAGRAPHS = 32;
const CHARACTERS_TO_TRY = 200_000;

/** The readings of some lines, the likeliest first. Some of them may play just what the file's own logs do. */
export function otherReadings<Log extends Surveyed>(grammar: Grammar<Log>, lines: readonly LogLine[]): Reading<Log>[] {
  const drafts = isOneBareLine(lines) ? [] : draftsOf(grammar, lines);
  const readings = drafts.map((draft) => ({ ...draft, log: grammar.logOf(draft.lines) }));
  return [...readings, ...inOtherLetters(grammar, lines)].filter((reading) => reading.lines.length > 0);
}

/** One line of nothing but moves has no part that could be left out. */
function isOneBareLine([line, another]: readonly LogLine[]): boolean {
  return !another && line?.kind === "moves" && line.start === line.offset && line.end === line.start + line.text.length;
}

function draftsOf(grammar: Grammar, lines: readonly LogLine[]): Draft[] {
  const withStarts = lines.map((line) => (isUnclear(line) ? startingMoves(grammar, line) : line));
  const versions = withStarts.some((line, index) => line !== lines[index]) ? [lines, withStarts] : [lines];
  const names = versions.flatMap((version) => withoutNames(grammar, version.filter(isMoves)));
  return [
    ...withoutUnclear(grammar, lines, withStarts),
    ...names.filter(({ dropsName }) => dropsName),
    ...versions.flatMap((version) => byParagraph(grammar, version)),
    ...names.filter(({ dropsName }) => !dropsName),
    ...movesInText(grammar, lines).map((line) => ({
      lines: [line],
      offset: line.offset,
      how: `with only the moves among the text of line ${grammar.source.lineAt(line.offset)}`,
      advice: "write moves on a line of their own",
      mustSolve: true,
    })),
  ];
}

/** An unclear line cut to the moves that it starts with, if it starts with any. */
function startingMoves(grammar: Grammar, line: LogLine): LogLine {
  const { length } = grammar.scan(grammar.text.slice(line.start, line.end));
  return length > 0 ? { ...line, kind: "moves", end: line.start + length } : line;
}

function withoutUnclear(grammar: Grammar, lines: readonly LogLine[], withStarts: readonly LogLine[]): Draft[] {
  const { source, commentMark } = grammar;
  const unclear = lines.filter(isUnclear);
  const [first] = unclear;
  if (!first) return [];
  const without = {
    lines: lines.filter(isMoves),
    offset: first.offset,
    how: `without line ${source.lineAt(first.offset)}${unclear.length > 1 ? " and the other unclear lines" : ""}`,
    advice: `start a note with ${commentMark}`,
  };
  const cut = withStarts.find((line, index) => line !== lines[index]);
  if (!cut) return [without];
  const how = `with only the moves that line ${source.lineAt(cut.offset)} has at its start`;
  const advice = `write moves on a line of their own, or put ${commentMark} before the text that follows them`;
  return [without, { lines: withStarts.filter(isMoves), offset: cut.offset, how, advice }];
}

/** `Lu`, `dlu123` and Ricochet's `Ed` are moves by their letters. */
function withoutNames(grammar: Grammar, moves: readonly LogLine[]): Draft[] {
  const { source, commentMark } = grammar;
  const drafts: Draft[] = [];
  const peel = (from: Peeled[], side: "first" | "last") => {
    const peeled = [...from];
    for (let next = from, round = 0; round < MOST_NAMES; round++) {
      next = next.flatMap((version) => peelName(grammar, version, side) ?? []);
      peeled.push(...next);
    }
    return peeled;
  };
  for (const { lines, names } of peel(peel([{ lines: moves, names: [] }], "first"), "last").slice(1)) {
    const numbers = names.map(({ offset }) => source.lineAt(offset)).sort((a, b) => a - b);
    drafts.push({
      lines,
      offset: names[0]?.offset ?? 0,
      how: `without ${numbers.map((number) => `line ${number}`).join(" and ")}`,
      advice: `a name that is spelled like moves is played, so start it with ${commentMark}`,
      dropsName: names.every(({ isLikely }) => isLikely),
    });
  }
  return drafts;
}

/** Lines of moves, and the names that have been taken off their ends. */
interface Peeled {
  readonly lines: readonly LogLine[];
  readonly names: readonly { readonly offset: number; readonly isLikely: boolean }[];
}

/** Takes the first or the last line off, if it may be a name: two to four letters or capitalised words, and any id. */
function peelName({ text, words }: Grammar, { lines, names }: Peeled, side: "first" | "last"): Peeled | undefined {
  const isFirst = side === "first";
  const outer = lines.at(isFirst ? 0 : -1);
  if (!outer) return undefined;
  // One `LogLine` may hold many lines of the file.
  const start = isFirst ? outer.start : Math.max(outer.start, lineStart(text, outer.end));
  const line = lineAt(text, start);
  const written = line.text.slice(0, outer.end - start).trim();
  if (written.length > 60) return undefined;
  const name = written.replace(/^\d{4,}\W*|(?:[ ,(]+[a-z]{0,4})?\d+\)?$/gi, "");
  const hasId = name !== written;
  const isShort = (hasId ? /^[a-z]{0,4}$/i : /^[a-z]{2,4}$/i).test(name) && !words.includes(name.toLowerCase());
  const isLikely = looksLikeName(name, words) || (isShort && hasId);
  // Moves after a label such as `Step 2:` were surely meant as moves.
  if (!isLikely && (!isShort || (start === outer.start && start > outer.offset))) return undefined;

  const rest = isFirst ? { ...outer, start: line.end } : { ...outer, end: text.slice(0, start).trimEnd().length };
  const kept = rest.start < rest.end ? [rest] : [];
  return {
    lines: isFirst ? [...kept, ...lines.slice(1)] : [...lines.slice(0, -1), ...kept],
    names: [...names, { offset: start, isLikely }],
  };
}

/** Each paragraph with all that follow it, as a second attempt replaces the first; and each paragraph alone. */
function byParagraph({ source }: Grammar, lines: readonly LogLine[]): Draft[] {
  const startsParagraph = (line: LogLine) =>
    line.blanks > 0 ||
    isNote(line) ||
    line.role === "heading" ||
    (line.label !== undefined && !line.role) ||
    STARTS_AGAIN.test(line.text);
  const paragraphs = splitBefore(lines, startsParagraph)
    .map((paragraph) => paragraph.filter(isMoves))
    .filter((paragraph) => paragraph.some(({ start, end }) => start < end));
  if (paragraphs.length < 2) return [];
  const characters = sumOf(lines, ({ start, end }) => end - start);
  const most = Math.max(2, Math.min(MOST_PARAGRAPHS, CHARACTERS_TO_TRY / characters));
  const tried = paragraphs.flatMap((paragraph, index) => {
    const offset = paragraph[0]?.offset ?? 0;
    const isTried = index < most / 2 || index >= paragraphs.length - most / 2;
    return isTried ? { paragraph, index, offset, line: source.lineAt(offset) } : [];
  });
  return [
    ...tried.map(({ index, offset, line }) => ({
      lines: paragraphs.slice(index).flat(),
      offset,
      how: index > 0 ? `played from line ${line} on` : "with all its moves played one after another",
      advice: index > 0 ? "remove the moves above that line" : "remove the headings between them",
    })),
    ...tried.slice(0, -1).map(({ paragraph, offset, line }) => ({
      lines: paragraph,
      offset,
      how: `with only the paragraph that starts on line ${line}`,
      advice: "remove the other moves",
      mustSolve: true,
    })),
  ];
}

function inOtherLetters<Log extends Surveyed>(grammar: Grammar<Log>, lines: readonly LogLine[]): Reading<Log>[] {
  const span = { start: lines[0]?.offset ?? 0, end: lines.at(-1)?.end ?? 0 };
  return (grammar.otherLetters?.(lines) ?? []).map(([name, other]) => {
    const moves = new LineReader(other)
      .read(span)
      .map((line) => (line.kind === "maybe" ? startingMoves(other, line) : line))
      .filter((line) => isMoves(line) && !looksLikeName(line.text, []));
    return {
      log: other.logOf(moves),
      lines: moves,
      offset: moves[0]?.offset ?? 0,
      how: `read as ${name}`,
      advice: "but steps are written u for up, d for down, l for left and r for right",
      mustSolve: true,
    };
  });
}
