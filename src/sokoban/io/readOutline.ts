import type { Source } from "../../shared/core/Source.js";
import { tidied } from "../../shared/text/lines.js";
import { unquoted } from "./blocks.js";
import { outlineCollection } from "./collection/collection.js";
import { isSlc, outlineSlc } from "./collection/slc.js";
import { findHeader } from "./course/CourseLog.js";
import { outlineGameFile } from "./course/gameFile.js";
import { holdsCourseMove } from "./course/lookalikes.js";
import type { Outline } from "./Outline.js";

/** Finds the boards and logs in a file of any format, telling formats apart by content. Throws a GameError. */
export function readOutline(source: Source): Outline {
  source.requireContent();
  const bare = tidied(source.text);
  if (isSlc(bare)) return outlineSlc(source, bare);

  const text = unquoted(bare);
  const header = findHeader(text);
  if (!header) return outlineCollection(source, text);
  if (holdsCourseMove(text)) return outlineGameFile(source, text, header);
  // With no course move anywhere, "12 3,456 moves" in the notes of a collection is no header.
  const isNote = /^[^\S\r\n]*[^\s#/f;,]|^[^\S\r\n]*f\w/i.test(text.slice(header.end, header.end + 200));
  const collection = isNote ? outlineCollection(source, text) : undefined;
  return collection?.boards.length ? collection : outlineGameFile(source, text, header);
}
