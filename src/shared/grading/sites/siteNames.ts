/** What a course site wrote into the name of a file or folder at the top of its download. */
export interface SiteName {
  readonly site: "canvas" | "moodle" | "blackboard";
  /** For Blackboard, the assignment's title and the user name, still joined by `_`. */
  readonly id: string;
  readonly student: string;
  /** The student's own name for the file. Empty for a Moodle folder, or a Blackboard receipt. */
  readonly file: string;
  readonly attempt: number | "by-name";
  readonly isLate: boolean;
  readonly serial?: number;
}

/** Reads such a name, if it is one. */
export function readSiteName(name: string, isFolder: boolean): SiteName | undefined {
  const moodle = /^(.*?)_(\d+)_assignsubmission_[a-z]+(?:_(.*))?$/s.exec(name);
  if (moodle) {
    const [, student = "", id = "", file = ""] = moodle;
    return { site: "moodle", id, student, file, attempt: 0, isLate: false };
  }
  if (isFolder) return undefined;

  const blackboard = /^(.+?_.+?)_attempt_(\d{4}(?:-\d\d){5})(?:_(.+)|\.txt)$/s.exec(name);
  if (blackboard) {
    const [, id = "", time = "", file = ""] = blackboard;
    return { site: "blackboard", id, student: "", file, attempt: Number(time.replaceAll("-", "")), isLate: false };
  }

  const parts = name.split("_");
  const [first, second] = parts.slice(0, -1).flatMap((part, index) => (/^\d+$/.test(part) ? index : []));
  // A text entry or a link has no file, and so only the student's id.
  const last = second ?? (/^(text|link)\.html$/.test(parts.at(-1) ?? "") ? first : undefined);

  if (first === undefined || last === undefined) return undefined;
  // An id has no leading zero, and `ada_2026_10_01.zip` has a date in it.
  if (/^0\d|_0\d|^20\d\d_[0-3]?\d$/.test(`${parts[first]}_${parts[last]}`)) return undefined;
  const isLate = /^late$/i.test(parts[first - 1] ?? "") && (first > 1 || parts[0] === "LATE");
  const student = parts.slice(0, isLate ? first - 1 : first).join("_");
  return {
    site: "canvas",
    id: parts[first] ?? "",
    student,
    file: parts.slice(last + 1).join("_"),
    attempt: "by-name",
    isLate,
    serial: Number(parts[last]),
  };
}
