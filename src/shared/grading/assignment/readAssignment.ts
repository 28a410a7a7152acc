import { isAbsolute, posix, resolve } from "node:path";
import type { Puzzle } from "../../engine/Puzzle.js";
import { LevelMatcher } from "../../engine/text/LevelMatcher.js";
import { quoted } from "../../engine/text/words.js";
import { findSuite } from "../../harness/suite/readSuite.js";
import { noteInput, statOf } from "../../system/files/paths.js";
import { type Config, checkNotation, readConfig } from "../../system/files/readConfig.js";
import type { Assignment, Program } from "./Assignment.js";
import { type Deadline, readTime } from "./Assignment.js";
import { besideAssignment } from "./assignmentFiles.js";
import { readLevels } from "./readLevels.js";
import { readSuiteParts, readTestParts } from "./readParts.js";
import { type Settings, schemaFor } from "./schema.js";

/**
 * Reads an assignment and its boards. If it is `toGrade` by, this also plays its solutions and finds each `par: auto`,
 * and refuses a level that needs no move. Throws a GameError.
 */
export function readAssignment(puzzle: Puzzle, file: string, toGrade: boolean): Assignment {
  const config = readConfig(file, schemaFor(puzzle));
  const { title, rules = {}, ignore = [], notation, program, suite, parts, levels: written = [] } = config.value;
  if (notation) checkNotation(puzzle.referee, notation, config, ["notation"]);

  const suitePath = suite && findSuite(puzzle, suite, besideAssignment(file, suite));
  const hasTests = parts !== undefined || program?.report !== undefined;
  const { levels, disputedCase } = suitePath
    ? readSuiteParts(puzzle, suitePath, config)
    : { levels: hasTests ? readTestParts(config) : readLevels(puzzle, file, config, toGrade), disputedCase: undefined };
  const named = [
    suitePath && resolve(suitePath),
    ...written.flatMap(({ board, solution }) => [board, solution]),
    ...(program?.files ?? []),
    program?.reference,
  ];
  const namedFiles = named.filter((path) => path !== undefined);
  for (const path of namedFiles) noteInput(statOf(besideAssignment(file, path)));
  return {
    puzzle,
    file,
    title,
    rules,
    notation,
    deadline: deadlineOf(config),
    ignore,
    program: programOf(file, config, toGrade),
    hasParts: hasTests || suite !== undefined,
    suiteFile: suitePath,
    disputedCase,
    levels,
    matcher: new LevelMatcher(levels, puzzle.extensions),
    namedFiles,
  };
}

function deadlineOf({ value: { due, timezone, late = [1] }, fault }: Config<Settings>): Deadline {
  if (due === undefined) return { due, timezone, shares: late };
  if (timezone === undefined)
    throw fault(["due"], '"due" needs a "timezone"', "add one, as in timezone: Europe/Berlin");
  const time = readTime(due, timezone);
  if (!time) throw fault(["due"], '"due" must be a date and a time', "write it like 2026-03-01 23:59");
  return { due: time, timezone, shares: late };
}

function programOf(
  file: string,
  { value: { program }, fault }: Config<Settings>,
  toGrade: boolean,
): Program | undefined {
  if (!program) return undefined;
  const { files = [], requires, reference, unsolvable, ...settings } = program;
  const { run, input, output } = settings;
  const twice = (input && run.includes("{level}") && "input") || (output && run.includes("{output}") && "output");
  if (twice) throw fault(["program", twice], `"run" names the ${twice} file too`, "keep one of the two");
  if (input && input === output) throw fault(["program", "output"], '"input" has this name too', "give each its own");
  const found = (key: readonly (string | number)[], named: string, isFolder?: true) => {
    const path = besideAssignment(file, named);
    const stats = statOf(path);
    if (!toGrade || (stats && (!isFolder || stats.isDirectory()))) return path;
    const help = "give its path from the assignment's folder";
    throw fault(["program", ...key], `there is no ${isFolder ? "folder" : "file"} ${quoted(path)}`, help);
  };
  return {
    ...settings,
    requires: requires?.map(placeOf),
    unsolvable: unsolvable?.trim(),
    files: files.map((named, index) => ({ from: found(["files", index], named), to: placeOf(named) })),
    reference: reference && found(["reference"], reference, true),
  };
}

/** An instructor's file keeps its path among the student's, unless that leads out of the assignment's folder. */
function placeOf(named: string): string {
  const path = posix.normalize(named.replaceAll("\\", "/")).replace(/\/$/, "");
  return isAbsolute(named) || path.startsWith("../") ? posix.basename(path) : path;
}
