import { isUtf8 } from "node:buffer";
import { getEncoding } from "encoding-sniffer/sniffer";
import { GameError } from "../../engine/GameError.js";
import { paddingAt, Source } from "../../engine/Source.js";

/** A file's encoding: that of its byte-order mark, or UTF-8 if it is valid as that, or what its XML declares. */
export function encodingOf(bytes: Uint8Array): string {
  // Editors save a file as UTF-8 and leave its declaration as it was, so valid UTF-8 outranks that.
  return getEncoding(bytes, { transportLayerEncodingLabel: isUtf8(bytes) ? "utf-8" : undefined });
}

/** Turns the bytes of a file into its text. Throws `not-text`. */
export function decode(name: string, bytes: Uint8Array): Source {
  // Without `stream`, some Node releases take a short cut that reads Windows-1252 as Latin-1.
  const encoding = encodingOf(bytes);
  const text = new TextDecoder(encoding).decode(bytes, { stream: encoding === "windows-1252" });
  const source = new Source(name, text.slice(0, paddingAt(text)));
  const nul = source.text.indexOf("\0");
  // These two kinds of document may have no byte that text does not.
  if (nul < 0 && !/^(?:\{\\rtf|%PDF-)/.test(text)) return source;

  // Required here, as loading it would slow every run.
  const [kind] = (require("magic-bytes.js") as typeof import("magic-bytes.js")).filetypename(bytes);
  if (kind && !kind.startsWith("txt"))
    throw new GameError(
      "not-text",
      `${name} is in the format ${kind === "zip" ? "ZIP, as Word documents are" : kind.toUpperCase()}, and not plain text`,
      {
        help: "put the text in Notepad, or in TextEdit after Format > Make Plain Text, and save it as UTF-8; renaming a file does not convert it",
      },
    );
  throw new GameError("not-text", `${name} has a NUL character (U+0000), which plain text does not`, {
    place: source.place(nul),
    help: "the file may be binary data, or UTF-16 with no byte-order mark; if it is text, save it as UTF-8",
  });
}
