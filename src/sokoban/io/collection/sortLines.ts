// The one place that decides what each line of a file of boards and steps is. A line has a shape by its own text
// (`shaper`), and gets its kind here, by its neighbours (`kindOf`). What could be moves or a note is a `doubt`, which
// `settleLogs` turns into an error or a warning, so that it is never dropped in silence.
import { indented, type Line, lineAt, lineStart } from "../../../shared/text/lines.js";
import { type BoardBlock, boardSpotter } from "../blocks.js";
import type { Dialect } from "../Dialect.js";
import type { Stretch } from "../lurd/LurdLog.js";
import { QUOTES } from "../lurd/Spelling.js";
import { type Label, LEVEL_WORD, LOG_WORD } from "./lineParts.js";
import { endOfNumberedLines } from "./numberedLines.js";
import { numberedShape, opensLog, type Shape, type Shaper, shaper } from "./shaper.js";

/** A line that is neither blank nor part of a board. */
export interface SortedLine {
  /** `moves` may still have a slip in them, which is then a syntax error. A `comment` is a note with a mark. */
  readonly kind: "moves" | "doubt" | "comment" | "note";
  /** Without its indent, which `offset` is past. */
  readonly text: string;
  readonly offset: number;
  /** How many blank lines stand above it. */
  readonly blanks: number;
  readonly label: Label | undefined;
  /** Where its steps are, or would be. Lines of bare LURD that follow each other come as one. */
  readonly stretch: Stretch;
  /** How many steps it has, as far as that is 0, 1 or more. */
  readonly steps: number;
}

/** The nearest line above or below that is not blank. */
interface Neighbour {
  readonly is: "moves" | "board" | "other";
  readonly text: string;
  touches: boolean;
  readonly shape: Shape | undefined;
}

const BARE_LINES = /[lurdLURD\r\n]*/y;
/** `Best Solution 12/4`, `Path:` */
const ANNOUNCES_LOG = new RegExp(`^\\W*(?:\\w+ )?(?:solution|savegame)\\b|\\b(?:${LOG_WORD})\\b.*:$`, "i");
const ANNOUNCES_LEVEL = new RegExp(`^\\W*(?:${LEVEL_WORD})\\W*\\d+$`, "i");
/** `)`, `]` and the end of a quotation. */
const CLOSES = new RegExp(`^[^(]*\\)|^[^[]*\\]|^[${QUOTES}]`);

/** Goes through a text, and gives each board and each other line that is not blank to its visitor, in order. */
export function sortLines(
  text: string,
  dialect: Dialect,
  onBoard: (block: BoardBlock, blanks: number) => void,
  onLine: (line: SortedLine) => void,
): void {
  const shapeOf = shaper(dialect.spelling);
  const boardAt = boardSpotter(text, dialect);
  const lookBelow = lookout(text, dialect, shapeOf);
  let above: Neighbour | undefined;
  let blanks = 0;
  /** Whether the last log had a bare number for its title. */
  let isNumbered = false;
  /** The line above the last board. */
  let lastTitle = "";
  let numberedUntil = 0;

  // Each of these three takes its lines, and gives the start of the next.
  const takeBlank = (line: Line) => {
    blanks++;
    if (above) above.touches = false;
    return line.end;
  };
  const takeBoard = (block: BoardBlock) => {
    onBoard(block, blanks);
    lastTitle = above?.is === "other" ? above.text : "";
    above = { is: "board", text: "", touches: true, shape: undefined };
    blanks = 0;
    return block.end;
  };
  const takeText = (line: Line) => {
    const written = line.text.trimStart();
    if (line.start >= numberedUntil && dialect.spelling.hasCounts) numberedUntil = endOfNumberedLines(text, line) ?? 0;
    const shape = line.start < numberedUntil ? numberedShape(written, shapeOf) : shapeOf(written);
    const isTitle = isCode(written, lastTitle) && lookBelow(line)?.is === "board";
    const kind = isTitle ? "note" : kindOf(written, shape, above, () => lookBelow(line), isNumbered);
    const offset = indented(line);
    const start = offset + shape.from;
    const further = kind === "moves" && shape.isBare ? endOfBareLines(text, line.end) : undefined;
    const stretch = { start, end: further ?? start + shape.length, isBare: shape.isBare === true };
    onLine({ kind, text: written, offset, blanks, label: shape.label, stretch, steps: further ? 2 : shape.steps });
    if (kind === "moves" && above?.is !== "moves") isNumbered = /^\d+$/.test(above?.text ?? "");
    above = { is: kind === "moves" ? "moves" : "other", text: written, touches: true, shape };
    blanks = 0;
    return further ? lineAt(text, further).end : line.end;
  };

  for (let start = 0; start < text.length; ) {
    const line = lineAt(text, start);
    const block = boardAt(line);
    start = block ? takeBoard(block) : isBlank(line) ? takeBlank(line) : takeText(line);
  }
}

/** What a line is, given its shape and its neighbours. */
function kindOf(
  line: string,
  { form, label }: Shape,
  above: Neighbour | undefined,
  lookBelow: () => Neighbour | undefined,
  isNumbered: boolean,
): SortedLine["kind"] {
  if (form === "comment" || form === "note") return form;
  if (form === "steps") return "moves";

  const below = lookBelow();
  const followsMoves = above?.is === "moves" && above.touches;
  const leadsMoves = below?.is === "moves" && below.touches;
  const heading = above?.is === "other" && above.touches ? above.text.slice(0, 200) : "";
  const isAnnounced = ANNOUNCES_LOG.test(heading) || (ANNOUNCES_LEVEL.test(heading) && below?.is !== "board");
  const asSlip = isAnnounced || (followsMoves && leadsMoves) ? "moves" : "doubt";

  switch (form) {
    case "or-title": {
      // Among letters, `up` is as likely `u` and a slip.
      const isLetters = (other: Neighbour | undefined) => other?.is === "moves" && other.shape?.isBare;
      if (/^up$/i.test(line) && (isLetters(above) || isLetters(below))) return "doubt";
      const headsBoard = below?.is === "board" && !(above?.touches && above.is !== "other");
      return headsBoard && !isAnnounced ? "doubt" : "moves";
    }
    case "or-note":
      return followsMoves || leadsMoves ? "moves" : asSlip;
    case "bullet":
      // Alone, the dash may be a slip for a step.
      return above?.shape?.form === form || below?.shape?.form === form ? "moves" : "doubt";
    case "quoted-name":
      if (followsMoves || ANNOUNCES_LOG.test(heading)) return "moves";
      return below && below.is !== "other" ? "note" : "doubt";
    case "slip":
      return asSlip;
    case "stray": {
      // `A` above a log is its title, unless that log has one step on each line.
      const isTitle =
        /^[A-Z]$/.test(line) && !followsMoves && (below?.is === "board" || (leadsMoves && below.shape?.steps !== 1));
      return !isTitle && (above?.is === "moves" || below?.is === "moves") ? asSlip : "note";
    }
    case "stray-word":
      return above?.shape?.hasWords || below?.shape?.hasWords ? asSlip : "note";
    case "figures": {
      if (opensLog(line)) return "moves";
      if (label) return "note";
      if (above?.is !== "moves") return below?.is === "moves" && /^[)\]"'`]$/.test(line) ? "doubt" : "note";
      if (CLOSES.test(line) && (above.touches || !/^\d/.test(line))) return "moves";
      // A count may be split from its step, unless the file numbers its logs in just that way.
      const isInside = below?.is === "moves" && !below.shape?.label;
      return isInside && !(isNumbered && /^\d+$/.test(line)) ? "moves" : "note";
    }
  }
}

/** Whether a line is a title of a series, though it has only steps: `L1`, as no log ends in a count, or `1D` after `1C`. */
function isCode(line: string, lastTitle: string): boolean {
  if (!/^(?:\d*[A-Z]|[A-Z]\d+)$/.test(line)) return false;
  const letterBefore = String.fromCharCode(line.charCodeAt(line.length - 1) - 1);
  return /\d$/.test(line) || lastTitle === line.slice(0, -1) + letterBefore;
}

function isBlank({ text }: Line): boolean {
  return text === "" || text.trimStart() === ";";
}

/**
 * Most of a collection is lines of letters alone. This gives the end of the last of those that start at `start`, but
 * leaves one at the end that is short enough for a title, such as `Dull`.
 */
function endOfBareLines(text: string, start: number): number | undefined {
  BARE_LINES.lastIndex = start;
  if (!BARE_LINES.test(text)) return undefined;
  const trimmed = (from: number) => {
    let end = from;
    while (end > start && text.charCodeAt(end - 1) < 32) end--;
    return end;
  };
  let end = trimmed(BARE_LINES.lastIndex === text.length ? text.length : lineStart(text, BARE_LINES.lastIndex));
  const [short] = /[\r\n]\w{1,4}$/.exec(text.slice(Math.max(start - 1, end - 5), end)) ?? [];
  if (short) end = trimmed(end - short.length);
  return end > start ? end : undefined;
}

/** Makes the function that finds a line's neighbour below, past any `figures`. No line is looked at twice. */
function lookout(text: string, dialect: Dialect, shapeOf: Shaper): (line: Line) => Neighbour | undefined {
  const boardAt = boardSpotter(text, dialect);
  let seen: (Omit<Neighbour, "touches"> & { readonly start: number }) | undefined;
  const next = (from: number) => {
    for (let line = lineAt(text, from); line.start < text.length; line = lineAt(text, line.end)) {
      const { start } = line;
      const written = line.text.trimStart();
      if (boardAt(line)) return { is: "board", text: "", shape: undefined, start } as const;
      const shape = isBlank(line) ? undefined : shapeOf(written);
      if (!shape || shape.form === "figures") continue;
      const is = ["steps", "or-title", "or-note", "bullet"].includes(shape.form) ? "moves" : "other";
      return { is, text: written, shape, start } as const;
    }
    return { is: "other", text: "", shape: undefined, start: Number.POSITIVE_INFINITY } as const;
  };
  return ({ end }) => {
    if (!seen || seen.start < end) seen = next(end);
    return seen.start < text.length ? { ...seen, touches: seen.start === end } : undefined;
  };
}
