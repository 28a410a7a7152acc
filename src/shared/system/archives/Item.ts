import { GameError } from "../../engine/GameError.js";

/** A file or a folder among the submissions, on disk or in a zip. */
export interface Item {
  /** From the top of the submissions, with `/` between its parts. */
  readonly path: string;
  readonly isFolder: boolean;
  /** How many zips it is inside. */
  readonly depth: number;
  /** Where it is on disk, with links resolved. */
  readonly realPath?: string;
  /** For a folder, why it could not be looked into. */
  readonly error?: GameError;
  /** Rejects with `unreadable` or `too-large`. `name` is what the message calls it. */
  read(limit: number, name: string): Promise<Uint8Array>;
}

/** Whether a file or folder of this name is a by-product of someone's system or tools. */
export function isJunk(name: string): boolean {
  return ["__MACOSX", ".DS_Store", ".git", "node_modules", "site-packages"].includes(name) || name.startsWith("._");
}

/** The last part of a path. */
export function fileNameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** The first part of an item's path. */
export function topOf({ path }: Item): string {
  return path.split("/", 1)[0] as string;
}

/** Whether an item is, or lies in, a folder at the top. */
export function isNested({ path, isFolder }: Item): boolean {
  return isFolder || path.includes("/");
}

/** Whether the name is that of a zip. A jar is one. */
export function isZip(name: string): boolean {
  return /\.(zip|jar)$/i.test(name);
}

/** The error for something among the submissions that cannot be read. */
export function cannotRead(name: string, reason: string): GameError {
  return new GameError("unreadable", `cannot read ${name}: ${reason}`, {
    help: "hand it in again, as an ordinary file",
  });
}

/** The items, with a hidden file in each empty folder. Only files are kept, and a build may need its empty `obj/`. */
export function withPlaceholders(items: readonly Item[]): Item[] {
  const parents = new Set(items.map(({ path }) => path.slice(0, path.lastIndexOf("/"))));
  const empty = items.filter(({ path, isFolder, error }) => isFolder && !error && !parents.has(path));
  const read = async () => new Uint8Array();
  return [...items, ...empty.map(({ path, depth }) => ({ path: `${path}/.keep`, isFolder: false, depth, read }))];
}
