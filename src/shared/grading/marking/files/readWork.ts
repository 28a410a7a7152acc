// Which of a student's files are work, and which level each is named for.

import { posix } from "node:path";
import { GameError } from "../../../engine/GameError.js";
import { LIMITS, MIB } from "../../../engine/limits.js";
import type { Source } from "../../../engine/Source.js";
import type { Match } from "../../../engine/text/LevelMatcher.js";
import { stemOf } from "../../../engine/text/names.js";
import { readSource } from "../../../system/files/readFile.js";
import type { AssignedLevel, Assignment } from "../../assignment/Assignment.js";
import { besideAssignment } from "../../assignment/assignmentFiles.js";
import { fileSkipper, isHidden, isMachineMade, isReport, NO_WORK, originalOf } from "../../intake/fileKinds.js";
import type { Skipped, StudentFile } from "../../intake/Student.js";
import type { OpenedUploads } from "../../intake/uploads.js";
import { plainText, readContent } from "../../intake/uploads.js";
import { studentsReadme } from "../../pack/studentsReadme.js";
import type { KnownFile } from "../Marks.js";

/** A file of a student's that is work. */
export interface WorkFile extends StudentFile, Pick<KnownFile, "sha256"> {
  readonly source: Source | GameError;
  /** The level that its name stands for. */
  readonly match: Match<AssignedLevel> | undefined;
  /** Whether it may count as a level's log. A document, a backup and what was typed into the site cannot. */
  readonly mayCount: boolean;
}

/** A student's files, sorted. */
interface Work {
  readonly allFiles: readonly KnownFile[];
  readonly files: readonly WorkFile[];
  /** The paths of what a system, an editor or a compiler left behind. */
  readonly leftovers: readonly string[];
  readonly skipped: readonly Skipped[];
}

/** One student's texts are all kept while they are marked. Files past so many characters are not read. */
const MOST_CHARACTERS = 64 * MIB;

/** Makes the function that reads a student's files. */
export function workReader(assignment: Assignment): (opened: OpenedUploads) => Promise<Work> {
  const { puzzle, matcher, namedFiles, title } = assignment;
  const whySkipped = fileSkipper(assignment);
  const ownTexts = new Map(
    [...new Set(namedFiles)].map((named) => [
      plainText(readSource(besideAssignment(assignment.file, named)).text),
      named,
    ]),
  );
  const readme = plainText(studentsReadme(assignment, assignment));
  const isLog = (name: string) => stemOf(name, puzzle.extensions) !== undefined;
  const [usual] = puzzle.extensions;
  /** A level's name may have any extension, or none. */
  const matchOf = (name: string) =>
    matcher.match(isLog(name) ? name : posix.parse(name).name + usual) ?? matcher.match(name + usual);

  /** Why a text is no work, if it is none. An empty file with a level's name is a log that we do not understand. */
  const whyNoWork = ({ source, match, item }: WorkFile): string | undefined => {
    if (source instanceof GameError) return undefined;
    const text = plainText(source.text);
    if (!text) return match ? undefined : "it is empty";
    const named = ownTexts.get(text);
    if (text === readme || isReport(source.text, title) || (named && !match && liesAt(item.path, named)))
      return NO_WORK.own;
    return isOnlyBoard(assignment, source, named !== undefined) ? NO_WORK.board : undefined;
  };

  return async ({ files: opened, unopened }) => {
    const names = new Set(opened.filter(({ name, folders }) => !isHidden([...folders, name])).map(({ name }) => name));
    const [allFiles, files, leftovers, skipped]: [KnownFile[], WorkFile[], string[], Skipped[]] = [[], [], [], []];
    let room = MOST_CHARACTERS;
    for (const file of opened) {
      const { item, name, folders, isTyped } = file;
      const skip = (reason: string) => skipped.push({ file: item.path, reason });
      const reason = whySkipped(file);
      if (reason) skip(reason);
      if (reason === NO_WORK.own) continue;
      const { sha256, start, source } = await readContent(item, Math.min(room, LIMITS.gradedFileBytes));
      const isText = !(source instanceof GameError);
      const original = originalOf(name);
      const isCopy = original !== undefined || isHidden([...folders, name]);
      const match = isTyped ? undefined : matchOf(original ?? name);
      const work = { ...file, sha256, source, match, mayCount: !isTyped && !isCopy && (isText || isLog(name)) };
      allFiles.push(reason ? { ...file, sha256 } : work);
      if (reason) continue;
      // A backup or a hidden file is work only if it may be all that is left of a log.
      const isSpare = isCopy && (names.has(original ?? name) || (!original && !match && !isLog(name)));
      const why = isTyped ? undefined : whyNoWork(work);
      if (isSpare || (isMachineMade(name, start) && !(match && isText))) leftovers.push(item.path);
      else if (why) skip(why);
      else {
        files.push(work);
        room -= isText ? source.text.length : 0;
      }
    }
    const damaged = unopened
      .filter((file) => !whySkipped(file))
      .map(({ error, ...file }) => ({ ...file, sha256: null, source: error, match: undefined, mayCount: false }));
    return { allFiles: [...allFiles, ...damaged], files: [...files, ...damaged], leftovers, skipped };
  };
}

/** Whether a text has boards and no moves. Unless it `isOwn`, a note below its board may be moves in a form that is new to us. */
function isOnlyBoard({ puzzle: { referee }, notation }: Assignment, source: Source, isOwn: boolean): boolean {
  return referee.holdsOnlyBoards(source, notation) && (isOwn || !referee.judge(source, { notation })[0]?.error?.place);
}

/**
 * Whether a student's file lies where a clone of the assignment's repository has the file so named. A name with no
 * folder does not count, as a student who finds the same solution would have just that file.
 */
export function liesAt(path: string, named: string): boolean {
  const ending = posix.join("/", named.replaceAll("\\", "/"));
  return ending.lastIndexOf("/") > 0 && `/${path}`.endsWith(ending);
}
