import type { Source } from "../../../shared/core/Source.js";
import { lineStart } from "../../../shared/text/lines.js";
import type { FoundLog, Outline } from "../Outline.js";
import type { LevelFinder } from "./LevelFinder.js";
import { runsOf } from "./settleLogs.js";

/** Pieces that may be one log. */
type Run = [FoundLog, ...FoundLog[]];

/**
 * Splits a file's pieces into runs, each of which starts with the notes which name their level. Those
 * stand below the logs if the file is spaced so, nothing else names the first log's level, and the last notes name one.
 */
export function namedRuns(
  source: Source,
  { lastNotes }: Outline,
  pieces: readonly FoundLog[],
  finder: LevelFinder | undefined,
): Run[] {
  const isName = (notes: readonly string[]) => (finder?.namedIn(notes) ?? finder?.numberedIn(notes)) !== undefined;
  const runs = runsOf(pieces, ({ joins, board, notes }) => !joins || (!board && isName(notes)));
  const [first] = pieces;
  if (!first || !lastNotes || !isName(lastNotes) || isName(first.notes) || finder?.ofFile(source.name)) return runs;

  return runs.map(([piece, ...rest], index) => {
    const notes = (runs[index + 1]?.[0].notes ?? lastNotes).toReversed();
    const isLabel = piece.title && piece.title.offset >= lineStart(source.text, piece.log.start);
    return [{ ...piece, notes, title: isLabel ? piece.title : null }, ...rest];
  });
}
