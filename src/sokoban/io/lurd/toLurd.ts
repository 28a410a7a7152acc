import { GameError } from "../../../shared/engine/GameError.js";
import { sumOf } from "../../../shared/engine/lists.js";
import { noteHelp } from "../../../shared/engine/reading/findLogs.js";
import type { Source } from "../../../shared/engine/Source.js";
import { linesOf, type Span } from "../../../shared/engine/text/lines.js";
import { found, quoted } from "../../../shared/engine/text/words.js";
import { takenBack } from "../Log.js";
import { LETTER, type Spelling, TAKE_BACK } from "./Spelling.js";

/** A log as bare LURD with run lengths, and the offset in the source of each of its characters. */
interface Lurd {
  readonly text: string;
  readonly origins: Int32Array;
}

const DECODER = new TextDecoder();
const NOTE_HELP = noteHelp(";");

/** The mark that closes each one that opens. */
const CLOSERS: Readonly<Record<string, string>> = { "[": "]", '"': '"', "'": "'", "`": "`", "‘": "’", "“": "”" };
const WORD = new RegExp(`^[${LETTER}]+`, "i");

/** Rewrites the steps in some spans of a text, however they are spelled and listed. Throws a GameError. */
export function toLurd(source: Source, text: string, spans: readonly Span[], spelling: Spelling): Lurd {
  const room = sumOf(spans, ({ start, end }) => Math.max(0, end - start));
  const codes = new Uint8Array(room);
  const origins = new Int32Array(room);
  let length = 0;
  const open: number[] = [];
  const unpaired = (offset: number, problem: string) =>
    new GameError("syntax", `this ${found(text, offset)} ${problem}`, {
      place: source.place(offset),
      help: `remove it, or add its partner; ${NOTE_HELP}`,
    });

  for (const span of spans) {
    for (const { start, text: whole } of linesOf(text, span)) {
      const line = whole.slice(0, span.end - start).trimEnd();
      const { fault } = spelling.scan(line, (symbol, index) => {
        if (open.length > 0 && symbol === CLOSERS[text.charAt(open.at(-1) as number)]) open.pop();
        else if (symbol in CLOSERS) open.push(start + index);
        else if ("]’”".includes(symbol)) throw unpaired(start + index, "closes nothing");
        else if (symbol === TAKE_BACK) {
          // Before the first step there is nothing to take back, and programs often print `reset` there.
          if (length > 0) throw takenBack(source.place(start + index, spelling.lengthAt(line, index)));
        } else {
          codes[length] = symbol.charCodeAt(0);
          origins[length++] = start + index;
        }
      });
      if (fault !== undefined) throw notAStep(source, line, start, fault, spelling);
    }
  }
  const unclosed = open.pop();
  if (unclosed !== undefined) throw unpaired(unclosed, "is never closed");
  return { text: DECODER.decode(codes.subarray(0, length)), origins };
}

/** The error for the character at `fault` in a line, or for its whole word where that is not mostly steps. */
function notAStep(source: Source, line: string, start: number, fault: number, spelling: Spelling): GameError {
  if (spelling.hasCounts && /\d/.test(line.charAt(fault))) {
    return new GameError("syntax", "it is not clear which step this count repeats", {
      place: source.place(start + fault),
      help: "put a comma between the steps, as in right 3, up",
    });
  }
  let from = fault;
  while (spelling.isLetter(line.charAt(from - 1))) from--;
  const [word = ""] = WORD.exec(line.slice(from, from + 40)) ?? [];
  const isWord =
    from + word.length > fault && 2 * [...word].filter((c) => spelling.isLetter(c)).length < word.length - 1;
  const [what, kind] = isWord ? [quoted(word), "word"] : [found(line, fault), "character"];
  return new GameError("syntax", `expected a step (${spelling.names}), found ${what}`, {
    place: isWord ? source.place(start + from, word.length) : source.place(start + fault),
    help: `correct this ${kind}; ${NOTE_HELP}`,
  });
}
