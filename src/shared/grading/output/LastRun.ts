import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as v from "valibot";
import { UsageError } from "../../engine/GameError.js";
import { figure, listed, plural } from "../../engine/text/words.js";
import type { Marks } from "../marking/Marks.js";
import { idAndName } from "./inWords.js";

/** The file in which a run records what it wrote, so that the next can tell that from an instructor's own files. */
export const MANIFEST = ".written.json";

/** No more changed marks than this are listed. */
const MAX_CHANGES = 50;

const MANIFEST_SCHEMA = v.object({
  /** The assignment's file, from the folder. */
  assignment: v.string(),
  title: v.string(),
  boards: v.array(v.string()),
  overrides: v.nullable(v.string()),
  /** For each decision that was written by hand, the stamp of the work that it was first used on. */
  firstUsed: v.optional(v.record(v.string(), v.string())),
  /** Each file's checksums. While one run replaces another, it may have either's. */
  files: v.record(v.string(), v.array(v.string())),
});

/** What a run records of itself. */
export type Manifest = v.InferOutput<typeof MANIFEST_SCHEMA>;

const RESULTS_SCHEMA = v.object({
  students: v.array(
    v.object({
      id: v.string(),
      score: v.nullable(v.number()),
      accepted: v.optional(v.unknown()),
      levels: v.array(v.object({ override: v.nullable(v.string()) })),
    }),
  ),
});

/** What an earlier run left in a folder. One that was killed may have left no results. */
export interface LastRun {
  readonly manifest: Manifest | undefined;
  readonly results: v.InferOutput<typeof RESULTS_SCHEMA> | undefined;
}

/** Reads what an earlier run left in a folder. */
export function readLastRun(out: string): LastRun {
  const read = <S extends v.GenericSchema>(name: string, schema: S) => {
    try {
      return v.parse(schema, JSON.parse(readFileSync(join(out, name), "utf8")));
    } catch {
      return undefined;
    }
  };
  return { manifest: read(MANIFEST, MANIFEST_SCHEMA), results: read("results.json", RESULTS_SCHEMA) };
}

/** Throws a UsageError if a run with no decisions would change or withhold a mark of the last run, which had some. */
export function requireNoLostDecision({ manifest, results }: LastRun, students: readonly Marks[]): void {
  if (!manifest?.overrides) return;
  const decided = results?.students.filter(
    ({ accepted, levels }) => typeof accepted === "string" || levels.some(({ override }) => override !== null),
  );
  const before = new Map(decided?.map(({ id, score }) => [id, score]));
  const lost = students.filter(({ id, score }) => before.has(id) && before.get(id) !== score);
  if (lost.length === 0) return;
  throw new UsageError(
    `the last run had --overrides and this one has none, which would change the mark of ${listed(
      lost.map(({ id }) => id),
      4,
    )}`,
    `add --overrides ${manifest.overrides}; or, to grade without those decisions, name another folder as --out`,
  );
}

/** What the instructor should know of how this run differs from the last. */
export function changesSince(
  { manifest, results }: LastRun,
  students: readonly Marks[],
  hasOverrides: boolean,
): string[] {
  const before = new Map(results?.students.map(({ id, score }) => [id, score]));
  const shown = (score: number | null | undefined) => (score === undefined ? "no row" : (score ?? "no mark"));
  const now = new Map(students.map((student) => [student.id, student]));
  const changes = [...new Set(results ? [...now.keys(), ...before.keys()] : [])].flatMap((id) => {
    const { name = id, score } = now.get(id) ?? {};
    return before.get(id) === score ? [] : `${idAndName(id, name)}: ${shown(before.get(id))} to ${shown(score)}`;
  });
  const listed =
    changes.length > MAX_CHANGES
      ? [...changes.slice(0, MAX_CHANGES), `and ${figure(changes.length - MAX_CHANGES)} more`]
      : changes;

  return [
    manifest?.overrides && !hasOverrides
      ? `the last run had --overrides ${manifest.overrides} and this one has none, so those decisions no longer count`
      : [],
    changes.length > 0 ? [`${plural(changes.length, "mark")} changed since the last run:`, ...listed].join("\n  ") : [],
  ].flat();
}
