import { posix } from "node:path";
import { GameError, orError } from "../../core/GameError.js";
import { LIMITS } from "../../core/limits.js";
import type { Puzzle } from "../../core/Puzzle.js";
import type { Source } from "../../core/Source.js";
import { decode } from "../../files/decode.js";
import { realPath } from "../../files/paths.js";
import { readBytes } from "../../files/readFile.js";
import type { AssignedLevel, Assignment } from "../assignment/Assignment.js";
import { matchLevel, stemOf } from "../assignment/matchLevel.js";
import { packLayout } from "../assignment/packLayout.js";
import { assignmentFiles, besideAssignment } from "../assignment/readAssignment.js";
import { sha256 } from "../assignment/sha256.js";
import type { StudentFile } from "./openUploads.js";
import type { Skipped } from "./Student.js";

/** A file that has been read. */
export interface Content {
  /** Null if its bytes could not be had. */
  readonly sha256: string | null;
  readonly source: Source | GameError;
}

/** A file that may be a level's. Files with one `fingerprint` have the same text, however each was saved. */
export interface Candidate extends StudentFile {
  readonly fingerprint: string;
}

/** A student's files, by what each is. */
export interface Sorted {
  readonly candidates: ReadonlyMap<AssignedLevel, readonly Candidate[]>;
  /** Whether the one level's file was taken for want of another, and not by its name. */
  readonly isGuessed: boolean;
  readonly unmatched: readonly StudentFile[];
  readonly skipped: readonly Skipped[];
  /** For a level, a skipped file with its name that may yet have been meant for it, in words. */
  readonly nearMisses: ReadonlyMap<AssignedLevel, string>;
  read(file: StudentFile): Promise<Content>;
}

/** The reason for skipping a file that holds only a board. */
export const ONLY_A_BOARD = "it holds a board and no moves";

/** A student's files are read twice rather than kept, once they come to this many characters. */
const MAX_KEPT = 2 * LIMITS.gradedFileBytes;

/** Makes the function that matches a student's files to the levels. */
export function fileSorter(puzzle: Puzzle, assignment: Assignment): (files: readonly StudentFile[]) => Promise<Sorted> {
  const { levels } = assignment;
  const ownPaths = new Set(assignmentFiles(assignment).map(realPath));
  const ownCopies = copiesOf(assignment);
  const isCopy = ({ entry }: StudentFile, content: Content) =>
    ownCopies.some((own) => own.sha256 === content.sha256 && `/${entry.path}`.endsWith(own.ending));
  const layout = packLayout(puzzle, assignment);

  return async (files) => {
    const kept = new Map<StudentFile, Content>();
    let keptLength = 0;
    const read = async (file: StudentFile) => {
      const content = kept.get(file) ?? (await readContent(file));
      keptLength += content.source instanceof GameError ? 0 : content.source.text.length;
      if (keptLength <= MAX_KEPT) kept.set(file, content);
      return content;
    };
    const packs = files
      .filter(({ entry }) => `/${entry.path}`.endsWith(`/${layout.bundle}`))
      .map(({ entry }) => entry.path.slice(0, -layout.bundle.length));
    const packFiles = new Set(
      packs.flatMap((root) =>
        Object.values(layout)
          .flat()
          .map((path) => root + path),
      ),
    );

    const candidates = new Map<AssignedLevel, Candidate[]>(levels.map((level) => [level, []]));
    const nameless: Candidate[] = [];
    const unmatched: StudentFile[] = [];
    const skipped: Skipped[] = [];
    const nearMisses = new Map<AssignedLevel, string>();
    for (const file of files) {
      const { path, realPath = "" } = file.entry;
      const isOwn = ownPaths.has(realPath) || packFiles.has(path) || file.name === layout.assignment;
      const content = isOwn || stemOf(file.name, puzzle.extensions) === undefined ? undefined : await read(file);
      const match = content && matchLevel(file.name, levels, puzzle.extensions);
      const source = content?.source instanceof GameError ? undefined : content?.source;
      if (isOwn) skipped.push({ file: path, reason: "it is the assignment's own" });
      else if (!content) unmatched.push(file);
      else if (source && puzzle.referee.holdsOnlyBoards(source)) {
        skipped.push({ file: path, reason: ONLY_A_BOARD });
        const hasMore =
          match &&
          !isCopy(file, content) &&
          lineCount(source.text) > lineCount(puzzle.referee.writeBoard(match.level.board)) + 1;
        if (hasMore) nearMisses.set(match.level, `${path}, which has a board and text that does not read as moves`);
      } else if (isCopy(file, content)) {
        skipped.push({ file: path, reason: "it is a copy of a file that the assignment names" });
        if (match) nearMisses.set(match.level, "a copy of a file that the assignment names");
      } else {
        const fingerprint = source
          ? sha256(source.text.replace(/\s+/g, (gap) => (/[\r\n]/.test(gap) ? "\n" : " ")).trim())
          : (content.sha256 ?? path);
        const attempt = match && file.isNumbered ? match.resubmission : file.attempt;
        const candidate = { ...file, attempt, fingerprint };
        if (kept.has(file)) kept.set(candidate, content);
        (match ? candidates.get(match.level) : nameless)?.push(candidate);
      }
    }

    const [only, another] = candidates.values();
    const isOneEachTime = new Set(nameless.map(({ attempt }) => attempt)).size === nameless.length;
    const isGuessed = !another && only?.length === 0 && nameless.length > 0 && isOneEachTime;
    if (isGuessed) only.push(...nameless);
    else for (const file of nameless) unmatched.push(file);
    return { candidates, isGuessed, unmatched, skipped, nearMisses, read };
  };
}

function lineCount(text: string): number {
  return text.match(/\S.*/g)?.length ?? 0;
}

async function readContent({ entry }: StudentFile): Promise<Content> {
  try {
    const bytes = await entry.read(LIMITS.gradedFileBytes, entry.path);
    return { sha256: sha256(bytes), source: orError(() => decode(entry.path, bytes)) };
  } catch (error) {
    if (error instanceof GameError) return { sha256: null, source: error };
    throw error;
  }
}

/**
 * How to know the assignment's files in a clone of its repository: the same folder, name and bytes. One with no folder
 * is left out, as a student who finds the same solution would have just that file.
 */
function copiesOf({ file, namedFiles }: Assignment): { ending: string; sha256: string }[] {
  return [...new Set(namedFiles)].flatMap((named) => {
    const ending = posix.join("/", named.replaceAll("\\", "/"));
    return ending.lastIndexOf("/") > 0 ? { ending, sha256: sha256(readBytes(besideAssignment(file, named))) } : [];
  });
}
