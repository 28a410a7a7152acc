import { GameError } from "../core/GameError.js";
import { paddingAt, Source } from "../core/Source.js";

/** What people hand in by mistake, known by its first bytes. */
const SIGNATURES: readonly [start: RegExp, kind: string][] = [
  [/^\{\\rtf/, "an RTF document"],
  [/^%PDF-/, "a PDF document"],
  [/^PK\W{2}.*(\[Content_Types\]\.xml|word\/|docProps\/|_rels\/)/s, "a Word or other Office document"],
  [/^\xd0\xcf/, "a Word or other Office document"],
  [/^PK[^ -~\t\r\n]{2}/, "a zip archive"],
  [/^\x89PNG/, "a PNG image"],
  [/^\xff\xd8\xff/, "a JPEG image"],
  [/^GIF8[79]a/, "a GIF image"],
  [/^(RIFF.{4}WEBP|BM.{4}\0{4}|II\*\0|MM\0\*|.{4}ftyp(hei|avif|mif1))/s, "an image"],
  [/^([ -~\r\n]\0){4}|^(\0[ -~\r\n]){4}/, "UTF-16 with no byte-order mark"],
];

/** The encoding that a file's byte-order mark announces. */
export function markedEncoding(bytes: Uint8Array): "utf-8" | "utf-16le" | "utf-16be" | undefined {
  if (bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf) return "utf-8";
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  return bytes[0] === 0xfe && bytes[1] === 0xff ? "utf-16be" : undefined;
}

/** Turns the bytes of a file into its text. Throws `not-text`. */
export function decode(name: string, bytes: Uint8Array): Source {
  const head = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString("latin1", 0, 1024);
  const kind = SIGNATURES.find(([start]) => start.test(head))?.[1];
  if (kind) throw notText(name, kind);
  const text = characters(bytes, head);
  const source = new Source(name, text.slice(0, paddingAt(text)));
  const nul = source.text.indexOf("\0");
  if (nul < 0) return source;
  throw new GameError("not-text", `${name} has a NUL character (U+0000), which plain text does not`, {
    place: source.place(nul),
    help: "the file may be binary data, or mix two encodings; if it is text, remove this character and save it as UTF-8",
  });
}

function characters(bytes: Uint8Array, head: string): string {
  const encoding = markedEncoding(bytes);
  if (encoding) return new TextDecoder(encoding).decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    // Without `stream`, some Node releases take a short cut that reads Windows-1252 as Latin-1.
    return decoderFor(head).decode(bytes, { stream: true });
  }
}

/**
 * The decoder for what is not UTF-8: the one that XML declares, or else Windows-1252. Valid UTF-8 never gets here, as
 * editors save a file so and leave its declaration as it was.
 */
function decoderFor(head: string): TextDecoder {
  const [, declared = ""] = /^\s*<\?xml[^>]*\sencoding\s*=\s*["'](?!utf)([\w.:-]+)/i.exec(head) ?? [];
  try {
    return new TextDecoder(declared);
  } catch {
    return new TextDecoder("windows-1252");
  }
}

function notText(name: string, kind: string): GameError {
  return new GameError("not-text", `${name} is ${kind}, not plain text`, {
    help: "put the text in Notepad, or in TextEdit after Format > Make Plain Text, and save it as UTF-8; renaming a file does not convert it",
  });
}
