import { GameError, orError } from "../../engine/GameError.js";
import { LIMITS } from "../../engine/limits.js";
import { occurrences } from "../../engine/lists.js";
import type { Source } from "../../engine/Source.js";
import { keyOf } from "../../engine/text/names.js";
import { byText } from "../../engine/text/words.js";
import { type Item, isZip } from "../../system/archives/Item.js";
import { listInnerZip } from "../../system/archives/listZip.js";
import { decode, fileTooLarge } from "../../system/files/readFile.js";
import { type Assignment, sha256 } from "../assignment/Assignment.js";
import type { StudentFile, Upload } from "./Student.js";

/** A zip or a folder of a student's that could not be looked into. */
interface UnopenedFile extends StudentFile {
  readonly error: GameError;
}

/** All of a student's files, in order of path. */
export interface OpenedUploads {
  readonly files: readonly StudentFile[];
  readonly unopened: readonly UnopenedFile[];
}

/** Looks into a student's zips. `amend` may add to what each is found to hold, and `isOpened` may leave some shut. */
export async function openUploads(
  uploads: readonly Upload[],
  amend = (items: Item[]) => items,
  isOpened = isZip,
): Promise<OpenedUploads> {
  const files: StudentFile[] = [];
  const unopened: UnopenedFile[] = [];
  const open = async (file: StudentFile): Promise<void> => {
    const { item } = file;
    if (item.error) return void unopened.push({ ...file, error: item.error });
    if (!isOpened(file.name)) return void files.push(file);
    try {
      for (const inner of amend(await listInnerZip(item))) {
        const folders = [...file.folders, file.name, ...inner.path.slice(item.path.length + 1).split("/")];
        const name = folders.pop() as string;
        if (!inner.isFolder) await open({ ...file, item: inner, name, folders, isNumbered: false });
      }
    } catch (error) {
      if (!(error instanceof GameError)) throw error;
      unopened.push({ ...file, error });
    }
  };
  for (const [index, attempt] of attemptsOf(uploads).entries()) {
    const upload = uploads[index] as Upload;
    await open({ ...upload, attempt, isNumbered: upload.attempt === "by-name" });
  }
  const byPath = (a: StudentFile, b: StudentFile) => byText(a.item.path, b.item.path);
  return { files: files.sort(byPath), unopened: unopened.sort(byPath) };
}

// Which of a student's files is the later. Blackboard stamps the time. Canvas numbers every file, and adds `-2` to a name
// that it has seen before.

/**
 * The name that the student gave to an upload, if Canvas has numbered it. A number is not Canvas's if it belongs to a
 * level's name, as in `maze-2.txt`, or to the assignment's title, as in `lab-3.zip`.
 */
export function nameBeforeNumbering(
  { serial, folders, name }: StudentFile,
  { matcher, title }: Assignment,
): string | undefined {
  const written = folders[0] ?? name;
  const [original, number] = unnumbered(written);
  if (!serial || number === 0) return undefined;
  const stem = written.replace(/\.\w+$/, "");
  return matcher.matchStem(stem)?.isExact || keyOf(title).includes(keyOf(stem)) ? undefined : original;
}

/** Makes the test of whether the site says that one of these files was replaced by a later one of the same name. */
export function replacedTest(files: readonly StudentFile[], assignment: Assignment): (file: StudentFile) => boolean {
  const timeOf = ({ serial, attempt }: StudentFile) => serial || attempt;
  // Canvas does not say that one zip replaces another of another name.
  const nameOf = (file: StudentFile) => {
    const parts = [...file.folders.filter((folder) => file.serial || !isZip(folder)), file.name];
    return parts
      .with(0, nameBeforeNumbering(file, assignment) ?? (parts[0] as string))
      .join("/")
      .toLowerCase();
  };
  const latest = new Map<string, number>();
  for (const file of files) latest.set(nameOf(file), Math.max(timeOf(file), latest.get(nameOf(file)) ?? 0));
  return (file) => timeOf(file) < (latest.get(nameOf(file)) ?? 0);
}

/** The attempt that each upload belongs to. `lab-3.zip` may be a first, so a number counts only beside a namesake. */
function attemptsOf(uploads: readonly Upload[]): number[] {
  const counts = occurrences(uploads.flatMap(({ name }) => [...new Set([name, unnumbered(name)[0]])]));
  return uploads.map(({ name, attempt }) => {
    const [base, number] = unnumbered(name);
    if (attempt !== "by-name") return attempt;
    return counts.get(base) === 1 ? 0 : number;
  });
}

/** The highest attempt among some files, or -1 if there are none. */
export function lastAttempt(files: readonly { readonly attempt: number }[]): number {
  return files.reduce((last, { attempt }) => Math.max(last, attempt), -1);
}

/** Splits `work-2.zip` into `work.zip` and 2. */
export function unnumbered(name: string): [string, number] {
  const [, stem, number, extension] = /^(.*)-(\d{1,3})(\.\w+)$/.exec(name) ?? [];
  return number ? [`${stem}${extension}`, Number(number)] : [name, 0];
}

/** A file that has been read. */
interface FileContent {
  /** Null if its bytes could not be had. */
  readonly sha256: string | null;
  /** Its first few bytes, a character for each. */
  readonly start: string;
  readonly source: Source | GameError;
}

/** Reads a file. One that has more than `textLimit` bytes is known by its digest, but is not taken as text. */
export async function readContent(item: Item, textLimit: number = LIMITS.gradedFileBytes): Promise<FileContent> {
  try {
    const bytes = await item.read(LIMITS.fileBytes, item.path);
    const source =
      bytes.length > textLimit ? fileTooLarge(item.path, textLimit) : orError(() => decode(item.path, bytes));
    return { sha256: sha256(bytes), start: String.fromCharCode(...bytes.subarray(0, 4)), source };
  } catch (error) {
    if (error instanceof GameError) return { sha256: null, start: "", source: error };
    throw error;
  }
}

/** A text with its spaces and line ends made plain, which is the same however the file was saved. */
export function plainText(text: string): string {
  return text.replace(/\s+/g, (gap) => (/[\r\n]/.test(gap) ? "\n" : " ")).trim();
}
