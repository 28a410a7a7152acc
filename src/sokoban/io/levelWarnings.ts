import type { Diagnostic } from "../../shared/core/Diagnostic.js";
import { GameError, orError } from "../../shared/core/GameError.js";
import { plural, quoted } from "../../shared/text/words.js";
import type { Board } from "../Board.js";
import { CRATE, STORED_CRATE } from "../pieces/CratePiece.js";
import { STORED_PLAYER } from "../pieces/PlayerPiece.js";
import { STORAGE } from "../pieces/StoragePiece.js";
import type { FoundBoard, Outline } from "./Outline.js";

/** What is suspect about a board that could be read. */
export function levelWarnings(outline: Outline, entry: FoundBoard, board: Board): Diagnostic[] {
  const warnings = entry.notation === "xsb" ? unbalanced(board, entry) : [];
  return board.looseCrates === 0 ? [...warnings, ...finalPosition(outline, entry, board)] : warnings;
}

/** The warning for a level that was found by its title, where titles may stand on either side of their boards. */
export function unclearTitle({ title, number, place }: FoundBoard): Diagnostic {
  return {
    code: "ambiguous-level",
    message: `it is not clear whether titles stand above or below their boards: ${quoted(title ?? "")} was taken to be level ${number}`,
    help: "pick the level by its position, or give every board a title on the same side",
    place: place(),
  };
}

function unbalanced(board: Board, entry: FoundBoard): Diagnostic[] {
  const spare = board.count(STORAGE, STORED_PLAYER) - board.looseCrates;
  if (spare === 0) return [];
  const crates = board.count(CRATE, STORED_CRATE);
  const message = `the board has ${plural(crates, "crate")} but ${plural(crates + spare, "storage square")}`;
  const help = "most Sokoban programs need as many of one as of the other: look for a mistyped square";
  return [{ code: "unbalanced", message, help, place: entry.place() }];
}

/** The warning for a solved board that follows the same level unsolved, as where a solver prints how it ended. */
function finalPosition({ boards }: Outline, entry: FoundBoard, board: Board): Diagnostic[] {
  const before = boards[entry.number - 2];
  const start = before && orError(before.read);
  if (!start || start instanceof GameError || start.looseCrates === 0) return [];
  const emptied = (board: Board) => String(board).replace(/[@$]/g, " ").replace(/[+*]/g, ".");
  if (emptied(start) !== emptied(board)) return [];
  const message = `this board is already solved, and may be how level ${before.number} ends rather than a level`;
  const help = "moves are played on the board above them: keep the starting board only";
  return [{ code: "ambiguous-level", message, help, place: entry.place() }];
}
