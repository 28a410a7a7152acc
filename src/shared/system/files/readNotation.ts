import * as v from "valibot";
import type { DeclaredNotation } from "../../engine/DeclaredNotation.js";
import type { Referee } from "../../engine/Referee.js";
import { type Config, mapping, readConfig, TEXT } from "./readConfig.js";

/** A floor may be a space, so this is not `TEXT`. */
const SYMBOL = v.pipe(v.string("must be text"), v.nonEmpty("is empty"));

/** The keys of a declared notation. */
export const NOTATION = mapping({
  board: v.optional(
    mapping({
      wall: SYMBOL,
      floor: SYMBOL,
      player: SYMBOL,
      crate: SYMBOL,
      storage: SYMBOL,
      storedCrate: v.optional(SYMBOL),
      storedPlayer: v.optional(SYMBOL),
    }),
  ),
  moves: v.optional(mapping({ up: TEXT, down: TEXT, left: TEXT, right: TEXT })),
});

/** Throws `bad-config` for a notation, which stands at `path` in its file, that could not be read in one way. */
export function checkNotation(
  referee: Referee,
  notation: DeclaredNotation,
  { fault }: Config<unknown>,
  path: readonly string[],
): void {
  const message = referee.notationFault(notation);
  if (message) throw fault(path, message, "give each square and each step a different character");
}

/** Reads a file that declares a notation. Throws a GameError. */
export function readNotation(referee: Referee, path: string): DeclaredNotation {
  const config = readConfig(path, NOTATION);
  checkNotation(referee, config.value, config, []);
  return config.value;
}
