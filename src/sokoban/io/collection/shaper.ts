import { isCourseMoves, isStrayCourseMove } from "../course/lookalikes.js";
import { LEADING_NUMBER } from "../lurd/LurdLog.js";
import { LURD, QUOTES, type Scan, type Spelling } from "../lurd/Spelling.js";
import { hasMovesIn, isNameLike, likeness } from "./likeness.js";
import { type Label, lineParts, PROPERTY } from "./lineParts.js";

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

/** A line's form, and where its steps are. */
export interface Shape {
  readonly form: Form;
  readonly label?: Label | undefined;
  /** The index and the length of its steps. */
  readonly from: number;
  readonly length: number;
  readonly steps: number;
  readonly hasWords?: boolean;
  readonly isBare?: boolean;
}

/** Gives the shape of a line, which has no indent. */
export type Shaper = (line: string) => Shape;

const COMMENT = /^(?:;|#|\/\/)/;
const BARE = /^[lurdLURD\d()*\s]+$/;
const QUOTED = new RegExp(`^[${QUOTES}]([^${QUOTES}]*)[${QUOTES}]$`);
/** `2(`, `[` and the `[]` of a reverse log. */
const OPENS = /\([^)]*$|\[[^\]]*$|^\[\s*\]$/;
/** How many notes are remembered. */
const KNOWN_NOTES = 1000;

/** Makes the shaper for one file. A collection repeats its notes but for their digits, so each is worked out once. */
export function shaper(spelling: Spelling): Shaper {
  const notes = new Map<string, Shape>();
  return (line) => {
    if (spelling === LURD && BARE.test(line) && !/^\d+[)\t]\s*\D/.test(line)) {
      const steps = /[lurd].*[lurd]/i.test(line) ? 2 : Number(/[lurd]/i.test(line));
      return { form: steps > 0 ? "steps" : "figures", from: 0, length: line.length, steps, isBare: true };
    }
    const key = spelling.hasCounts && line.length < 200 ? line.replace(/\d/g, "1") : line;
    const shape = notes.get(key) ?? shapeOf(line, spelling);
    if (shape.form === "note" && notes.size < KNOWN_NOTES) notes.set(key, shape);
    return shape;
  };
}

/** Whether a line ends inside a group or a list. */
export function opensLog(line: string): boolean {
  return OPENS.test(line.slice(-200));
}

function shapeOf(line: string, spelling: Spelling): Shape {
  const whole = (form: Form): Shape => ({ form, from: 0, length: line.length, steps: 0 });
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
    if (label?.role === "other" && !spelling.hasCounts && /^\d+(?:,\d{3})*$/.test(written)) return whole("note");
    const isSure = label?.role !== "other" || (steps > 2 && !isNameLike(written));
    if (label) return shape(isSure && !(label.role === "item" && isNameLike(written) && !hasWords) ? "steps" : "slip");
    const [, quoted] = QUOTED.exec(written) ?? [];
    if (hasWords) return shape(steps <= 3 && !/[,[]/.test(written) ? "or-title" : "steps");
    if (quoted !== undefined) return shape(isNameLike(quoted) ? "quoted-name" : "or-title");
    return shape(!hasAside ? "steps" : isNameLike(written) ? "slip" : steps === 1 ? "or-note" : "steps");
  }
  if (fault === undefined && (!label || opensLog(written))) return shape("figures");

  const like = fault === undefined ? "none" : likeness(written, spelling);
  const isAnnounced = label?.role === "log" || label?.role === "step";
  if (label?.role === "other" && !spelling.hasCounts) return whole("note");
  if (like === "strong") return shape("steps");
  if (like === "fair") return shape(isAnnounced ? "steps" : "slip");
  if (like !== "none" && label?.role !== "other") return shape(like === "faint" ? "stray" : "stray-word");
  // Moves may hide in any other part: `Level 1; rRRR`, `up, le:ft`, `1. W(E;1)`.
  const hidesMoves = written !== line && hasMovesIn(line, spelling);
  return whole(hidesMoves || isStrayCourseMove(line) ? "slip" : "note");
}

/** A number that cannot repeat the first step may still count them all: `4, R, R, R, R`. */
function scanSteps(written: string, spelling: Spelling): Scan {
  const scan = spelling.scan(written);
  return scan.fault !== undefined && LEADING_NUMBER.test(written)
    ? spelling.scan(written.replace(LEADING_NUMBER, ""))
    : scan;
}
