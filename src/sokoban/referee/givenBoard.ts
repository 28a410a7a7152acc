import { lazily } from "../../shared/core/GameError.js";
import type { Source } from "../../shared/core/Source.js";
import { LevelFinder } from "../io/collection/LevelFinder.js";
import { LevelFile } from "../io/LevelFile.js";
import type { SokobanOptions } from "./SokobanOptions.js";

/** The options for a board file that the user names. It is read once, and only if it is needed. */
export function givenBoard(read: () => Source, level: string | undefined): SokobanOptions {
  const file = lazily(() => new LevelFile(read()));
  const collection = level === undefined ? lazily(() => new LevelFinder(file())) : undefined;
  return { board: lazily(() => file().board(level)), collection, level };
}
