// A file of solutions names its levels in headings, in passing, by bare numbers or by its own name.
import { splitBefore } from "../../shared/engine/lists.js";
import type { FoundLog } from "../../shared/engine/reading/findLogs.js";
import { isNote, type LogLine } from "../../shared/engine/reading/Grammar.js";
import { MENTIONS_LOG } from "../../shared/engine/reading/labels.js";
import { titleIn } from "../../shared/engine/reading/titles.js";
import type { Log } from "../io/Log.js";
import type { Collection, LevelNamed } from "./Collection.js";

/** Lines that follow one name of a level. */
export interface Part {
  readonly lines: readonly LogLine[];
  readonly named: LevelNamed | undefined;
  /**
   * Gives the level of each further log in these lines, in turn. A log headed `Solution 2` or the like is for the same
   * level as the log before it.
   */
  namedAgain(found: FoundLog<Log>): LevelNamed | undefined;
}

/**
 * Splits the lines of a file, which bring no board, by the level of the collection that they are for. `byFile` is the
 * level that the file is named after.
 */
export function splitByLevel(
  lines: readonly LogLine[],
  byFile: LevelNamed | undefined,
  collection: Collection,
): Part[] {
  const namesBy = (nameIn: (text: string) => LevelNamed | undefined) =>
    new Map(lines.flatMap((line) => [nameIn(textOf(line))].flatMap((named) => (named ? [[line, named]] : []))));
  const headings = namesBy((text) => collection.namedIn(text, false));
  // A mention such as `harder than level 1` names a level only in a file with no headings. It beats the file's name
  // only if there are several mentions.
  const mentions = headings.size > 0 ? undefined : namesBy((text) => collection.namedIn(text, true));
  const names = mentions && (!byFile || mentions.size > 1) ? mentions : headings;
  const numbers = namesBy((text) => (/^\W*\d+\W*$/.test(text) ? collection.numbered(text) : undefined));
  // A bare number above a file's only log may as well be its count of steps.
  const lastLog = lines.findLast((line) => !isNote(line))?.offset ?? 0;
  if (byFile && [...numbers.keys()].filter(({ offset }) => offset <= lastLog).length < 2) numbers.clear();

  const nameOf = (some: readonly LogLine[]) =>
    [names, numbers].map((map) => map.get(some.findLast((line) => map.has(line)) as LogLine)).find(Boolean);
  const partOf = (part: readonly LogLine[], named = byFile): Part => {
    let previous = named;
    const namedAgain = ({ above, title }: FoundLog<Log>) => {
      const texts = [...above.map(textOf), title?.text ?? []].flat();
      // In a file with headings, we cannot tell whether a note such as `Again, as in level 2` is one. So its log gets
      // no level.
      if (headings.size > 0 && texts.some((text) => collection.namedIn(text, true))) previous = undefined;
      else if (!texts.every((text) => MENTIONS_LOG.test(text))) previous = byFile;
      return previous;
    };
    return { lines: part, named, namedAgain };
  };

  const isName = (line: LogLine) => names.has(line) || numbers.has(line);
  if (!byFile && namesStandBelow(lines, isName)) {
    const parts = splitBefore(lines, (_, before) => isName(before));
    return parts.map((part) => partOf(part.slice(0, isName(part.at(-1) as LogLine) ? -1 : undefined), nameOf(part)));
  }
  // A line that names a level starts a new part, once the part so far has a log.
  const parts: { lines: LogLine[]; names: LogLine[]; hasLog: boolean }[] = [];
  for (const line of lines) {
    const last = parts.at(-1);
    const part = last && !(last.hasLog && isName(line)) ? last : { lines: [], names: [], hasLog: false };
    if (part !== last) parts.push(part);
    // A label that names a level says that moves follow, as `Level 3:` does.
    part.lines.push(line.kind === "maybe" && line.label && headings.has(line) ? { ...line, kind: "moves" } : line);
    if (isName(line)) part.names.push(line);
    part.hasLog ||= !isNote(line) && (line.kind !== "unclear" || part.names.length > 0);
  }
  // Notes below the last log stay with it, so that its result lists them.
  const [before, last] = parts.slice(-2);
  if (before && last && !last.hasLog) before.lines = before.lines.concat(parts.pop()?.lines ?? []);
  return parts.map((part) => partOf(part.lines, nameOf(part.names)));
}

/** The text of a line that may name a level: all of a note, or the label of moves. */
function textOf(line: LogLine): string {
  if (line.role === "step") return "";
  return line.label ?? (line.kind === "moves" ? "" : titleIn(line).text);
}

/**
 * Whether levels are named below their logs. They are if no name stands above the first log, one stands below the last,
 * and no name is nearer to the log below it than to the one above.
 */
function namesStandBelow(lines: readonly LogLine[], isName: (line: LogLine) => boolean): boolean {
  const groups = splitBefore(lines, (line, before) => isNote(line) !== isNote(before));
  const [first, last] = [groups[0], groups.at(-1)];
  if (!first || !last || !isNote(last[0]) || !last.some(isName) || /^\d+$/.test(last.at(-1)?.text ?? "")) return false;
  const firstLog = lines.findIndex((line) => !isNote(line));
  if (lines.slice(0, firstLog + 1).some(isName)) return false;
  const leans = groups.map(([line], index) => {
    const next = groups[index + 1]?.[0];
    return index > 0 && next && isNote(line) ? Math.sign(next.blanks - line.blanks) : 0;
  });
  const lean = leans.reduce((sum, each) => sum + each, 0);
  return lean > 0 || (lean === 0 && firstLog === 0);
}
