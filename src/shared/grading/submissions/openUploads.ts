import { GameError } from "../../core/GameError.js";
import { LIMITS } from "../../core/limits.js";
import { byText } from "../../text/words.js";
import { attemptOf } from "./attempts.js";
import { fileNameOf, isZip } from "./Item.js";
import { inMemory, listZip } from "./listZip.js";
import type { Upload } from "./Student.js";

/** A file of a student's, perhaps from inside their zip. */
export interface StudentFile extends Upload {
  readonly attempt: number;
  /** Whether a `-2` after a level's name makes it a later attempt. */
  readonly isNumbered: boolean;
}

/** A zip or a folder of a student's that could not be looked into. */
export interface UnopenedFile extends StudentFile {
  readonly error: GameError;
}

/** Looks into a student's zips, and gives all their files in order of path. */
export async function openUploads(
  uploads: readonly Upload[],
): Promise<{ files: StudentFile[]; sealed: UnopenedFile[] }> {
  const files: StudentFile[] = [];
  const sealed: UnopenedFile[] = [];
  const open = async (file: StudentFile): Promise<void> => {
    const { entry } = file;
    if (entry.error) return void sealed.push({ ...file, error: entry.error });
    if (!isZip(file.name)) return void files.push(file);
    try {
      const archive = inMemory(await entry.read(LIMITS.fileBytes, entry.path));
      for (const inner of await listZip(archive, entry.path, `${entry.path}/`, entry.depth)) {
        if (!inner.isFolder) await open({ ...file, entry: inner, name: fileNameOf(inner.path), isNumbered: false });
      }
    } catch (error) {
      if (!(error instanceof GameError)) throw error;
      sealed.push({ ...file, error });
    }
  };
  for (const upload of uploads) {
    await open({
      ...upload,
      attempt: attemptOf(upload, uploads),
      isNumbered: upload.attempt === "by-name",
    });
  }
  const byPath = (a: StudentFile, b: StudentFile) => byText(a.entry.path, b.entry.path);
  return { files: files.sort(byPath), sealed: sealed.sort(byPath) };
}
