import { GameError } from "../../../shared/core/GameError.js";
import type { Source } from "../../../shared/core/Source.js";
import type { Title } from "../Outline.js";

/** `2 8 3`, `2,8,3`, `2 8x3` */
const THREE_NUMBERS = /^(\d+)[\s,.;:]+(\d+)[\s,.;:x×]+(\d+)(?!\d)/;

/** The error for a course `move` with no header before it. The line `above` may be a broken one. */
export function noHeader(source: Source, move: Title, above: Title | undefined): GameError {
  const { text, offset } = above && /^\d[\d\s,.;:x×]*$/.test(above.text) ? above : move;
  const [, count, width, height] = THREE_NUMBERS.exec(text) ?? [];
  const form = "a log starts with its number of moves, a space, the board's width, a comma and its height";
  return new GameError("syntax", 'expected a header such as "4 8,8" before the first move', {
    place: source.place(offset, text.length),
    help: count ? `write ${count} ${width},${height}: ${form}` : form,
  });
}
