// The ledger is the file of the instructor's decisions. `review.csv` and the class page's saved file each repeat all of it.

import { writeCsv } from "../../system/Table.js";
import { keyOfRow, OVERRIDE_COLUMNS } from "../marking/decisions/readOverrides.js";
import type { Marks, Override, Question } from "../marking/Marks.js";
import type { ClassMarks } from "./ClassMarks.js";
import { allQuestions, byCause, openQuestions } from "./ClassMarks.js";
import type { DecisionRow } from "./page/Form.js";

const COLUMNS = [...OVERRIDE_COLUMNS, "name", "why", "help", "code", "mark", "best", "work"] as const;

/** The content of `review.csv`: a row to fill in for each open question, and then every decision that has been made. */
export function reviewCsv(marks: ClassMarks): string {
  const open = byCause(openQuestions(marks))
    .flatMap(([, posed]) => posed)
    .map(({ student, question }) => {
      const { holds, mark, best } = question;
      const [why, help] = (["reason", "help"] as const).map((key) => holds.map((hold) => hold[key]).join("; "));
      return { ...blankRow(student, question), name: student?.name, why, help, mark: mark?.score, best: best?.score };
    });
  const made = allQuestions(marks).flatMap(({ student, question }) =>
    question.rows.map((row) => ({ ...rowOf(row), name: student?.name, why: "decided" })),
  );
  const kept = idleRows(marks).map((row) => ({ ...rowOf(row), why: "kept, though its student or its work has gone" }));
  const rows: Partial<Record<(typeof COLUMNS)[number], DecisionRow["id"]>>[] = [...open, ...made, ...kept];
  return writeCsv([[...COLUMNS], ...rows.map((row) => COLUMNS.map((column) => row[column] ?? null))]);
}

/** The cells by which an answer is known to be about this question. */
export function blankRow(student: Marks | undefined, { level, holds, work }: Question): DecisionRow {
  return {
    id: student?.id ?? "",
    level: level?.name,
    code: [...new Set(holds.map(({ code }) => code))].join(" "),
    work,
  };
}

/** A decision as the cells of its row. */
export function rowOf({ id, level, file, score, settles, reason, late, code, best, work }: Override): DecisionRow {
  return { id, level: level?.name, file, score: score ?? settles, reason, late, code, best, work };
}

/** The rows that decide nothing now, as their work has changed or their student has left. They are kept all the same. */
export function idleRows(marks: ClassMarks): Override[] {
  const standing = new Set(allQuestions(marks).flatMap(({ question }) => question.rows.map(({ where }) => where)));
  return marks.rows.filter(({ where }) => !standing.has(where));
}

/** What the instructor should know of rows that say `accept` or `best` where that can settle nothing. */
export function futileRows(marks: ClassMarks): string[] {
  return marks.students.flatMap(({ questions, isExcused }) =>
    questions.flatMap(({ level, holds, isOpen, mark, best, rows }) => {
      const hasHold = isExcused || (level ? holds.length > 0 : questions.some(({ holds }) => holds.length > 0));
      return rows.flatMap(({ where, settles, best: seen }) => {
        if (!settles || seen !== undefined) return [];
        if (!hasHold) return `${where} says ${settles}, but there is no hold`;
        return isOpen && !(settles === "best" ? best : mark)
          ? `${where} says ${settles}, but there is no such mark; give a file or a score`
          : [];
      });
    }),
  );
}

/** The stamp that each row has got in this run, if it had none of ours, by its `keyOfRow`. */
export function newStamps(marks: ClassMarks): Record<string, string> {
  const stamps = new Map(
    allQuestions(marks).flatMap(({ question }) => question.rows.map(({ where, work }) => [where, work] as const)),
  );
  return Object.fromEntries(
    marks.rows.flatMap((row) =>
      stamps.has(row.where) && !row.work.startsWith("c") ? [[keyOfRow(row), stamps.get(row.where) as string]] : [],
    ),
  );
}
