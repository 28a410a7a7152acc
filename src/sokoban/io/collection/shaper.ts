import { isCourseMoves, isStrayCourseMove } from "../course/lookalikes.js";
import { LEADING_NUMBER } from "../lurd/LurdLog.js";
import { LURD, QUOTES, type Scan, type Spelling } from "../lurd/Spelling.js";
import { isNameLike, type Likeness, likeness, likenessOfAnyPart } from "./likeness.js";
import { COMMENT, type Label, type LineParts, lineParts, PROPERTY } from "./lineParts.js";
import { LINE_NUMBER } from "./numberedLines.js";

/** What a line looks like on its own. */
type Form =
  | "comment" //     ; halfway       # halfway       // halfway
  | "note" //        Level 3         Author: Dull    Nodes expanded: 120
  | "steps" //       rRRR            Path: r,R,R     ['Right', 'Up']   rlrlxrr
  | "or-title" //    Right           "UDLR"          Dull
  | "or-note" //     R (again)
  | "bullet" //      - R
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

const BARE = /^[lurdLURD\d()*\s]+$/;
/** `Dull`, `Rudd`, `Lulu` */
const SPELLS_WORD = /^[LRD]u[lurd]{1,2}$/;
const ONLY_QUOTES = new RegExp(`^[${QUOTES}]+$`);
const QUOTED = new RegExp(`^[${QUOTES}]([^${QUOTES}]*)[${QUOTES}]$`);
/** `2(`, `[` and the `[]` of a reverse log. */
const OPENS = /\([^)]*$|\[[^\]]*$|^\[\s*\]$/;
const FORMS: Partial<Record<Likeness, Form>> = {
  strong: "steps",
  fair: "slip",
  faint: "stray",
  "faint-word": "stray-word",
};
/** How many lines are remembered. */
const KNOWN_LINES = 1000;

/** Makes the shaper for one file. Logs repeat their lines, and collections their notes but for the digits. */
export function shaper(spelling: Spelling): Shaper {
  const known = new Map<string, Shape>();
  return (line) => {
    if (spelling === LURD && BARE.test(line) && !/^\d+[)\t]\s*\D/.test(line)) {
      const steps = /[lurd].*[lurd]/i.test(line) ? 2 : Number(/[lurd]/i.test(line));
      const form = SPELLS_WORD.test(line) ? "or-title" : steps > 0 ? "steps" : "figures";
      return { form, from: 0, length: line.length, steps, isBare: true };
    }
    const key = spelling.hasCounts && line.length < 200 ? line.replace(/\d/g, "1") : line;
    const remembered = known.get(key);
    if (remembered) return remembered;
    const shape = shapeOf(line, spelling);
    if (known.size < KNOWN_LINES && (shape.form === "note" || !/\d/.test(line))) known.set(key, shape);
    return shape;
  };
}

/** The shape of a line whose number counts the lines, as in `2 R`. It is then the same as `2. R`. */
export function numberedShape(line: string, shapeOf: Shaper): Shape {
  const [lead, number = ""] = LINE_NUMBER.exec(line) ?? [];
  if (!lead) return shapeOf(line);
  const shape = shapeOf(line.slice(lead.length));
  return { ...shape, label: shape.label ?? { text: number, role: "item" }, from: lead.length + shape.from };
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
  const parts = lineParts(line, spelling, isProse);
  const { label, from, steps: written } = parts;
  // What seems a comment in `"#" is a wall` is the rest of a note.
  const isCutShort = !label && written.length < line.length && ONLY_QUOTES.test(written);
  if (isCutShort || (label?.role !== "log" && PROPERTY.test(line))) return whole("note");
  const scan = scanSteps(written, spelling);
  const form = scan.fault === undefined ? formOfReadable(parts, scan, spelling) : formOfUnreadable(parts, spelling);
  if (form) return { form, label, from, length: written.length, steps: scan.steps, hasWords: scan.hasWords };

  // Moves may hide in any other part: `1. W(E;1)`, `Level 1; rRRR`, `up, le:ft`.
  if (isStrayCourseMove(line)) return whole("slip");
  return whole(FORMS[written === line ? "none" : likenessOfAnyPart(line, spelling)] ?? "note");
}

/** The form of a line whose steps can be read, unless they are plainly something else. */
function formOfReadable(
  { label, steps: written, hasAside }: LineParts,
  { steps, hasWords }: Scan,
  spelling: Spelling,
): Form | undefined {
  if (steps === 0) {
    if (!label || opensLog(written)) return "figures";
    // `Moves: 12` is a note, and `Moves: )` is not.
    return /^[^\d*,]$/.test(written) ? "stray" : undefined;
  }
  if (label) {
    // `Solution: LURD` names the notation, and where digits are steps, `Nodes: 120` is still a figure.
    const isFigure = label.role === "other" && !spelling.hasCounts && /^\d+(?:,\d{3})*$/.test(written);
    if (isFigure || /^(?:LURD|lurd)$/.test(written)) return "note";
    if (steps === 4 && !/solution|path/i.test(label.text) && listsDirections(written, spelling)) return "slip";
    if (announcesSteps(label)) return "steps";
    if (label.text === "" && written.length === 1) return "bullet";
    // `Size: L`, `Team: Dull`, `3. Dull`
    const isShort = label.role === "other" && steps <= 2;
    return isShort || (isNameLike(written) && !hasWords) ? "slip" : "steps";
  }
  if (hasWords) return steps <= 3 && !/[,[]/.test(written) ? "or-title" : "steps";
  const [, quoted] = QUOTED.exec(written) ?? [];
  if (quoted !== undefined) return isNameLike(quoted) ? "quoted-name" : "or-title";
  if (hasAside && isNameLike(written)) return "slip";
  return hasAside && steps === 1 ? "or-note" : "steps";
}

function announcesSteps(label: Label | undefined): boolean {
  return label !== undefined && label.role !== "item" && label.role !== "other";
}

/** Whether steps are the four directions in their pairs, as in `Actions: up, down, left, right`. */
function listsDirections(written: string, spelling: Spelling): boolean {
  let letters = "";
  spelling.scan(written, (symbol) => {
    letters += symbol.replace(/[^lurd]/, "");
  });
  // In `UdLr`, capitals are pushes.
  return !/[a-z][A-Z]/.test(written) && /^(?:(?:ud|du)(?:lr|rl)|(?:lr|rl)(?:ud|du))$/.test(letters);
}

/** The form of a line whose steps cannot be read, if they look like steps at all. Its label is for them or against. */
function formOfUnreadable({ label, steps: written }: LineParts, spelling: Spelling): Form | undefined {
  const like = likeness(written, spelling);
  // `Solution: rRxR`, but not `Moves such as rRR are letters`
  if (like === "fair" && announcesSteps(label) && !written.includes(" ")) return "steps";
  const isTooWeak = label?.role === "other" && (like.startsWith("faint") || !spelling.hasCounts);
  return isTooWeak ? undefined : FORMS[like];
}

/** A number that cannot repeat the first step may still count them all: `4, R, R, R, R`. */
function scanSteps(written: string, spelling: Spelling): Scan {
  const scan = spelling.scan(written);
  return scan.fault !== undefined && LEADING_NUMBER.test(written)
    ? spelling.scan(written.replace(LEADING_NUMBER, ""))
    : scan;
}
