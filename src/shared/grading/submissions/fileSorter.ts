import { posix } from "node:path";
import { GameError } from "../../core/GameError.js";
import type { Source } from "../../core/Source.js";
import { readSource } from "../../files/readFile.js";
import type { Match } from "../../names/LevelMatcher.js";
import { stemOf } from "../../names/names.js";
import type { AssignedLevel, Assignment } from "../assignment/Assignment.js";
import { besideAssignment } from "../assignment/assignmentFiles.js";
import { isHarmless, isHidden } from "./fileKinds.js";
import { fileSkipper } from "./fileSkipper.js";
import { comparableName } from "./folderNames.js";
import type { StudentFile } from "./openUploads.js";
import { contentReader, type FileContent, plainText } from "./readContent.js";
import type { Skipped } from "./Student.js";

/** A file that may hold a log. */
export interface LogFile extends StudentFile {
  /** The level that its name stands for. */
  readonly match: Match<AssignedLevel> | undefined;
  /** For a file with no level's name, the level that its folder is named after, or else the only one. */
  readonly likelyLevel: AssignedLevel | undefined;
}

/** A student's files, by what each is. */
export interface SortedFiles {
  readonly logs: readonly LogFile[];
  /** Documents, archives and the like: they cannot be read, but work may be in them. */
  readonly others: readonly StudentFile[];
  /** Source code, hidden files and the like. */
  readonly harmless: readonly StudentFile[];
  readonly skipped: readonly Skipped[];
  read(file: StudentFile): Promise<FileContent>;
}

/** The reason for skipping a file that holds only a board. */
export const ONLY_A_BOARD = "it holds a board and no moves";

/** Makes the function that sorts a student's files. */
export function fileSorter(assignment: Assignment): (files: readonly StudentFile[]) => Promise<SortedFiles> {
  const { puzzle, matcher, namedFiles } = assignment;
  const ownTexts = new Map(
    [...new Set(namedFiles)].map((named) => [plainText(readSource(besideAssignment(assignment.file, named))), named]),
  );
  const skipFiles = fileSkipper(assignment);

  /** Why a file that reads as text is no log, if it is none. */
  const whySkipped = (source: Source, match: Match<AssignedLevel> | undefined): string | undefined => {
    if (puzzle.referee.holdsOnlyBoards(source, assignment.notation)) {
      // Text beside the board in a level's own file may be the student's moves, so that file is judged.
      const mayHoldMoves = match && !ownTexts.has(plainText(source)) && hasText(assignment, source, match.level);
      return mayHoldMoves ? undefined : ONLY_A_BOARD;
    }
    const named = match ? undefined : ownTexts.get(plainText(source));
    return named && liesAt(source.name, named) ? "it is a copy of a file that the assignment names" : undefined;
  };

  /** `level1.json` is no source code, and may be a log. */
  const isLevelData = (name: string) => /\.(json|ya?ml|xml)$/i.test(name) && matcher.mentioned(name).length > 0;

  const likelyLevel = ({ folders }: StudentFile) =>
    folders.map((folder) => matcher.matchStem(comparableName(folder))?.level).findLast(Boolean) ?? matcher.onlyLevel;

  return async (files) => {
    const readItem = contentReader();
    const read = ({ item }: StudentFile) => readItem(item);
    const { kept, skipped } = skipFiles(files);
    const logs: LogFile[] = [];
    const others: StudentFile[] = [];
    const harmless: StudentFile[] = [];
    for (const file of kept) {
      const { item, name, folders } = file;
      const match = matcher.match(name);
      if (file.isTyped) others.push(file);
      else if (isHidden([...folders, name])) harmless.push(file);
      else if (stemOf(name, puzzle.extensions) === undefined)
        (isHarmless(name) && !isLevelData(name) ? harmless : others).push(file);
      else {
        const { source } = await read(file);
        const reason = source instanceof GameError ? undefined : whySkipped(source, match);
        if (reason) skipped.push({ file: item.path, reason });
        else logs.push({ ...file, match, likelyLevel: match ? undefined : likelyLevel(file) });
      }
    }
    return { logs, others, harmless, skipped, read };
  };
}

/** Whether a file that holds a board has words too, or more lines than the board needs. */
function hasText({ puzzle }: Assignment, { text }: Source, { board }: AssignedLevel): boolean {
  const lineCount = (text: string) => text.match(/\S.*/g)?.length ?? 0;
  return /\p{Ll}{3}/u.test(text) || lineCount(text) > lineCount(puzzle.referee.writeBoard(board));
}

/**
 * Whether a student's file lies where a clone of the assignment's repository has the file so named. A name with no
 * folder does not count, as a student who finds the same solution would have just that file.
 */
export function liesAt(path: string, named: string): boolean {
  const ending = posix.join("/", named.replaceAll("\\", "/"));
  return ending.lastIndexOf("/") > 0 && `/${path}`.endsWith(ending);
}
