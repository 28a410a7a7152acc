/** Every error and warning code. Codes are stable: one may be added, never renamed. */
export const CODES = [
  // A move breaks a rule.
  "player-blocked",
  "crate-blocked",
  "no-crate",
  "pull-forbidden",
  "not-finished",
  "after-finish",
  "no-movement",
  "unknown-robot",
  "nothing-to-undo",
  // The file is not a game.
  "syntax",
  "bad-board",
  "board-size",
  "other-board",
  "unsupported",
  "empty-file",
  "not-text",
  "too-large",
  // No judgement was possible.
  "no-board",
  "no-moves",
  "no-level",
  "unreadable",
  "bad-config",
  "internal",
  // A student's program gave no log.
  "build-failed",
  "timeout",
  "out-of-memory",
  "crashed",
  "no-answer",
  "wrong-claim",
  // Warnings.
  "move-count",
  "stated-counts",
  "solved-earlier",
  "maybe-moves",
  "ambiguous-level",
  "unbalanced",
  "duplicate-wall",
  "missing-end",
] as const;

/** The stable name of an error or a warning. */
export type Code = (typeof CODES)[number];
