// The one place that decides what each line of a file of boards and steps is. A line is first given a shape by its own
// text (`shapeOf`), and then a kind by its neighbours (`kindOf`). What could be moves or a note is a `doubt`, which
// `settleLogs` turns into an error or a warning, so that it is never dropped in silence.
import { indented, type Line, lineAt, lineStart } from "../../../shared/text/lines.js";
import { type BoardBlock, boardSpotter } from "../blocks.js";
import { isCourseMoves, isStrayCourseMove } from "../course/lookalikes.js";
import type { Dialect } from "../Dialect.js";
import { LEADING_NUMBER, type Stretch } from "../lurd/LurdLog.js";
import { LURD, QUOTES, type Scan, type Spelling } from "../lurd/Spelling.js";
import { isNameLike, isRunOfSteps, likeness } from "./likeness.js";
import { type Label, LEVEL_WORD, LOG_WORD, lineParts, PROPERTY } from "./lineParts.js";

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

/** What a line looks like on its own. */
type Form =
  | "comment" //     ; halfway       # halfway       // halfway
  | "note" //        Level 3         Author: Dull    Nodes expanded: 120
  | "steps" //       rRRR            Path: r,R,R     ['Right', 'Up']   rlrlxrr
  | "or-title" //    Right           "UDLR"
  | "or-note" //     R (again)
  | "quoted-name" // "Dull"
  | "figures" //     12              )               [
  | "slip" //        RIR             Luc             go right          ddsa
  | "stray" //       x               R and so on
  | "stray-word"; // rigth

interface Shape {
  readonly form: Form;
  readonly label?: Label | undefined;
  /** The index and the length of its steps. */
  readonly from: number;
  readonly length: number;
  readonly steps: number;
  readonly hasWords?: boolean;
  readonly isBare?: boolean;
}

/** The nearest line above or below that is not blank. */
interface Neighbour {
  readonly is: "moves" | "board" | "other";
  readonly text: string;
  readonly touches: boolean;
  readonly shape?: Shape;
}

const COMMENT = /^(?:;|#|\/\/)/;
const BARE = /^[lurdLURD\d()*\s]+$/;
const BARE_LINES = /[lurdLURD\r\n]*/y;
const QUOTED = new RegExp(`^[${QUOTES}]([^${QUOTES}]*)[${QUOTES}]$`);
/** `Best Solution 12/4`, `Path:` */
const ANNOUNCES_LOG = new RegExp(`^\\W*(?:\\w+ )?(?:solution|savegame)\\b|\\b(?:${LOG_WORD})\\b.*:$`, "i");
const ANNOUNCES_LEVEL = new RegExp(`^\\W*(?:${LEVEL_WORD})\\W*\\d+$`, "i");
/** `2(`, `[` and the `[]` of a reverse log; and what ends them. */
const OPENS = /\([^)]*$|\[[^\]]*$|^\[\s*\]$/;
const CLOSES = new RegExp(`^[^(]*\\)|^[^[]*\\]|^[${QUOTES}]`);

/** Goes through a text, and gives each board and each other line that is not blank to its visitor, in order. */
export function sortLines(
  text: string,
  dialect: Dialect,
  onBoard: (block: BoardBlock, blanks: number) => void,
  onLine: (line: SortedLine) => void,
): void {
  const { spelling } = dialect;
  const boardAt = boardSpotter(text, dialect);
  const lookBelow = lookout(text, dialect);
  let above: Omit<Neighbour, "touches"> | undefined;
  let blanks = 0;
  /** Whether the last log had a bare number for its title. */
  let isNumbered = false;

  for (let start = 0; start < text.length; ) {
    const line = lineAt(text, start);
    const written = line.text.trimStart();
    const block = boardAt(line);
    start = block?.end ?? line.end;
    if (block) {
      onBoard(block, blanks);
      above = { is: "board", text: "" };
    } else if (isBlank(written)) {
      blanks++;
      continue;
    } else {
      const shape = shapeOf(written, spelling);
      const kind = kindOf(
        written,
        shape,
        above && { ...above, touches: blanks === 0 },
        () => lookBelow(line),
        isNumbered,
      );
      const offset = indented(line);
      let end = offset + shape.from + shape.length;
      if (kind === "moves" && shape.isBare) {
        end = Math.max(end, endOfBareLines(text, line.end));
        start = lineAt(text, end).end;
      }
      const stretch = { start: offset + shape.from, end, isBare: shape.isBare === true };
      const steps = start > line.end ? 2 : shape.steps;
      onLine({ kind, text: written, offset, blanks, label: shape.label, stretch, steps });
      if (kind === "moves" && above?.is !== "moves") isNumbered = /^\d+$/.test(above?.text ?? "");
      above = { is: kind === "moves" ? "moves" : "other", text: written, shape };
    }
    blanks = 0;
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
      const headsBoard = below?.is === "board" && !(above?.touches && above.is !== "other");
      return headsBoard && !isAnnounced ? "doubt" : "moves";
    }
    case "or-note":
      return followsMoves || leadsMoves ? "moves" : asSlip;
    case "quoted-name":
      if (followsMoves || ANNOUNCES_LOG.test(heading)) return "moves";
      return below && below.is !== "other" ? "note" : "doubt";
    case "slip":
      return asSlip;
    case "stray": {
      // `A` above a log is its title, unless that log has one step on each line.
      const isTitle = /^[A-Z]$/.test(line) && !followsMoves && below?.shape?.steps !== 1;
      return !isTitle && (above?.is === "moves" || below?.is === "moves") ? asSlip : "note";
    }
    case "stray-word":
      return above?.shape?.hasWords || below?.shape?.hasWords ? asSlip : "note";
    case "figures": {
      if (OPENS.test(line.slice(-200))) return "moves";
      if (label) return "note";
      if (above?.is !== "moves") return below?.is === "moves" && /^[)\]"'`]$/.test(line) ? "doubt" : "note";
      if (CLOSES.test(line) && (above.touches || !/^\d/.test(line))) return "moves";
      // A count may be split from its step, unless the file numbers its logs in just that way.
      const isInside = below?.is === "moves" && !below.shape?.label;
      return isInside && !(isNumbered && /^\d+$/.test(line)) ? "moves" : "note";
    }
  }
}

/** What a line, without its indent, looks like on its own. */
function shapeOf(line: string, spelling: Spelling): Shape {
  const whole = (form: Form): Shape => ({ form, from: 0, length: line.length, steps: 0 });
  if (spelling === LURD && BARE.test(line) && !/^\d+[)\t]\s*\D/.test(line)) {
    const steps = /[lurd].*[lurd]/i.test(line) ? 2 : Number(/[lurd]/i.test(line));
    return { form: steps > 0 ? "steps" : "figures", from: 0, length: line.length, steps, isBare: true };
  }
  if (COMMENT.test(line)) return whole("comment");
  // A course move among LURD must fail its level's log, and not be lost as a note.
  if (isCourseMoves(line)) return whole("steps");

  const isProse = (text: string) => spelling.scan(text).fault !== undefined && likeness(text, spelling) === "none";
  const { label, from, steps: written, hasAside } = lineParts(line, spelling, isProse);
  if (label?.role !== "log" && PROPERTY.test(line)) return whole("note");
  const { steps, hasWords, fault } = scanSteps(written, spelling);
  const shape = (form: Form): Shape => ({ form, label, from, length: written.length, steps, hasWords });

  if (fault === undefined && steps > 0) {
    // `Solution: LURD` names the notation.
    if (label && /^(?:LURD|lurd)$/.test(written)) return whole("note");
    // After a label that says nothing, `Size: L`, `Team: Dull` and, where digits are steps, `Nodes: 120` need not be moves.
    if (label?.role === "other" && !spelling.hasCounts && /^\d+$/.test(written)) return whole("note");
    const isSure = label?.role !== "other" || (steps > 2 && !isNameLike(written));
    if (label) return shape(isSure && !(label.role === "item" && isNameLike(written) && !hasWords) ? "steps" : "slip");
    const [, quoted] = QUOTED.exec(written) ?? [];
    if (hasWords) return shape(steps <= 3 && !/[,[]/.test(written) ? "or-title" : "steps");
    if (quoted !== undefined) return shape(isNameLike(quoted) ? "quoted-name" : "or-title");
    return shape(!hasAside ? "steps" : isNameLike(written) ? "slip" : steps === 1 ? "or-note" : "steps");
  }
  if (fault === undefined && (!label || OPENS.test(written.slice(-200)))) return shape("figures");

  const like = fault === undefined ? "none" : likeness(written, spelling);
  const isAnnounced = label?.role === "log" || label?.role === "step";
  if (label?.role === "other" && !spelling.hasCounts) return whole("note");
  if (like === "strong") return shape("steps");
  if (like === "fair") return shape(isAnnounced ? "steps" : "slip");
  if (like !== "none" && label?.role !== "other") return shape(like === "faint" ? "stray" : "stray-word");
  // Moves may hide in any other part: `Level 1; rRRR`, `Path: rRRR, time: 3`, `1. W(E;1)`.
  const hidesMoves = written !== line && line.split(/[^a-z\d]+/i, 200).some((word) => isRunOfSteps(word, spelling));
  return whole(hidesMoves || isStrayCourseMove(line) ? "slip" : "note");
}

/** A number that cannot repeat the first step may still count them all: `4, R, R, R, R`. */
function scanSteps(written: string, spelling: Spelling): Scan {
  const scan = spelling.scan(written);
  return scan.fault !== undefined && LEADING_NUMBER.test(written)
    ? spelling.scan(written.replace(LEADING_NUMBER, ""))
    : scan;
}

function isBlank(line: string): boolean {
  return line === "" || line === ";";
}

/** Most of a collection is lines of letters alone. This gives the end of the last of those that start at `start`. */
function endOfBareLines(text: string, start: number): number {
  BARE_LINES.lastIndex = start;
  if (!BARE_LINES.test(text)) return 0;
  let end = BARE_LINES.lastIndex === text.length ? text.length : lineStart(text, BARE_LINES.lastIndex);
  while (end > start && text.charCodeAt(end - 1) < 32) end--;
  return end > start ? end : 0;
}

/** Makes the function that finds a line's neighbour below, past any `figures`. No line is looked at twice. */
function lookout(text: string, dialect: Dialect): (line: Line) => Neighbour | undefined {
  const boardAt = boardSpotter(text, dialect);
  let seen: (Omit<Neighbour, "touches"> & { readonly start: number }) | undefined;
  const next = (from: number) => {
    for (let line = lineAt(text, from); line.start < text.length; line = lineAt(text, line.end)) {
      const { start } = line;
      const written = line.text.trimStart();
      if (boardAt(line)) return { is: "board", text: "", start } as const;
      const shape = isBlank(written) ? undefined : shapeOf(written, dialect.spelling);
      if (!shape || shape.form === "figures") continue;
      const is = ["steps", "or-title", "or-note"].includes(shape.form) ? "moves" : "other";
      return { is, text: written, shape, start } as const;
    }
    return { is: "other", text: "", start: Number.POSITIVE_INFINITY } as const;
  };
  return ({ end }) => {
    if (!seen || seen.start < end) seen = next(end);
    return seen.start < text.length ? { ...seen, touches: seen.start === end } : undefined;
  };
}
