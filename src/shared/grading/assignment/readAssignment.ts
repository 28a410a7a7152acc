import { isAbsolute, posix, resolve } from "node:path";
import type { GameError } from "../../engine/GameError.js";
import type { Puzzle } from "../../engine/Puzzle.js";
import { LevelMatcher } from "../../engine/text/LevelMatcher.js";
import { listed, quoted } from "../../engine/text/words.js";
import { checkCase, faultOfCase } from "../../harness/suite/checkCase.js";
import { findSuite, readSuite } from "../../harness/suite/readSuite.js";
import { noteInput, statOf } from "../../system/files/paths.js";
import { type Config, checkNotation, readConfig } from "../../system/files/readConfig.js";
import type { AssignedLevel, Assignment, Program } from "./Assignment.js";
import { type Deadline, readTime } from "./Assignment.js";
import { besideAssignment } from "./assignmentFiles.js";
import { readLevels } from "./readLevels.js";
import { type Settings, schemaFor } from "./schema.js";

/**
 * Reads an assignment and its boards. If it is `toGrade` by, this also plays its solutions and finds each `par: auto`,
 * and refuses a level that needs no move. Throws a GameError.
 */
export function readAssignment(puzzle: Puzzle, file: string, toGrade: boolean): Assignment {
  const config = readConfig(file, schemaFor(puzzle));
  const { title, rules = {}, ignore = [], notation, program, suite, levels: written = [] } = config.value;
  if (notation) checkNotation(puzzle.referee, notation, config, ["notation"]);

  const suitePath = suite && findSuite(puzzle, suite, besideAssignment(file, suite));
  const { levels, disputedCase } = suitePath
    ? readParts(puzzle, suitePath, config)
    : { levels: readLevels(puzzle, file, config, toGrade), disputedCase: undefined };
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
    hasSuite: suite !== undefined,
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

/** A part's score depends on its cases alone. */
const NO_SCORING = { par: null, efficiency: 0, isParStrict: false, partial: 0, isUnsolvable: false };

/** Reads the suite at `path`, and gives each of its parts as a level. Throws a GameError. */
function readParts(puzzle: Puzzle, path: string, config: Config<Settings>) {
  checkKeys(config);
  if (!statOf(path)) {
    const help = `give a file's path from the assignment's folder, or ${listed(Object.keys(puzzle.suites), 8, "or")}`;
    throw config.fault(["suite"], `there is no suite ${quoted(config.value.suite ?? "")}`, help);
  }
  const { parts, fault } = readSuite(puzzle, path);
  let disputedCase: GameError | undefined;
  const levels = parts.map(({ name, weight, hidden = false, cases }, index): AssignedLevel => {
    if (parts.findIndex((other) => other.name.toLowerCase() === name.toLowerCase()) < index)
      throw fault(["parts", index, "name"], `two parts are named ${quoted(name)}`, "give each a name of its own");
    for (const [place, test] of cases.entries()) {
      const faultOf = (why: string, cure: string) => {
        const [message = "", ...details] = why.split("\n");
        return fault(["parts", index, "cases", place], message, [cure, ...details].join("\n"));
      };
      const broken = faultOfCase(puzzle.referee, test);
      if (broken) throw faultOf(broken, "correct its board");
      // Other checkers' codes are not compared.
      const wrong = checkCase(puzzle.referee, { ...test, error: test.error && true });
      if (wrong && !config.value.program?.reference)
        disputedCase ??= faultOf(
          `by our rules this case fails: ${wrong}`,
          'correct it; if your rules differ from ours, give a "reference" program that passes it',
        );
    }
    const unused = { text: undefined, solution: undefined, proof: undefined, timeout: undefined };
    return { ...NO_SCORING, ...unused, name, cases, points: weight, isHidden: hidden };
  });
  return { levels, disputedCase };
}

/** Refuses keys that would have no effect beside a suite. */
function checkKeys({ value, fault }: Config<Settings>): void {
  const { program } = value;
  if (!program) throw fault(["suite"], 'a "suite" marks programs', 'add "program", with the command to "run"');
  const own = (["levels", "notation"] as const).find((key) => value[key]);
  const programs = (["answer", "unsolvable", "input", "output"] as const).find((key) => program[key]);
  const key = own ?? programs;
  if (key) throw fault(own ? [key] : ["program", key], `"${key}" does not go with "suite"`, "remove one of the two");
  if (/\{(level|output)\}/.test(program.run))
    throw fault(["program", "run"], "a case's files are added at the end of the command", "remove what is in braces");
}
