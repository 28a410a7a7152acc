import type { Place } from "../engine/GameError.js";

/** One line of a CI report. Checks, suites and grading all come down to these, so each format is written once. */
export interface Case {
  /** The file, the part of a suite or the assignment that it belongs to. */
  readonly group: string;
  readonly name: string;
  /** `error` is a case that could not be judged. A case has `passed` exactly when it leaves the exit status at 0. */
  readonly status: "passed" | "failed" | "error";
  readonly code?: string;
  /** One line. */
  readonly message: string;
  /** The whole diagnostic, already safe to print. */
  readonly details?: string;
  readonly place?: Pick<Place, "file"> & Partial<Pick<Place, "line" | "column">>;
}

/** Text for one stream, with no final newline. An `aside` goes to stderr and is left out of a saved report. */
export interface Passage {
  readonly to: "stdout" | "stderr" | "aside";
  readonly text: string;
}

/** What a command has to say, in each shape that a format starts from. */
export interface Report {
  readonly title: string;
  readonly exitStatus: number;
  text(paint: Paint): Passage[];
  json(): unknown;
  cases(): Case[];
  /** What later steps of a GitHub workflow may read, by name. */
  readonly outputs?: Readonly<Record<string, number | null>>;
}

/** The colours that reports use. The command layer decides whether they show. */
export type Paint = Record<"red" | "green" | "yellow" | "cyan" | "bold" | "dim" | "inverse", (text: string) => string>;

const same = (text: string) => text;

/** No colour at all. */
export const PLAIN: Paint = { red: same, green: same, yellow: same, cyan: same, bold: same, dim: same, inverse: same };
