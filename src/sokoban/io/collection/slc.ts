import { SaxesParser } from "saxes";
import { GameError } from "../../../shared/engine/GameError.js";
import { LIMITS, tooMany } from "../../../shared/engine/limits.js";
import type { Source } from "../../../shared/engine/Source.js";
import { notASquare } from "../../Board.js";
import type { FoundBoard } from "../Legend.js";
import { readXsbRows, XSB } from "../xsb/xsbBoard.js";

/** The text of an `<L>`, and its offset. */
interface Row {
  readonly glyphs: string;
  readonly offset: number;
}

/** Whether the text is an SLC collection. */
export function isSlc(text: string): boolean {
  return /^\s*<(\?xml|!DOCTYPE|!--|SokobanLevels)/.test(text) && text.includes("<SokobanLevels");
}

/** The key of the SOK note for each element or attribute that says something of a collection or a level. */
const NOTE_KEYS = new Map([
  ["Title", "Collection"],
  ...["Author", "Copyright", "Description", "Email", "Url"].map((key) => [key, key] as const),
]);

/** The boards and the notes of an SLC collection, which holds no logs. Its DOCTYPE is never fetched or expanded. Throws `syntax`. */
export function readSlc(source: Source, text: string): { boards: FoundBoard[]; notes: string[] } {
  const start = text.indexOf("<");
  const parser = new SaxesParser();
  const offset = () => start + parser.position;
  const boards: FoundBoard[] = [];
  let rows: Row[] = [];
  let row: Row | undefined;
  const collectionNotes: string[] = [];
  let notes = collectionNotes;
  let content = "";
  const addNote = (name: string, value: string) => {
    const key = name === "Title" && notes !== collectionNotes ? name : NOTE_KEYS.get(name);
    if (key && value.trim()) notes.push(`${key}: ${value.trim()}`);
  };

  parser.on("opentag", ({ name, attributes }) => {
    content = "";
    if (name === "L") row = { glyphs: "", offset: offset() };
    if (name === "Level") {
      [rows, notes] = [[], []];
      boards.push({ ...level(source, offset() - 1, boards.length + 1, attributes.Id ?? null, rows), notes });
      if (boards.length > LIMITS.entries) throw tooMany("levels", LIMITS.entries);
    }
    for (const [key, value] of Object.entries(attributes)) addNote(key, value);
  });
  for (const event of ["text", "cdata"] as const) parser.on(event, (piece) => (content += piece));
  parser.on("closetag", ({ name }) => {
    if (name === "L" && row) rows.push({ ...row, glyphs: content.replaceAll("\u00a0", " ") });
    if (name === "Level") notes = collectionNotes;
    addNote(name, content);
  });
  parser.on("error", ({ message }) => {
    throw new GameError("syntax", `this SLC file is not well-formed XML: ${message.replace(/^[\d:]+ |\.$/g, "")}`, {
      place: source.place(Math.min(offset(), text.length) - 1),
      help: "correct the XML here, or download the collection again",
    });
  });
  parser.write(text.slice(start)).close();
  return { boards, notes: collectionNotes };
}

function level(source: Source, offset: number, number: number, title: string | null, rows: readonly Row[]): FoundBoard {
  const place = () => source.place(offset);
  const read = () => {
    const glyphs = rows.map((row) => row.glyphs);
    const placeOf = (row: number, column: number) => source.place((rows[row] as Row).offset + column);
    const barred = glyphs.findIndex((row) => row.includes("|"));
    const bar = glyphs[barred]?.indexOf("|");
    if (bar !== undefined) throw notASquare('"|"', { place: placeOf(barred, bar), help: XSB.help });
    if (glyphs.some((row) => /[^\s_-]/.test(row))) return readXsbRows(glyphs, placeOf);
    throw new GameError("bad-board", "this level has no rows", { place: place(), help: "give it an <L> for each row" });
  };
  return {
    number,
    title,
    notation: "xsb",
    offset,
    place,
    read,
    rows: () => rows.map(({ glyphs }) => `${glyphs}\n`).join(""),
  };
}
