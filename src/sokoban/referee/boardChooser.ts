import { GameError, lazily, orError } from "../../shared/core/GameError.js";
import type { Source } from "../../shared/core/Source.js";
import type { LevelFinder } from "../io/collection/LevelFinder.js";
import { Pairing } from "../io/collection/Pairing.js";
import { type Level, openLevel } from "../io/Level.js";
import type { FoundBoard, FoundLog, Outline } from "../io/Outline.js";
import { otherBoard, unpaired } from "./fileErrors.js";
import type { SokobanOptions } from "./SokobanOptions.js";

/** Why a log cannot be played. */
export interface Fault {
  readonly verdict: "malformed" | "error";
  readonly error: GameError;
}

/** The level that a log is played on, or why it cannot be. With neither, nothing says where its board is. */
interface Choice {
  readonly level?: Level | undefined;
  readonly fault?: Fault;
}

/** Chooses the board for each log of a file, in order. Each board is read once, and only if it is needed. */
export interface BoardChooser {
  /** How the logs are paired with the levels of a collection, if they are. */
  readonly pairing: Pairing | undefined;
  choose(entry: FoundLog): Choice;
}

/** Makes the chooser for one file. */
export function boardChooser(source: Source, outline: Outline, options: SokobanOptions): BoardChooser {
  const given = options.board && lazily(options.board);
  const fallback = options.fallback && lazily(options.fallback);
  // A collection that cannot be read is reported as the board that cannot be.
  const collection = options.collection && orError(options.collection);
  const finder = collection instanceof GameError || (collection?.file.count ?? 0) < 2 ? undefined : collection;
  const pairing = finder && new Pairing(source, outline, finder);
  // Logs of one board stand together, so only the latest board need be kept.
  let latest: { entry: FoundBoard; level: Level | GameError } | undefined;
  const open = (entry: FoundBoard) => {
    const pickedBy = options.board ? undefined : options.level;
    if (latest?.entry !== entry) latest = { entry, level: orError(() => openLevel(source, outline, entry, pickedBy)) };
    return latest.level;
  };

  return {
    pairing,
    choose(entry) {
      const own = entry.board && open(entry.board);
      if (own instanceof GameError) return { fault: { verdict: "malformed", error: own } };
      const paired = finder && (own ? finder.withBoard(own) : (pairing?.levelOf(entry) ?? unpaired(finder.file)));
      const level = finder ? paired : orError(() => given?.() ?? own ?? fallback?.());
      if (level instanceof GameError) return { fault: { verdict: "error", error: level } };
      if (!own || own === level || level?.board.equals(own.board)) return { level };
      const error = otherBoard(entry.board as FoundBoard, level ?? (finder as LevelFinder).file);
      return { level: own, fault: { verdict: "malformed", error } };
    },
  };
}
