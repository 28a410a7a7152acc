/** A log that has been judged, and can be played again without reading its file anew. */
export interface PlayedLog<G = unknown, M = unknown> {
  /** Of the whole file. */
  readonly text: string;
  /** Where the log ends in it, if that may be after its last move, as with `quit`. */
  readonly end?: number;
  /**
   * Calls `onPlayed` for the start, where `length` is 0, and after each legal entry, with the live game and the move if
   * it was one, and whether the rules skipped any of it. Then calls `onUnplayed` for the illegal entry, if there is
   * one, and for each after it.
   */
  replay(
    onPlayed: (offset: number, length: number, game: G, move: M | undefined, isBlocked?: boolean) => void,
    onUnplayed: (offset: number, length: number) => void,
  ): void;
}
