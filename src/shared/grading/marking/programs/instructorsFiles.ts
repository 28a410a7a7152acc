import { join, posix } from "node:path";
import { GameError, orError, UsageError } from "../../../engine/GameError.js";
import { LIMITS } from "../../../engine/limits.js";
import type { Levels } from "../../../engine/Referee.js";
import type { Source } from "../../../engine/Source.js";
import type { Item } from "../../../system/archives/Item.js";
import { listFolder, namedFile } from "../../../system/archives/listFolder.js";
import { isWithin, statOf } from "../../../system/files/paths.js";
import type { AssignedLevel, Assignment } from "../../assignment/Assignment.js";
import { holdsSolution } from "../../assignment/solutions.js";
import { isSource } from "../../intake/fileKinds.js";
import { uploadsOf } from "../../intake/Student.js";
import { openUploads, readContent } from "../../intake/uploads.js";

/** Files by their path in a program's folder. */
export type Files = ReadonlyMap<string, Uint8Array>;

/** What the instructor puts among each student's files. */
interface InstructorsFiles {
  readonly files: Files;
  /** For each file that students must not have, a sentence that says why it was left out. */
  readonly leftOut: readonly string[];
}

/**
 * Reads the files, and the folders of files, that the assignment's `files` names. Students get these in their pack, and
 * their programs in every run. So a hidden level, a solution, the reference and whatever is `closed` are left out of a
 * folder. Throws a UsageError for such a file that a program may well need: one that is named by itself, or is code.
 */
export async function instructorsFiles(assignment: Assignment, closed: readonly string[]): Promise<InstructorsFiles> {
  const secrets = await Secrets.of(assignment, closed);
  const files = new Map<string, Uint8Array>();
  const leftOut: string[] = [];
  for (const { from, to } of assignment.program?.files ?? []) {
    const refuse = (path: string, secret: string, help: string) =>
      new UsageError(`"files" would give students ${path}, which ${secret}`, help);
    const apart = 'keep what students may have apart from what they may not, and name only that in "files"';
    if (isWithin(from, assignment.file)) throw refuse(from, "holds the assignment", apart);
    const named = secrets.at(from);
    if (named) throw refuse(from, named, apart);

    const isFolder = statOf(from)?.isDirectory();
    for (const item of isFolder ? listFolder(from).filter(({ isFolder }) => !isFolder) : [namedFile(from)]) {
      const path = isFolder ? posix.join(to, item.path) : to;
      const byPlace = secrets.at(item.realPath ?? join(from, item.path));
      const byContent = byPlace ? undefined : await secrets.within(item, path);
      if (byContent && (!isFolder || isSource(path))) throw refuse(path, byContent, apart);
      if (byPlace ?? byContent)
        leftOut.push(`${path} ${byPlace ?? byContent}, so students and their programs do not get it`);
      else files.set(path, await item.read(LIMITS.fileBytes, item.path));
    }
  }
  return { files, leftOut };
}

/** A board, as the lines by which it is known in any text, and the level that has it. */
interface KnownBoard {
  readonly lines: string;
  readonly level: AssignedLevel;
}

/**
 * What students must not get: hidden levels, solutions and the reference program. A file is known by its place or by its
 * content, and each method says what it is in words that follow its name, such as "holds the hidden level maze".
 */
class Secrets {
  readonly #places: readonly (readonly [path: string, what: string])[];
  readonly #hiddenBoards: readonly KnownBoard[];

  private constructor(
    private readonly assignment: Assignment,
    closed: readonly string[],
    /** The path of each source file of the reference, by its digest. */
    private readonly referenceCode: ReadonlyMap<string | null, string>,
  ) {
    const { file, levels, suiteFile, program, puzzle } = assignment;
    const places = [
      [suiteFile, "is the suite"],
      [program?.reference, "is part of the reference program"],
      ...closed.map((path) => [path, "is an input or an output of this command"] as const),
    ] as const;
    // A folder that holds the whole course, as `.` does, says nothing about any one file in it.
    this.#places = places.flatMap(([path, what]) => (path && !isWithin(path, file) ? [[path, what] as const] : []));

    const boards = levels.flatMap((level) =>
      (level.board ? [puzzle.referee.writeBoard(level.board)] : (level.cases ?? []).map(({ board }) => board)).map(
        (text) => ({ lines: bareLines(text), level }),
      ),
    );
    const visible = new Set(boards.filter(({ level }) => !level.isHidden).map(({ lines }) => lines));
    this.#hiddenBoards = boards.filter(({ lines }) => !visible.has(lines));
  }

  /** `closed` are further files and folders that students must not get. */
  static async of(assignment: Assignment, closed: readonly string[]): Promise<Secrets> {
    const { reference, files = [] } = assignment.program ?? {};
    const referenceCode = new Map<string | null, string>();
    for (const item of reference && files.length > 0 ? listFolder(reference) : []) {
      const { sha256, start } = isSource(item.path) ? await readContent(item) : { sha256: null, start: "" };
      if (start) referenceCode.set(sha256, item.path);
    }
    return new Secrets(assignment, closed, referenceCode);
  }

  /** What is at a place on disk, if it is secret. */
  at(path: string): string | undefined {
    return this.#places.find(([place]) => isWithin(place, path))?.[1];
  }

  /** What is secret in a file, or in any file of a zip. `path` is where it would be among a program's files. */
  async within(item: Item, path: string): Promise<string | undefined> {
    for (const file of (await openUploads(uploadsOf([item]))).files) {
      const { sha256, source } = await readContent(file.item, LIMITS.fileBytes);
      // The reference needs the instructor's files too, and may keep its own copies of them at the same paths.
      const original = this.referenceCode.get(sha256);
      if (original && !`/${original}`.endsWith(`/${path}`)) return `holds ${original} of the reference program`;
      const secret = source instanceof GameError ? undefined : this.#inText(source, isSource(file.name));
      if (secret) return secret;
    }
    return undefined;
  }

  #inText(source: Source, isCode: boolean): string | undefined {
    const { puzzle, levels, rules, notation } = this.assignment;
    const { referee } = puzzle;
    // A board may be written in several ways, so each one that can be read is also written anew.
    const found = orError(() => referee.readLevels(source, notation));
    const rewritten = Array.from({ length: found instanceof GameError ? 0 : found.count }, (_, index) => {
      const board = orError(() => (found as Levels).board(index + 1));
      return board instanceof GameError ? "" : referee.writeBoard(board);
    });
    const lines = bareLines([source.text, ...rewritten].join("\n"));
    const hidden = this.#hiddenBoards.find((board) => lines.includes(board.lines));
    if (hidden) return `holds the hidden level ${hidden.level.name}`;
    const solved = levels.find(
      ({ board }) => !isCode && board && holdsSolution(referee, source, { board, rules, notation }),
    );
    return solved && `holds a solution to ${solved.name}`;
  }
}

/** A text's lines, also those that are quoted in code or in JSON, without what stands around each. */
function bareLines(text: string): string {
  return text
    .split(/[\r\n]|\\[rn]|["'],/)
    .map((line) =>
      line
        .replace(/^[\s"'[]+/, "")
        .trimEnd()
        .replace(/["'\];,]{1,4}$/, "")
        .trimEnd(),
    )
    .filter(Boolean)
    .join("\n");
}
