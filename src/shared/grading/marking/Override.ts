import type { GameError } from "../../core/GameError.js";
import { listed, quoted } from "../../text/words.js";
import type { AssignedLevel } from "../assignment/Assignment.js";
import type { StudentFile } from "../submissions/openUploads.js";
import type { Decision } from "./Marks.js";

/** One row of an instructor's decisions. */
export interface Override extends Decision {
  /** Undefined for the student as a whole. */
  readonly level: AssignedLevel | undefined;
  /** Whether it releases a held mark as it was computed. */
  readonly isAccepted: boolean;
  /** A `bad-config` error that points at its row. */
  fault(message: string, help: string): GameError;
}

/** All that a student's overrides decide for one level. Its own row's lateness beats that for the whole student. */
export function decisionFor(level: AssignedLevel, overrides: readonly Override[]): Decision | null {
  const rows = [
    ...overrides.filter((row) => row.level === level),
    ...overrides.filter((row) => !row.level && row.late !== undefined),
  ];
  if (rows.length === 0) return null;
  const first = <Key extends keyof Decision>(key: Key) => rows.find((row) => row[key] !== undefined)?.[key];
  const reason = [...new Set(rows.map((row) => row.reason).filter(Boolean))].join("; ");
  return { file: first("file"), score: first("score"), late: first("late"), reason };
}

/**
 * The file that an override names: by its whole path, the end of it, or the student's own name for it. Throws a
 * GameError.
 */
export function chosenFile({ file = "", fault }: Override, files: readonly StudentFile[]): StudentFile {
  const wanted = file.replaceAll("\\", "/");
  const pathOf = ({ item }: StudentFile) => item.path.normalize("NFC");
  const whole = files.filter((other) => `/${wanted}`.endsWith(`/${pathOf(other)}`));
  const [chosen, twin] =
    whole.length > 0 ? whole : files.filter((other) => pathOf(other).endsWith(`/${wanted}`) || other.name === wanted);
  if (chosen && !twin) return chosen;
  const problem = chosen
    ? `${quoted(file)} fits several of this student's files`
    : `this student has no file ${quoted(file)}`;
  throw fault(
    problem,
    files.length > 0
      ? `give one of these paths: ${listed(files.map(pathOf), 8, "or")}`
      : "they handed in nothing: give a score instead",
  );
}
