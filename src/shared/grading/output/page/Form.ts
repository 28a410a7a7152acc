// The review list as data, and the rows of decisions that its forms come to.
import { asCellText } from "../../../engine/text/printable.js";

/** All that the instructor is asked, and has decided. */
export interface ReviewList {
  readonly title: string;
  readonly open: readonly Group[];
  readonly decided: readonly Group[];
  /** The lines of the assignment that would each settle many holds. */
  readonly shortcuts: readonly string[];
  /** The rows that decide nothing now, which a saved file must still repeat. */
  readonly kept: readonly DecisionRow[];
}

/** The questions that have one cause. */
export interface Group {
  readonly cause: string;
  readonly forms: readonly Form[];
}

/** One question: about a level, a student or the class. */
export interface Form {
  /** The cells by which an answer is known to be about this question. */
  readonly row: DecisionRow;
  readonly name: string;
  readonly link: string | undefined;
  readonly outOf: number;
  /** False for a level that was not handed in. */
  readonly hasWork: boolean;
  readonly causes: readonly {
    readonly reason: string;
    readonly help: string;
    readonly excerpt:
      | { readonly file: string; readonly line: number | null; readonly lines: readonly (readonly [number, string])[] }
      | undefined;
  }[];
  readonly choices: readonly Choice[];
  /** The levels for which scores may be typed. Those of a whole student have rows of their own, each with its `work`. */
  readonly scored: readonly { readonly level: string; readonly points: number; readonly work?: string }[];
  /** Whether the days late may be given, or must be where a choice has no score without them. */
  readonly days: "needed" | "allowed" | undefined;
  /** For a program, the file that was chosen before. That choice stays when its mark is then accepted. */
  readonly program: { readonly chosen: string | undefined } | undefined;
  /** The rows that have been written about it. If it `isOpen`, they answered an earlier question. */
  readonly made: readonly DecisionRow[];
  readonly isOpen: boolean;
}

/** One way to answer: with the mark, with the best case, or with a file that is to count. */
export interface Choice {
  readonly kind: "accept" | "best" | "file";
  readonly score: number | null;
  readonly status?: string;
  readonly outcome?: string;
  readonly file: string | null;
  /** The address of its replay. */
  readonly replay?: string | undefined;
}

/** The columns of the file that the page saves. */
const COLUMNS = ["id", "level", "file", "score", "reason", "late", "code", "best", "work"] as const;

/** One row of that file. */
export type DecisionRow = { readonly [Column in (typeof COLUMNS)[number]]?: string | number | null | undefined };

/** What has been filled into a form. */
export interface Entry {
  /** `accept`, `best`, `score`, or `file` and a path. It is empty while nothing is chosen. */
  readonly choice: string;
  /** As they are typed, by level. */
  readonly scores: Readonly<Record<string, string>>;
  readonly days: string;
  readonly reason: string;
}

/** An entry that decides nothing. */
export const BLANK: Entry = { choice: "", scores: {}, days: "", reason: "" };

/** What stands for a choice in an `Entry`. */
export function choiceValue({ kind, file }: Choice): string {
  return kind === "file" ? `file ${file}` : kind;
}

/** A form as it starts: with the decision that has been made, if it has one. */
export function firstEntry({ made, isOpen }: Form): Entry {
  const first = (column: keyof DecisionRow) => String(made.find((row) => (row[column] ?? "") !== "")?.[column] ?? "");
  if (isOpen) return { ...BLANK, days: first("late") };
  const [score, file] = [first("score"), first("file")];
  const choice = /\d/.test(score) ? "score" : file && score !== "best" ? `file ${file}` : score || "accept";
  return {
    choice,
    scores: choice === "score" ? { [first("level")]: score } : {},
    days: first("late"),
    reason: first("reason"),
  };
}

/** What an entry lacks to settle its form, in words, if anything. */
export function lackOf(form: Form, { choice, scores, days }: Entry): string | undefined {
  if (!choice) return "Choose one.";
  if (!/^\d*$/.test(days)) return "The days late are a whole number.";
  const typed = choice === "score" ? form.scored.filter(({ level }) => scores[level]) : [];
  const wrong = typed.find(({ level, points }) => !(numberIn(scores[level]) <= points));
  if (wrong) return `The score for ${wrong.level} is a number from 0 to ${wrong.points}.`;
  const isAllScored = typed.length > 0 && typed.length === form.scored.length;
  // Of a whole student, a level with no score keeps its mark, if it has one.
  const picked = form.choices.find(
    (one) => choiceValue(one) === (choice === "score" && typed.length > 0 ? "accept" : choice),
  );
  if (choice === "score" && !isAllScored && !picked) return "Type the score.";
  return form.days === "needed" && !days && !isAllScored && picked?.score === null ? "Give the days late." : undefined;
}

/** The number in a text such as `7.5` or `7,5`, or NaN. */
function numberIn(text = ""): number {
  return /^\s*\d*[.,]?\d+\s*$/.test(text) ? Number(text.replace(",", ".")) : Number.NaN;
}

/** The rows that a whole entry comes to. */
export function rowsOf(
  { row, choices, scored, program }: Form,
  { choice, scores, days, reason }: Entry,
): DecisionRow[] {
  const answer = { ...row, reason, late: days, file: program?.chosen };
  const picked = choices.find((one) => choiceValue(one) === choice);
  if (picked?.kind === "file") return [{ ...answer, file: picked.file }];
  if (picked) return [{ ...answer, score: picked.kind, best: picked.kind === "best" ? picked.score : null }];
  if (row.level) return [{ ...answer, score: numberIn(scores[row.level]) }];
  const typed = scored.filter(({ level }) => scores[level]);
  return [
    { ...answer, score: "accept" },
    ...typed.map(({ level, work }) => ({ id: row.id, level, score: numberIn(scores[level]), reason, work })),
  ];
}

/** Whether one form's entry can mean the same on another with its cause. A file's path cannot, nor a score for no work. */
export function fits({ choice }: Entry, from: Form, to: Form): boolean {
  if (choice !== "score") return !choice.startsWith("file ") && to.choices.some(({ kind }) => kind === choice);
  const levelsOf = ({ scored }: Form) => scored.map(({ level }) => level).join();
  return to.hasWork && levelsOf(from) === levelsOf(to);
}

/** Every cell is quoted, so none needs looking at. The byte-order mark makes Excel read names as UTF-8. */
export function csvOf(decisions: readonly DecisionRow[]): string {
  const rows = [COLUMNS, ...decisions.map((row) => COLUMNS.map((column) => row[column] ?? ""))];
  const quoted = (cell: string | number) => `"${asCellText(String(cell)).replaceAll('"', '""')}"`;
  return `\ufeff${rows.map((row) => `${row.map(quoted).join()}\r\n`).join("")}`;
}
