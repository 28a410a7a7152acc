import { GameError } from "../../shared/engine/GameError.js";
import type { PlayerCommand } from "../../shared/engine/play/UI.js";
import type { Source } from "../../shared/engine/Source.js";
import type { Span } from "../../shared/engine/text/lines.js";
import { quoted } from "../../shared/engine/text/words.js";
import type { Direction } from "../Board.js";
import { type Move, writeMove } from "../Game.js";

/** One entry of a log. */
export type LogCommand = Exclude<PlayerCommand<Move>, { kind: "hint" | "resume" }>;

const WORDS = { up: "north", down: "south", left: "west", right: "east" } as const;
/** Each way to write a direction. */
export const DIRECTION_OF = new Map(
  Object.entries(WORDS).flatMap(([direction, compass]) =>
    [direction, compass, direction.charAt(0), compass.charAt(0)].map((word) => [word, direction as Direction]),
  ),
);

/** How to write an entry. */
export const MOVE_HELP = 'a move is a robot and up, down, left or right, as in "A right"';

/**
 * Reads one entry, given without white space around it: `undo`, `A right`, `AR` or `move A: east`. Keywords come
 * first; otherwise the robot is the first character.
 */
export function parseEntry(text: string): LogCommand | undefined {
  const kind = text.toLowerCase();
  if (kind === "undo" || kind === "revert" || kind === "quit") return { kind };
  const [, robot, word] = /^(?:move\s*)?([a-z\d])\s*(?::\s*)?([a-z]+)$/i.exec(text) ?? [];
  const direction = DIRECTION_OF.get(word?.toLowerCase() ?? "");
  return robot && direction ? { kind: "move", move: { robot, direction } } : undefined;
}

/** Visits the text of each entry, with its offset, until `visit` returns false. `A up, BL; undo # oops` has three. */
export function splitEntries(text: string, visit: (entry: string, offset: number) => boolean): void {
  for (const { 0: written, index } of text.matchAll(/#.*|[^\s,;#][^\r\n,;#]*/g)) {
    if (!written.startsWith("#") && !visit(written.trimEnd(), index)) return;
  }
}

/** A log of moves, with `undo`, `revert` and `quit`. It streams its entries and keeps no list of them. */
export class MoveLog {
  /** `text` is the source's, with what means nothing blanked. */
  constructor(
    readonly source: Source,
    readonly text: string,
    readonly spans: readonly Span[],
  ) {}

  /** Checks the syntax of the whole log. Gives how many entries come before any `quit`, and where it ends. Throws `syntax`. */
  survey(): { entries: number; end: number } {
    const survey = { entries: 0, end: 0 };
    this.read(({ kind }, offset, length) => {
      survey.entries += Number(kind !== "quit");
      survey.end = offset + length;
    });
    return survey;
  }

  /** Visits each entry, up to and including `quit`. Throws `syntax`. */
  read(visit: (entry: LogCommand, offset: number, length: number) => void): void {
    // A long log repeats a few spellings, which can then share their moves.
    const known = new Map<string, LogCommand>();
    let hasQuit = false;
    for (const { start, end } of this.spans) {
      if (hasQuit) return;
      splitEntries(this.text.slice(start, end), (written, index) => {
        const entry = known.get(written) ?? parseEntry(written);
        if (!entry) {
          throw new GameError("syntax", `expected a move, undo, revert or quit, found ${quoted(written)}`, {
            place: this.source.place(start + index, written.length),
            help: `${MOVE_HELP}; put each on its own line or after a comma, and start a comment with #`,
          });
        }
        if (known.size < 4096) known.set(written, entry);
        visit(entry, start + index, written.length);
        hasQuit = entry.kind === "quit";
        return !hasQuit;
      });
    }
  }
}

/** Writes a log, a move on each line. With no moves it is a comment, as an empty file is no log. */
export function writeMoveLog(moves: readonly Move[]): string {
  return `${moves.map(writeMove).join("\n") || "# no moves"}\n`;
}
