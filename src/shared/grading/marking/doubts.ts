import { listed, plural } from "../../text/words.js";
import type { AssignedLevel } from "../assignment/Assignment.js";
import { mentions } from "../assignment/matchLevel.js";
import { readSiteName } from "../sites/siteNames.js";
import { topOf } from "../sites/unwrap.js";
import { lastAttempt, latestOf } from "../submissions/attempts.js";
import { isZip } from "../submissions/Item.js";
import type { StudentFile, UnopenedFile } from "../submissions/openUploads.js";
import type { Sorted } from "../submissions/sortFiles.js";
import type { Mark } from "./Marks.js";

/** Why a human should look at a mark, if they should. An override shows that one has. */
export function doubtAbout(
  mark: Mark,
  task: AssignedLevel,
  sorted: Sorted,
  sealed: readonly UnopenedFile[],
  isLog: (name: string) => boolean,
): string | undefined {
  const { name, status, score, outcome } = mark;
  const { unmatched, candidates, nearMisses, isGuessed } = sorted;
  if (score === null)
    return sealed.some(({ entry }) => entry.path === mark.file) ? outcome : `${name} is ${status}: ${outcome}`;
  if (mark.override !== null || status === "solved") return undefined;

  const latest = Math.max(0, lastAttempt([...candidates.values()].flat()));
  const couldBeMeant = (file: StudentFile) => file.attempt > latest || (isLog(file.name) && mentions(file.name, name));
  const others =
    status === "missing" || (status === "malformed" && isGuessed) ? unmatched : unmatched.filter(couldBeMeant);
  if (others.length > 0) {
    return `${name} is ${status}, and ${plural(others.length, "file")} matched no level: ${listed(
      others.map(({ entry }) => entry.path),
      3,
    )}`;
  }
  if (status === "missing" && nearMisses.has(task)) return `${name} is missing, but for ${nearMisses.get(task)}`;
  return sealed[0]?.error.message;
}

/** A doubt if what was taken for one student's work looks like several students'. */
export function doubtAboutOwner(files: readonly StudentFile[], { candidates }: Sorted): string | undefined {
  // `lab_3_1001_ada.zip` and `lab_3_1002_bo.zip` read as two uploads of Canvas's student 3.
  for (const rivals of candidates.values()) {
    const zips = new Set(
      latestOf(rivals).flatMap(({ entry, serial, isNumbered }) => (serial && !isNumbered ? topOf(entry) : [])),
    );
    if (zips.size > 1) return `${listed([...zips], 3)} each hold the same level, so this may be one student or several`;
  }
  const idsIn = (path: string) =>
    path
      .split("/")
      .flatMap(
        (part, index, all) => (index > 0 && readSiteName(part, index < all.length - 1 && !isZip(part))?.id) || [],
      );
  const ids = new Set(files.flatMap(({ entry }) => idsIn(entry.path)));
  return ids.size > 1
    ? `this looks like a download of ${plural(ids.size, "student")}, not one; grade it on its own`
    : undefined;
}
