import type { DeclaredNotation } from "../../shared/core/DeclaredNotation.js";
import type { Levels } from "../../shared/core/Referee.js";
import type { Source } from "../../shared/core/Source.js";
import { type Level, openLevel, pickBoard } from "./Level.js";
import type { FoundBoard, Outline } from "./Outline.js";
import { readOutline } from "./readOutline.js";

/** A file of any number of levels, outlined once. */
export class LevelFile implements Levels<Level> {
  readonly outline: Outline;
  readonly count: number;

  /** Throws a GameError. */
  constructor(
    readonly source: Source,
    readonly notation?: DeclaredNotation,
  ) {
    this.outline = readOutline(source, notation);
    this.count = this.outline.boards.length;
  }

  board(level?: number | string): Level {
    return openLevel(this.source, this.outline, this.#pick(level), typeof level === "string" ? level : undefined);
  }

  text(level?: number | string): string {
    const entry = this.#pick(level);
    return this.count === 1 && this.outline.logs.length === 0 ? this.source.text : entry.rows();
  }

  #pick(level: number | string | undefined): FoundBoard {
    const atPosition = typeof level === "number" ? this.outline.boards[level - 1] : undefined;
    return atPosition ?? pickBoard(this.source, this.outline, level?.toString(), this.notation);
  }
}
