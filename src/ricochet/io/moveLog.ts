import { GameError } from "../../shared/core/GameError.js";
import type { Source } from "../../shared/core/Source.js";
import type { PlayerCommand } from "../../shared/play/UI.js";
import { tidied } from "../../shared/text/lines.js";
import { quoted } from "../../shared/text/words.js";
import { type Move, writeMove } from "../Game.js";
import type { Direction } from "../util/Direction.js";

/** One entry of a log. */
type LogCommand = Exclude<PlayerCommand<Move>, { kind: "hint" }>;

const WORDS = { up: "north", down: "south", left: "west", right: "east" } as const;
const DIRECTION_OF = new Map(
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

/** Visits each entry of a log, up to and including `quit`. Throws `syntax` or `empty-file`. */
export function readMoveLog(source: Source, visit: (entry: LogCommand, offset: number, length: number) => void): void {
  source.requireContent();
  // A long log repeats a few spellings, which can then share their moves.
  const known = new Map<string, LogCommand>();
  splitEntries(tidied(source.text), (written, offset) => {
    const entry = known.get(written) ?? parseEntry(written);
    if (!entry) {
      throw new GameError("syntax", `expected a move, undo, revert or quit, found ${quoted(written)}`, {
        place: source.place(offset, written.length),
        help: `${MOVE_HELP}; put each on its own line or after a comma, and start a comment with #`,
      });
    }
    if (known.size < 4096) known.set(written, entry);
    visit(entry, offset, written.length);
    return entry.kind !== "quit";
  });
}

/** Writes a log, a move on each line. With no moves it is a comment, as an empty file is no log. */
export function writeMoveLog(moves: readonly Move[]): string {
  return `${moves.map(writeMove).join("\n") || "# no moves"}\n`;
}
