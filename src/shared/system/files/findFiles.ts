import { readdirSync } from "node:fs";
import { extname, join } from "node:path";
import { byText } from "../../engine/text/words.js";
import { statOf } from "./paths.js";

/** A file to check. One that was only found in a folder is passed over if it holds no log. */
interface FoundFile {
  readonly path: string;
  readonly isNamed: boolean;
}

/**
 * The files that paths stand for: a folder gives those below it with one of the `extensions`, sorted, less hidden ones.
 */
export function findFiles(paths: readonly string[], extensions: readonly string[]): FoundFile[] {
  return paths.flatMap((path): FoundFile | FoundFile[] => {
    if (path === "-" || !statOf(path)?.isDirectory()) return { path, isNamed: true };
    return below(path, extensions)
      .sort(byText)
      .map((path) => ({ path, isNamed: false }));
  });
}

function below(folder: string, extensions: readonly string[]): string[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
      const path = join(folder, entry.name);
      if (entry.name.startsWith(".")) return [];
      if (entry.isDirectory()) return below(path, extensions);
      if (!extensions.includes(extname(entry.name).toLowerCase())) return [];
      // A pipe would block for ever, and a linked folder may lead in a circle. A broken link is kept, to be reported.
      return entry.isFile() || statOf(path)?.isFile() !== false ? path : [];
    });
  } catch {
    // Reading it as a file gives it a result that says what is wrong.
    return [folder];
  }
}
