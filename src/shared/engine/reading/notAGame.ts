// The errors for a text in which no game was found. They say what was found instead.
import { GameError } from "../GameError.js";
import type { Result, Tally } from "../Result.js";
import type { Source } from "../Source.js";
import { indented, linesOf } from "../text/lines.js";
import { quoted } from "../text/words.js";
import type { Grammar } from "./Grammar.js";

/** The error for a text with no moves. `form` says how a log is written. */
export function noMovesFound({ source, text }: Grammar, form: string): GameError {
  const [first] = linesOf(text);
  const written = first?.text.trimStart() ?? "";
  return new GameError("syntax", `expected moves, but found ${first ? `only text: ${quoted(written)}` : "none"}`, {
    place: source.place(first ? indented(first) : 0, written.length),
    help: `a log is ${form}`,
  });
}

/** A result, with an error that says so if its text could not be read because it is JSON. */
export function asJson<Counts extends Tally>(source: Source, result: Result<Counts>, form: string): Result<Counts> {
  const { code, place } = result.error ?? {};
  const isOwn = (code === "syntax" || code === "no-board") && (place?.file ?? source.name) === source.name;
  const [opening, space = ""] = (isOwn && /^(\s*)(?:\[\s*)?\{\s*"/.exec(source.text)) || [];
  if (!opening) return result;
  const error = {
    code: "syntax",
    message: "this is JSON, and a game is read from plain text",
    place: source.place(space.length),
    help: `save the moves alone, and the board as a file of its own; a log is ${form}`,
  } as const;
  return { ...result, verdict: "malformed", error };
}
