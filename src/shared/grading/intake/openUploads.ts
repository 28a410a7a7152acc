import { GameError } from "../../engine/GameError.js";
import { byText } from "../../engine/text/words.js";
import { type Item, isZip } from "../../system/archives/Item.js";
import { listInnerZip } from "../../system/archives/listZip.js";
import { attemptsOf } from "./attempts.js";
import type { StudentFile, Upload } from "./Student.js";

/** A zip or a folder of a student's that could not be looked into. */
export interface UnopenedFile extends StudentFile {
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
