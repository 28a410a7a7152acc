import type { Parser } from "../io/Parser.js";
import type { Move } from "../moves/Move.js";
import type { SokobanOptions } from "./chooseBoard.js";
import { type Judged, judgeFile } from "./judgeFile.js";

/** A judged log, with its legal moves as they were made. */
export interface Played extends Judged {
  readonly moves: readonly Move[];
  /** The offset of its first pull. */
  readonly pullAt?: number;
}

/** Judges every log in a file, and keeps its moves. */
export function playAll(parser: Parser, name: string, options: SokobanOptions): Played[] {
  const seen: { moves: Move[]; pullAt?: number }[] = [];
  const judged = judgeFile(parser, name, {
    ...options,
    watch(index) {
      const log: (typeof seen)[number] = { moves: [] };
      seen[index] = log;
      return ({ move, offset }) => {
        if (move) log.moves.push(move);
        if (move?.kind === "pull") log.pullAt ??= offset;
      };
    },
  });
  return judged.map((log, index) => ({ ...log, moves: [], ...seen[index] }));
}
