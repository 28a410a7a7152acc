import { DateTime, IANAZone } from "luxon";

/** How many days late some work is. A site that is vague gives a range: Canvas's `LATE` is 1 day or more. */
export interface DaysLate {
  readonly least: number;
  readonly most: number;
}

/** A number of days that is known exactly. */
export function exactly(days: number): DaysLate {
  return { least: days, most: days };
}

/** The number of days, if it is known exactly. */
export function knownDays(daysLate: DaysLate | undefined): number | null {
  return daysLate && daysLate.least === daysLate.most ? daysLate.least : null;
}

/** When work is due, and what late work keeps. It is the same whichever site the work came through. */
export interface Deadline {
  readonly due: DateTime | undefined;
  readonly timezone: string | undefined;
  /** What is left of a mark after each day of lateness. Work that is later still keeps the last share. */
  readonly shares: readonly number[];
}

/** Whether a name is a time zone's, such as `Pacific/Auckland`. `EST` has no summer time, and `BST` is Bangladesh. */
export function isTimezone(name: string): boolean {
  return /\/|^(UTC|GMT)$/i.test(name) && IANAZone.isValidZone(name);
}

/** Reads `2026-03-01 23:59`, `2026-03-01 23:59:30.5 -08:00` or ISO 8601. A time with no offset is in `timezone`. */
export function readTime(text: string, timezone: string | undefined): DateTime | undefined {
  const [, date, time, offset = ""] = /^(\d{4}-\d\d-\d\d)[ T]+(\d?\d:\d\d[\d:.]*) *(\S*)$/.exec(text.trim()) ?? [];
  if (!time) return undefined;
  const iso = `${date}T${time.replace(/^\d:/, "0$&")}${offset.replace("UTC", "Z")}`;
  const read = DateTime.fromISO(iso, { zone: timezone ?? "UTC", setZone: timezone === undefined, locale: "en" });
  return read.isValid ? read : undefined;
}

/**
 * How late work is that came at a time, which may be unknown. Seconds are ignored, and days go by the
 * calendar: one lasts 23 or 25 hours when summer time starts or ends.
 */
export function daysLateAt(due: DateTime, time: DateTime | undefined): DaysLate {
  return time ? exactly(daysAfter(due, time)) : { least: 0, most: Number.POSITIVE_INFINITY };
}

/** How late work is that came `least` seconds after a deadline, or later, but sooner than `limit` seconds after it. */
export function daysLateBy(due: DateTime | undefined, least: number, limit: number): DaysLate {
  const from = due ?? DateTime.fromMillis(0, { zone: "UTC", locale: "en" });
  return { least: daysAfter(from, from.plus(1000 * least)), most: daysAfter(from, from.plus(1000 * limit - 1)) };
}

function daysAfter(due: DateTime, time: DateTime): number {
  const minute = time.setZone(due.zone).startOf("minute");
  return Math.max(0, Math.ceil(minute.diff(due.startOf("minute"), "days").days));
}

/** The share of its mark that work keeps, or undefined if that depends on a day which is not known. */
export function shareKept({ shares }: Deadline, { least, most }: DaysLate): number | undefined {
  const byDay = [1, ...shares];
  const [share, another] = new Set(byDay.slice(Math.min(least, shares.length), most + 1));
  return another === undefined ? share : undefined;
}

/** Whether late work loses anything. */
export function hasPenalty({ shares }: Deadline): boolean {
  return shares.some((share) => share < 1);
}
