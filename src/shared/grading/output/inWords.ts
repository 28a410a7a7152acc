import { plural } from "../../engine/text/words.js";
import type { Mark, Status } from "../marking/Marks.js";

/** For a level with no error, or with one that says no more to an instructor than its status does. */
const BY_STATUS: Record<Status, string> = {
  solved: "Solved",
  unfinished: "Unfinished",
  illegal: "Broke a rule",
  malformed: "The file is not a game",
  failed: "The program failed",
  missing: "Not handed in",
  ambiguous: "Unclear which file counts",
  error: "Could not be judged",
};

const BY_CODE: Readonly<Record<string, string>> = {
  "player-blocked": "Walked into something",
  "crate-blocked": "Pushed a blocked crate",
  "no-crate": "No crate to push or pull",
  "pull-forbidden": "Pulled a crate",
  "not-finished": "Wrote F too early",
  "after-finish": "Moved after the end",
  "no-movement": "Sent a blocked robot",
  "unknown-robot": "Named an unknown robot",
  "nothing-to-undo": "Nothing to undo",
  syntax: "A mistyped log",
  "bad-board": "A mistyped board",
  "board-size": "Wrong size in the header",
  "other-board": "Played another board",
  "empty-file": "An empty file",
  "not-text": "Not plain text",
  "too-large": "Too large",
  "build-failed": "Did not build",
  timeout: "Out of time",
  "out-of-memory": "Out of memory",
  crashed: "Crashed",
  "no-answer": "Gave no answer",
  "wrong-claim": "Called it unsolvable",
};

/** How a level went, in a few words that are the same for everyone for whom it went that way. */
export function outcomeInWords({ status, error, lost, failedCases }: Mark): string {
  if (failedCases && status === "unfinished") return failedCases.length > 0 ? "Failed a case" : "Passed no valid case";
  if (lost) return "Unfinished, and lost";
  return (status !== "error" && error && BY_CODE[error.code]) || BY_STATUS[status];
}

/** A share of the class, which is 100% only for all of it, and 0% only for none. */
export function shareInWords(count: number, all: number): string {
  const rounded = Math.round((100 * count) / (all || 1));
  return `${Math.min(count < all ? 99 : 100, Math.max(count > 0 ? 1 : 0, rounded))}%`;
}

/** A score as every report writes it. */
export function outOf(score: number | null, maxScore: number): string {
  return score === null ? "no mark yet" : `${score}/${maxScore}`;
}

/** "2 days late", or just "late" if it is not known how late. */
export function lateInWords(days: number | null): string {
  return days === null ? "late" : `${plural(days, "day")} late`;
}

/** "3143 (doejane)", or the id alone if that is the name. */
export function idAndName(id: string, name: string): string {
  return name === id ? id : `${id} (${name})`;
}
