import { DateTime } from "luxon";
import { type DaysLate, type Deadline, daysLateBy, exactly } from "../../../assignment/Deadline.js";

/** What the worksheet's `Status` says of one student. */
interface WorksheetStatus {
  readonly state: "submitted" | "draft" | "nothing";
  readonly daysLate: DaysLate;
  /**
   * Whether it says that their deadline has passed without their work. Moodle cannot say so, and this is undefined, once
   * they have a grade or where marking workflow is on.
   */
  readonly isOverdue: boolean | undefined;
  /** The end of their extension, as it is written, if they have one. */
  readonly extension: string | undefined;
  /** False if it is in a language that we cannot read, and is known only by its shape. */
  readonly isEnglish: boolean;
}

const ENGLISH = /^(submitted|no submission|no attempt|draft|reopened|new)\b/i;
const HIDES_OVERDUE = /^(graded|not marked|in marking|marking completed|in review|ready for release|released)/i;
/** From the largest down. */
const UNITS = { year: 365 * 86_400, day: 86_400, hour: 3600, min: 60, sec: 1 };

/**
 * Reads a status such as `Submitted for grading - 3 hours 5 mins late`. `usual` is the first part that
 * those with files have, which in any language means that they handed in.
 */
export function readStatus(text: string, usual: string | undefined, deadline: Deadline): WorksheetStatus {
  const [first = "", ...rest] = partsOf(text);
  if (!ENGLISH.test(first)) {
    // A number may be a lateness, and one that is a year is the date of an extension.
    const daysLate = /\d/.test(text) ? { least: 0, most: Number.POSITIVE_INFINITY } : exactly(0);
    const extension = /\b20\d\d\b/.test(text) ? text : undefined;
    return {
      state: first === usual ? "submitted" : "nothing",
      daysLate,
      isOverdue: undefined,
      extension,
      isEnglish: false,
    };
  }
  const extension = rest.find((part) => /^extension/i.test(part))?.replace(/^[^:]*: */, "");
  const late = rest.find((part) => /\blate$/i.test(part));
  // Moodle counts from the student's own deadline, so after an extension we cannot place a change of the clocks.
  const daysLate = late ? lateness(late, extension ? undefined : deadline.due) : exactly(0);
  const isOverdue = rest.some((part) => HIDES_OVERDUE.test(part)) ? undefined : /overdue/i.test(text);
  const state = /^submitted/i.test(first) ? "submitted" : /^(draft|reopened)/i.test(first) ? "draft" : "nothing";
  return { state, daysLate, isOverdue, extension, isEnglish: true };
}

/** Whether a time as Moodle writes it, such as `Friday, 10 April 2026, 11:59 PM`, has surely passed. */
export function hasPassedAlready(written: string, { timezone = "UTC-12" }: Deadline): boolean {
  const time = DateTime.fromFormat(written.replace(/^\w+, /, ""), "d MMMM yyyy, h:mm a", {
    zone: timezone,
    locale: "en",
  });
  return time.toMillis() < Date.now();
}

/**
 * The first part that these statuses share, if they do. A draft's is left out, as it has brackets in most languages:
 * `Entwurf (nicht abgegeben)`.
 */
export function usualState(statuses: readonly string[]): string | undefined {
  const [usual, another] = new Set(
    statuses.map((status) => partsOf(status)[0] ?? "").filter((first) => !/[(（]/.test(first)),
  );
  return another === undefined ? usual : undefined;
}

function partsOf(status: string): string[] {
  return status.split(/ -(?: |$)/).map((part) => part.trim());
}

/**
 * Moodle gives the two largest units and drops the rest, so `1 day late` is anything from 24 hours to just under 25.
 */
function lateness(part: string, due: Deadline["due"]): DaysLate {
  const sizes = Object.values(UNITS);
  const counts = Object.keys(UNITS).map((unit) => Number(new RegExp(`(\\d+) *${unit}`, "i").exec(part)?.[1] ?? 0));
  const largest = counts.findIndex((count) => count > 0);
  if (largest < 0) return { least: 1, most: Number.POSITIVE_INFINITY };
  const seconds = counts.reduce((sum, count, index) => sum + count * (sizes[index] as number), 0);
  const finest = Math.max(
    largest + 1,
    counts.findLastIndex((count) => count > 0),
  );
  return daysLateBy(due, seconds, seconds + (sizes[finest] ?? 1));
}
