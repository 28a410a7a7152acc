import { byText, plural } from "../../../engine/text/words.js";
import { type AssignedLevel, sha256 } from "../../assignment/Assignment.js";
import { type Hold, type HoldCode, hold } from "../../intake/Student.js";
import type { Decision, KnownFile, Override } from "../Marks.js";

/** What one student's rows say about one level, or about the student as a whole. */
interface Rulings {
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
function decisionInWords({ file, score, late, settles, reason }: Decision): string {
  const parts = [
    file === undefined ? [] : `${file} counts`,
    score === undefined ? [] : `scored ${score}`,
    settles === undefined ? [] : { accept: "released as computed", best: "given its best case" }[settles],
    late === undefined ? [] : `counted as ${late > 0 ? `${plural(late, "day")} late` : "on time"}`,
  ];
  return `${parts.flat().join(", ")}${reason ? ` (${reason})` : ""}`;
}

// A decision has a stamp, in its column `work`, that says what it is about. For example, `c1f0e2d3c4b5-f9a8b7c-q123456` is
// about a level whose files have the digest `c1f0e2d3c4b5`, about another file `f9a8b7c`, and about the hold `q123456`.
// Only the contents of files go into it, so a site may rename them.

/** A hold, and the level that it is on. */
interface Asked {
  readonly level: AssignedLevel | undefined;
  readonly hold: Hold;
}

/** More files than this are stamped together, so that a stamp fits in a spreadsheet's cell. */
const MOST_APART = 50;

/** Makes and reads the stamps of one student. */
export class Stamps {
  readonly #shaAt: Map<string, string | null>;
  readonly #present: Set<string>;

  constructor(allFiles: readonly KnownFile[]) {
    this.#shaAt = new Map(allFiles.map(({ item, sha256 }) => [item.path, sha256]));
    this.#present = new Set(allFiles.map(({ sha256 }) => fileMark(sha256)));
  }

  /** The stamp of a decision about some `own` files, which answers these holds. */
  of(own: readonly KnownFile[], asked: readonly Asked[]): string {
    return [contentMark(own), ...new Set(asked.flatMap((one) => this.#marksOf(one)))].join("-");
  }

  /** Whether the `own` files are as they were when a stamp was made, and every other file that it names is still there. */
  isCurrent(stamp: string, own: readonly KnownFile[]): boolean {
    const [content, ...marks] = stamp.split("-");
    return content === contentMark(own) && marks.every((mark) => !mark.startsWith("f") || this.#present.has(mark));
  }

  /** Whether the question that a stamp was made for listed this hold, with all of its files. */
  lists(stamp: string, asked: Asked): boolean {
    return this.#marksOf(asked).every((mark) => stamp.includes(`-${mark}`));
  }

  #marksOf({ level, hold: { code, files, facts = [] } }: Asked): string[] {
    const digests = files.flatMap((path) => (this.#shaAt.has(path) ? [this.#shaAt.get(path) ?? null] : []));
    const marks = [...digests.map(fileMark), ...facts.map((fact) => markOf("q", fact))];
    return [
      markOf("q", `${level?.name} ${code}`),
      ...(marks.length > MOST_APART ? [markOf("q", marks.sort().join())] : marks),
    ];
  }
}

const markOf = (kind: string, text: string, length = 6) => kind + sha256(text).slice(0, length);
const fileMark = (digest: string | null) => `f${digest?.slice(0, 6)}`;
const contentMark = (files: readonly KnownFile[]) =>
  markOf("c", [...new Set(files.map(({ sha256 }) => sha256))].sort().join(), 11);

/** Of the files that a stamp from 0.3.0 may also cover, so many are tried in every combination. */
const MOST_COMBINED = 10;

/**
 * Whether a stamp that 0.3.0 made is about the `own` files as they are now. Such a stamp starts with `w`, and is one digest
 * of a level's name and the names, contents and lateness of some files. It does not say which of the `others` those were.
 */
export function isOldStampCurrent(
  stamp: string,
  level: string | undefined,
  own: readonly OldFacts[],
  others: readonly OldFacts[],
): boolean {
  const combined = others
    .slice(0, MOST_COMBINED)
    .reduce((sets: OldFacts[][], file) => sets.flatMap((set) => [set, [...set, file]]), [[]]);
  // The lateness may have become known since.
  return [...combined, others].some((more) =>
    [true, false].some((isKnown) => {
      const facts = [...own, ...more].map(
        ({ name, sha256, daysLate }) => `${name} ${sha256} ${isKnown ? daysLate?.least : undefined}`,
      );
      return stamp === markOf("w", [level, ...facts.sort(byText)].join("\n"), 11);
    }),
  );
}

type OldFacts = Pick<KnownFile, "name" | "sha256" | "daysLate">;
