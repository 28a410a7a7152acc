import type { Diagnostic } from "../../shared/core/Diagnostic.js";
import { GameError } from "../../shared/core/GameError.js";
import type { Result, Verdict } from "../../shared/core/Result.js";
import type { Source } from "../../shared/core/Source.js";
import { Board } from "../Board.js";
import type { Counts } from "../Game.js";
import { writeCourseLog } from "../io/course/CourseLog.js";
import { openLevel, writeBoard } from "../io/Level.js";
import { writeLurdLog } from "../io/lurd/LurdLog.js";
import type { FoundBoard } from "../io/Outline.js";
import { readOutline } from "../io/readOutline.js";
import { fitsXsb } from "../io/xsb/xsbBoard.js";
import type { Move } from "../moves/Move.js";

import { judgeFile, selectLogs } from "./judgeFile.js";
import type { SokobanOptions } from "./playLog.js";

/** A log that is not converted because of its verdict. */
export class Refusal extends GameError {
  constructor(
    diagnostic: Diagnostic,
    readonly verdict: Verdict,
  ) {
    super(diagnostic.code, diagnostic.message, diagnostic);
  }
}

/** A level and the logs to write with it. */
interface Item {
  readonly title: string | null;
  readonly board: Board;
  readonly logs: readonly Played[];
}

interface Played {
  readonly result: Result<Counts>;
  readonly start: Board | undefined;
  readonly moves: readonly Move[];
  /** The offset of its first pull. */
  readonly pullAt: number | undefined;
}

/**
 * Rewrites a file's boards and logs in the other notation, with the same verdicts, steps and pushes. Throws a
 * GameError.
 */
export function convert(source: Source, options: SokobanOptions, to: "course" | "sok"): string {
  const outline = readOutline(source);
  const { boards } = outline;
  const { picked, entries } = selectLogs(source, outline, options, to === "course" || options.level !== undefined);

  const logsOf = new Map<FoundBoard | undefined, Played[]>((picked ? [picked] : boards).map((board) => [board, []]));
  if (entries.length > 0 || boards.length === 0) {
    playAll(source, options).forEach((log, index) => {
      const board = entries[index]?.board;
      if (!logsOf.has(board)) logsOf.set(board, []);
      logsOf.get(board)?.push(log);
    });
  }

  const items = [...logsOf].map(([entry, all]): Item => {
    const logs = to === "sok" ? all : [all.find(({ result }) => result.verdict === "solved") ?? all[0] ?? []].flat();
    for (const { result } of logs) if (result.error) throw new Refusal(result.error, result.verdict);
    const board = logs[0]?.start ?? openLevel(source, outline, entry as FoundBoard).board;
    return { title: entry?.title ?? logs[0]?.result.level?.title ?? null, board, logs };
  });
  return `${items.map((item) => (to === "sok" ? writeSok(source, item) : writeCourse(item))).join("\n\n")}\n`;
}

function playAll(source: Source, options: SokobanOptions): Played[] {
  const seen: { start: Board | undefined; moves: Move[]; pullAt: number | undefined }[] = [];
  const results = judgeFile(source, {
    ...options,
    watch(index) {
      const log: (typeof seen)[number] = { start: undefined, moves: [], pullAt: undefined };
      seen[index] = log;
      return ({ game, move, offset }) => {
        if (move) log.moves.push(move);
        else log.start = game.board.clone();
        if (move?.kind === "pull") log.pullAt ??= offset;
      };
    },
  });
  return results.map((result, index) => ({ result, start: undefined, moves: [], pullAt: undefined, ...seen[index] }));
}

function writeCourse({ board, logs }: Item): string {
  const written = logs.map(({ moves, result }) => writeCourseLog(board, moves, result.verdict === "solved"));
  return [writeBoard(board, "course"), ...written].join("\n\n");
}

function writeSok(source: Source, { title, board, logs }: Item): string {
  const parts = title ? [`; ${title.replace(/\s+/g, " ")}`] : [];
  parts.push(writeBoard(fitsXsb(board) ? board : walled(board), "xsb"));
  for (const { result, moves, pullAt } of logs) {
    const { steps, pushes } = result.counts;
    const isSolved = result.verdict === "solved";
    if (pullAt !== undefined) {
      throw new GameError("unsupported", "a pull has no LURD form", {
        place: source.place(pullAt),
        help: "keep this log in the course's notation, or solve the level by pushing",
      });
    }
    if (steps === 0 || (isSolved && board.find(({ kind }) => kind === "crate").length === 0)) {
      const kind = steps === 0 ? "a log with no steps" : "a board with no crates is solved only by F, which";
      throw new GameError("unsupported", `${kind} has no LURD form`, {
        help: "convert the board alone, from a file with no moves",
      });
    }
    parts.push(`${isSolved ? "Solution" : "Savegame"} ${steps}/${pushes}\n${writeLurdLog(moves)}`);
  }
  return parts.join("\n\n");
}

/** The board with a wall around it. XSB needs one, and it plays the same, as the edge already blocks like a wall. */
function walled(board: Board): Board {
  return Board.of(board.width + 2, board.height + 2, (row, column) => board.pieceAt(row - 1, column - 1));
}
