import type { DeclaredNotation } from "../../shared/core/DeclaredNotation.js";
import type { Source } from "../../shared/core/Source.js";
import { tidied, withoutTerminalCodes, withPlainBreaks } from "../../shared/text/lines.js";
import { unquoted } from "./blocks.js";
import { outlineCollection } from "./collection/collection.js";
import { isSlc, outlineSlc } from "./collection/slc.js";
import { findHeader } from "./course/CourseLog.js";
import { outlineGameFile } from "./course/gameFile.js";
import { holdsCourseMove } from "./course/lookalikes.js";
import { dialectOf } from "./Dialect.js";
import type { Outline } from "./Outline.js";

/** Finds the boards and logs in a file of any format, telling formats apart by content. Throws a GameError. */
export function readOutline(source: Source, notation?: DeclaredNotation): Outline {
  source.requireContent();
  const bare = tidied(withoutTerminalCodes(withPlainBreaks(source.text)));
  if (isSlc(bare)) return outlineSlc(source, bare);

  const dialect = dialectOf(notation);
  const text = dialect.dropsQuoteMarks ? unquoted(bare) : bare;
  const header = findHeader(text);
  if (!header) return outlineCollection(source, text, dialect);
  if (holdsCourseMove(text)) return outlineGameFile(source, text, header, dialect);
  // With no course move anywhere, "12 3,456 moves" among notes is no header, and nor are declared digits: "4 1,1,1,1".
  const isNote = /^[^\S\r\n]*[^\s#/f;,]|^[^\S\r\n]*f\w|^,\s*\d/i.test(text.slice(header.end, header.end + 200));
  const collection = isNote ? outlineCollection(source, text, dialect) : undefined;
  const isCollection = collection && collection.boards.length + collection.logs.length > 0;
  return isCollection ? collection : outlineGameFile(source, text, header, dialect);
}
