import { plural } from "../../../engine/text/words.js";
import type { AssignedLevel } from "../../assignment/Assignment.js";
import type { Hold, HoldCode } from "../../intake/Hold.js";
import { hold } from "../../intake/Hold.js";
import type { Decision, KnownFile, Override } from "../Marks.js";
import type { Asked } from "./stamps.js";
import { isOldStampCurrent, Stamps } from "./stamps.js";

/** What one student's rows say about one level, or about the student as a whole. */
export interface Rulings {
  /** The rows that are about the work as it is, with the one that answers the most first. */
  readonly rows: readonly Override[];
  /** The holds, with one more if a decision has lapsed, and those of them that no row answers. */
  readonly holds: readonly Hold[];
  readonly open: readonly Hold[];
  /** The stamp for an answer to all of them. */
  readonly work: string;
}

/** One student's decisions. None is ever dropped: each either stands, or has lapsed because the work has changed. */
export class Ledger {
  readonly lapsed: Override[] = [];
  readonly #standing: Override[] = [];
  readonly #stamps: Stamps;
  /** Every hold so far. A row for the whole student may answer those of the levels too. */
  readonly #asked: Asked[] = [];

  /** `filesOf` gives the files that a decision about a level is about, or about the student. */
  constructor(
    rows: readonly Override[],
    allFiles: readonly KnownFile[],
    private readonly filesOf: (level: AssignedLevel | undefined) => readonly KnownFile[],
  ) {
    this.#stamps = new Stamps(allFiles);
    for (const row of rows) (isCurrent(row, filesOf(row.level), allFiles) ? this.#standing : this.lapsed).push(row);
  }

  /** The rows that stand for the student as a whole. */
  get wholeRows(): Override[] {
    return this.#standing.filter(({ level }) => !level);
  }

  /** The rows that stand, whatever they are about. */
  get standing(): readonly Override[] {
    return this.#standing;
  }

  /** The stamp for a decision that answers no hold. */
  bareStamp(level: AssignedLevel): string {
    return this.#stamps.of(this.filesOf(level), []);
  }

  /**
   * Sets the rows about a level against its holds. Ask about each level before the student as a whole. A lapsed decision
   * holds it too, unless it `isFull`. Throws `bad-config` for rows that conflict.
   */
  on(level: AssignedLevel | undefined, found: readonly Hold[], isFull: boolean): Rulings {
    if (level && found.length + this.lapsed.length + this.#standing.length === 0)
      return { rows: [], holds: [], open: [], work: "" };
    const lapsed = this.lapsed.findLast((row) => row.level === level && (!isFull || row.late));
    const holds = lapsed ? [...found, changedWork(lapsed)] : found;
    const asked = holds.map((hold) => ({ level, hold }));
    this.#asked.push(...asked);
    const own = this.filesOf(level);

    // A row with no stamp of ours is about this work from now on, and about the holds that it answers now.
    const stamped = (row: Override): Override => {
      if (row.work.startsWith("c")) return row;
      return {
        ...row,
        work: this.#stamps.of(
          own,
          (level ? asked : this.#asked).filter((one) => this.answers(row, one)),
        ),
      };
    };
    const rows = this.#standing
      .filter((row) => row.level === level)
      .map(stamped)
      .sort((a, b) => b.work.length - a.work.length);
    requireNoConflict(rows);
    const answering = level ? [...rows, ...this.wholeRows] : rows;
    const open = asked.filter((one) => !answering.some((row) => this.answers(row, one))).map(({ hold }) => hold);
    return { rows, holds, open, work: this.#stamps.of(own, asked) };
  }

  /** Whether a row answers a hold. A cause that its question did not list is a new question. */
  answers(row: Override, asked: Asked): boolean {
    const { level, code, work, file, score, settles } = row;
    if (work.startsWith("c")) return this.#stamps.lists(work, asked) && (settles ?? score ?? file) !== undefined;
    if (level && (settles === "best" || (score ?? file) !== undefined)) return true;
    if (file) return ["rival-files", "unmatched-file", "changed-work"].includes(asked.hold.code);
    const codes = [asked.hold.code, ...((work && CODES_IN_0_3[asked.hold.code]) || [])];
    return settles !== undefined && (code === "" || code.split(" ").some((one) => codes.includes(one)));
  }
}

/** The other codes under which 0.3.0 may have asked about the same cause. */
const CODES_IN_0_3: Partial<Record<HoldCode, readonly string[]>> = {
  "not-understood": ["other-reading", "unmatched-file", "rival-files", "unreadable"],
  "rival-files": ["unmatched-file"],
  unreadable: ["unmatched-file"],
  "earned-nothing": ["nobody-solved", "missing-tool", "other-reading", "unmatched-file", "rival-files", "unreadable"],
};

/** Whether a row is about some `own` files as they are now. */
export function isCurrent(
  { work, level }: Override,
  own: readonly KnownFile[],
  allFiles: readonly KnownFile[],
): boolean {
  if (!work.startsWith("w")) return !work || new Stamps(allFiles).isCurrent(work, own);
  // 0.3.0 took only a file with the extension of a log for a level's own.
  const sure = level ? own.filter(({ name }) => /\.(txt|sok|sol|lurd|xsb)$/i.test(name)) : own;
  const others = allFiles.filter((file) => !sure.includes(file));
  return isOldStampCurrent(work, level?.name, sure, others) || isOldStampCurrent(work, undefined, allFiles, []);
}

function changedWork(row: Override): Hold {
  const reason = `the work has changed since your decision: ${decisionInWords(row)}`;
  return {
    ...hold("changed-work", reason, "look at the new work, and decide again"),
    topic: "work that has changed since a decision",
  };
}

/** Two rows may not answer one question in different ways. */
function requireNoConflict(rows: readonly Override[]): void {
  for (const [index, row] of rows.entries()) {
    const differs = (other: Override, key: "file" | "score" | "late") =>
      row[key] !== undefined && other[key] !== undefined && row[key] !== other[key];
    const [way, wayOf] = [row.score ?? row.settles, (other: Override) => other.score ?? other.settles ?? way];
    const rival = rows
      .slice(0, index)
      .find(
        (other) =>
          other.work.length === row.work.length &&
          (differs(other, "file") ||
            differs(other, "score") ||
            differs(other, "late") ||
            (other.code === row.code && way !== undefined && wayOf(other) !== way)),
      );
    if (rival)
      throw row.fault(
        `an earlier row also overrides ${row.level?.name ?? "this"} for ${row.id}`,
        `keep this or ${rival.where}`,
      );
  }
}

/** "scored 9 (a fair try)" */
export function decisionInWords({ file, score, late, settles, reason }: Decision): string {
  const parts = [
    file === undefined ? [] : `${file} counts`,
    score === undefined ? [] : `scored ${score}`,
    settles === undefined ? [] : { accept: "released as computed", best: "given its best case" }[settles],
    late === undefined ? [] : `counted as ${late > 0 ? `${plural(late, "day")} late` : "on time"}`,
  ];
  return `${parts.flat().join(", ")}${reason ? ` (${reason})` : ""}`;
}
