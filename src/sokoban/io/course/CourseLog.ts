import type { Diagnostic } from "../../../shared/engine/Diagnostic.js";
import type { LogLine } from "../../../shared/engine/reading/Grammar.js";
import type { Source } from "../../../shared/engine/Source.js";
import { plural } from "../../../shared/engine/text/words.js";
import type { Board } from "../../Board.js";
import type { Move } from "../../moves/Move.js";
import { type Log, type Survey, TAKES_BACK, takenBack, type Visitor } from "../Log.js";
import { notAMove, readCourseMoves, writeCourseMoves } from "./courseMoves.js";

/** The line `4 8,8`: how many moves follow, and the board's width and height. */
export const HEADER = /^(\d+)[ \t]+(\d+)[ \t]*,[ \t]*(\d+)/;
/** A line such as `undo`. */
export const TAKING_BACK = new RegExp(`^(?:${TAKES_BACK})(?: x?\\d+)?\\.?$`, "i");

/** The course's log: a header, then moves such as `W(N;1)`. */
export class CourseLog implements Log {
  readonly notation = "course";
  readonly start: number;
  readonly end: number;
  readonly #source: Source;
  readonly #text: string;
  readonly #lines: readonly LogLine[];
  #survey: Survey | undefined;

  /** `text` is the source's, with what means nothing blanked. A header is a line whose span is empty. */
  constructor(source: Source, text: string, lines: readonly LogLine[]) {
    this.start = lines[0]?.offset ?? 0;
    this.end = lines.at(-1)?.end ?? 0;
    this.#source = source;
    this.#text = text;
    this.#lines = lines;
  }

  survey(): Survey {
    this.#survey ??= this.#measure();
    return this.#survey;
  }

  #measure(): Survey {
    let [entries, steps] = [0, 0];
    this.read((move) => {
      entries++;
      steps += move.steps;
    });
    const [first] = this.#lines;
    const [header, ...numbers] = (first && first.start === first.end && HEADER.exec(first.text)) || [];
    if (!header) return { entries, steps, warnings: [] };
    const [count = 0, width = 0, height = 0] = numbers.map(Number);
    const place = this.#source.place(this.start, header.length);
    const miscount: Diagnostic = {
      code: "move-count",
      message: `the header says ${plural(count, "move")}, but the log has ${entries}`,
      help: `write the header as ${entries} ${width},${height}; an F counts as a move here`,
      place,
    };
    return { entries, steps, warnings: count === entries ? [] : [miscount], size: { width, height, place } };
  }

  read(visit: Visitor): void {
    const [source, text] = [this.#source, this.#text];
    for (const line of this.#lines) {
      const stop = readCourseMoves(text, line, visit);
      if (!stop) continue;
      const rest = text.slice(stop.start, line.end);
      throw TAKING_BACK.test(rest) ? takenBack(source.place(stop.start, rest.length)) : notAMove(source, text, stop);
    }
  }

  lengthAt(offset: number): number {
    return /f/i.test(this.#text.charAt(offset)) ? 1 : this.#text.indexOf(")", offset) + 1 - offset;
  }
}

/** Writes a log for a board: its header, its moves as they were made, and F if they solve it. */
export function writeCourseLog(board: Board, moves: Iterable<Move>, isSolved: boolean): string {
  const lines = writeCourseMoves(moves);
  if (isSolved) lines.push("F");
  return [`${lines.length} ${board.width},${board.height}`].concat(lines).join("\n");
}
