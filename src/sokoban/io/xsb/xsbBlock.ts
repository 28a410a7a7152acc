import { type Line, lineAt } from "../../../shared/engine/text/lines.js";
import { isCourseRow } from "../course/courseBoard.js";
import { endOfWalledRows, FOREIGN, MIN_ROWS, OPEN_END } from "./xsbBoard.js";

/** Lines that touch each other and could be the rows of an XSB board. */
interface XsbBlock {
  readonly end: number;
  /** False for a banner, or for too few rows: the lines are then text. */
  readonly isBoard: boolean;
  readonly hasPlayer: boolean;
}

/** `2: #@$.#`, `2. #@$.#`: a row's number, with a mark that no run length has after it. */
const NUMBER_BEFORE_WALL = /^\d+(?: ?[:.)]|\t)(?=[ _-]*#)/;
/** `# first try`, `## One`, `# 12`, `* right`, `**rRRR**`: a mark and then text, which no slip makes of a row. */
const MARKED_TEXT = /^[#*]{1,2}[^#*$@a-z]*(?![pb]{2})[a-z]{2}.*(?<![#*])$|^# \d+$|^\*\*[lurd]+\*\*$/i;
const PLAYER = /[@+pP]/;

/** The block that starts at this line, if any. Mistyped rows are taken in, to fail the board rather than be lost. */
export function xsbBlockAt(text: string, first: Line): XsbBlock | undefined {
  const walledEnd = endOfWalledRows(text, first.start);
  if (walledEnd !== undefined && rowKindOf(lineAt(text, walledEnd).text.trimStart()) === "other") {
    return { end: walledEnd, isBoard: true, hasPlayer: PLAYER.test(text.slice(first.start, walledEnd)) };
  }

  let end: number | undefined;
  let good = 0;
  let bad = 0;
  let hasSlip = false;
  let hasPlayer = false;
  let hasPieces = false;
  let hasWords = false;
  for (let line = first; ; line = lineAt(text, line.end)) {
    const row = line.text.trimStart();
    const kind = rowKindOf(row);
    if (kind === "other" || (kind === "floor" && end === undefined)) break;
    const below = () => rowKindOf(lineAt(text, line.end).text.trimStart());
    // Between two rows, such text stays in the block. Otherwise half of the board would pass for the whole.
    if (kind === "mistyped" && MARKED_TEXT.test(row) && (end === undefined || below() !== "row")) break;
    if (kind === "floor") {
      good += Number(below() !== "other");
      continue;
    }
    end = line.end;
    const rows = rowCount(row);
    if (kind === "row") {
      good += rows;
      hasPlayer ||= PLAYER.test(row);
      hasPieces ||= /[@+$.pPb]/.test(row);
      hasWords ||= /\s\d{4}/.test(row);
    } else {
      bad += rows;
      const isSlip = row.includes("$") || (foreignCount(row) <= 2 && !/[a-z]{3}|\+\+|^\*\//i.test(row));
      hasSlip ||= isSlip;
      hasWords ||= !isSlip;
      hasPlayer ||= isSlip && /[@+]/.test(row);
      // A whole board on one line has no good row beside it to vouch for it.
      if (isSlip && rows >= MIN_ROWS) good++;
    }
  }
  if (end === undefined) return undefined;
  const isBanner = hasWords && !hasPieces && !hasSlip;
  const hasRows = good >= MIN_ROWS || (good > 0 && (hasSlip || hasPieces) && good + bad >= MIN_ROWS);
  return { end, hasPlayer, isBoard: hasRows && !isBanner };
}

/** Whether a line, on its own, is a well-formed row. */
export function isXsbRow(line: Line): boolean {
  return rowKindOf(line.text.trimStart()) === "row";
}

function rowKindOf(line: string): "row" | "floor" | "mistyped" | "other" {
  if (!/[#*B_-]/.test(line) || line.startsWith(";") || isCourseRow(line)) return "other";
  const row = line.replace(NUMBER_BEFORE_WALL, "");
  if (!FOREIGN.test(row)) {
    if (!/[#*B@+$.pPb]/.test(row)) return /[_-]\)*\|?$/.test(row) ? "floor" : "other";
    if (!/[#*]/.test(row) && !/B.*[ @+$.pPbB_-]/.test(row)) return "other";
    return OPEN_END.test(row) ? "mistyped" : "row";
  }
  // `*` also marks the current position in a log, and may open one.
  if (/^[ _-]*[#*]/.test(row)) return /^\*[lurd\d()\s]*$/i.test(row) ? "other" : "mistyped";
  const endsInWall = row.length > 2 && /#\|?$/.test(row);
  return endsInWall && foreignCount(row) === 1 ? "mistyped" : "other";
}

/** How many rows a line stands for, as far as it matters: up to `MIN_ROWS`. */
function rowCount(row: string): number {
  if (!row.includes("|")) return 1;
  const isRepeated = /\([^()|]*\|/.test(row);
  return isRepeated ? MIN_ROWS : row.replace(/\|$/, "").split("|", MIN_ROWS).length;
}

/** How many characters of the line no board has, counting no further than 3. */
function foreignCount(row: string): number {
  return row.split(FOREIGN, 4).length - 1;
}
