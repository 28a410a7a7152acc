import type { Place } from "../../shared/engine/Diagnostic.js";
import type { Board } from "../Board.js";
import type { Legend } from "./Legend.js";

/** How a board is written. */
export type Notation = "course" | "xsb";

/** A board in a file, found but not yet read, so that a broken one fails only its own logs. */
export interface FoundBoard {
  /** Its position in the file, from 1. */
  readonly number: number;
  readonly title: string | null;
  readonly notation: Notation;
  /** The glyphs, if they are declared ones. The notation is then `xsb`, whose rules such boards share. */
  readonly legend?: Legend | undefined;
  /** Where it starts in the text. */
  readonly offset: number;
  place(): Place;
  /** Its rows as they are written, each with a line break. */
  rows(): string;
  /** Throws a GameError. */
  read(): Board;
}
