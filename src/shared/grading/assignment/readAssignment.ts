import { dirname, isAbsolute, join } from "node:path";
import * as v from "valibot";
import { cached } from "../../core/cached.js";
import { GameError, orError } from "../../core/GameError.js";
import type { Puzzle } from "../../core/Puzzle.js";
import type { Rules, StartingBoard } from "../../core/Referee.js";
import type { Source } from "../../core/Source.js";
import { type Config, listOf, mapping, numberThat, readConfig, SWITCH, TEXT } from "../../files/readConfig.js";
import { readSource } from "../../files/readFile.js";
import { outcomeOf } from "../../reports/checkReport.js";
import { quoted } from "../../text/words.js";
import type { AssignedLevel, Assignment } from "./Assignment.js";
import { type Deadline, isTimezone, readTime } from "./Deadline.js";
import { type JudgedLog, judgeLogs } from "./judgeLogs.js";
import { keyOf, LevelMatcher, stemOf } from "./LevelMatcher.js";

const SHARE = numberThat("a number from 0 to 1", (value) => value <= 1);
const absent = (why: string) => v.optional(v.never(why));

/** A list, or its only item. */
function oneOrMore<S extends v.GenericSchema>(item: S) {
  return v.pipe(
    v.unknown(),
    v.transform((value) => [value].flat()),
    listOf(item),
  );
}

function schemaFor({ rules, hasCollections, hasPartialCredit }: Puzzle) {
  const notHere = absent("has no meaning in this game");
  const level = mapping({
    name: v.pipe(
      TEXT,
      v.check((name) => keyOf(name) !== "", "needs a letter or a digit, as students name their file after it"),
    ),
    board: TEXT,
    level: hasCollections ? v.optional(TEXT) : notHere,
    points: numberThat("a number, 0 or more, with at most 2 decimals", (value) => Number(value.toFixed(2)) === value),
    solution: v.optional(TEXT),
    par: v.optional(numberThat("a whole number above 0", (value) => Number.isInteger(value) && value > 0)),
    efficiency: v.optional(SHARE),
    partial: hasPartialCredit ? v.optional(SHARE) : notHere,
  });
  return mapping({
    title: TEXT,
    rules: rules.length > 0 ? mapping(Object.fromEntries(rules.map(({ name }) => [name, SWITCH]))) : notHere,
    due: v.optional(TEXT),
    timezone: v.optional(
      v.pipe(TEXT, v.check(isTimezone, "must be the name of a time zone, such as Pacific/Auckland")),
    ),
    late: v.optional(oneOrMore(SHARE)),
    ignore: v.optional(oneOrMore(TEXT)),
    levels: listOf(level),
  });
}

/**
 * Reads an assignment and its boards. With `verify` it also plays the solutions, which may give the pars, and refuses a
 * level that needs no move. Throws a GameError.
 */
export function readAssignment(puzzle: Puzzle, path: string, verify: boolean): Assignment {
  const { value, fault } = readConfig(path, schemaFor(puzzle));
  const rules: Rules = value.rules ?? {};
  const sourceAt = cached(readSource);

  const levels = value.levels.map((level, index): AssignedLevel => {
    const { name, points, efficiency = 0, partial = 0 } = level;
    const faultAt = (key: string, message: string, help?: string) => fault(["levels", index, key], message, help);
    /** An error that has no place of its own is given that of the key that named its file. */
    const using = <T>(key: "board" | "solution", work: (source: Source) => T): T => {
      const file = besideAssignment(path, level[key] ?? "");
      const outcome = orError(() => work(sourceAt(file)));
      if (!(outcome instanceof GameError)) return outcome;
      if (outcome.line) throw outcome;
      throw faultAt(
        key,
        outcome.message,
        outcome.code === "no-level" ? 'pick one with "level:" and its position or title' : outcome.help,
      );
    };

    if (value.levels.findIndex((other) => other.name.toLowerCase() === name.toLowerCase()) < index) {
      throw faultAt("name", `two levels are named ${quoted(name)}`, "names must differ, in more than their case");
    }
    if (stemOf(name, puzzle.extensions) !== undefined) {
      throw faultAt(
        "name",
        `the name ${quoted(name)} has an extension`,
        "leave it out: the level level1 is handed in as level1.txt",
      );
    }
    if (partial + efficiency > 1 + 1e-9) {
      throw faultAt(
        "partial",
        '"partial" is more than 1 - "efficiency"',
        "lower it, or unfinished play could earn more than a solution",
      );
    }
    if (efficiency > 0 && level.par === undefined && level.solution === undefined) {
      throw faultAt("efficiency", '"efficiency" needs a par', 'give "par", or a "solution" whose length is the par');
    }
    const board = using("board", (source) => puzzle.referee.readBoard(source, level.level));
    if (verify && board.isTrivial)
      throw faultAt(
        "board",
        `level ${quoted(name)} is solved before any move`,
        "check that this is the starting board",
      );
    const best =
      verify && level.solution ? using("solution", (source) => shortestIn(puzzle, source, board, rules)) : undefined;
    const solution = best && { path: level.solution ?? "", length: best.result.length, fingerprint: best.fingerprint };
    return { name, board, points, par: level.par ?? solution?.length ?? null, efficiency, partial, solution };
  });

  const namedFiles = value.levels.flatMap(({ board, solution }) => (solution ? [board, solution] : [board]));
  const { title, ignore = [] } = value;
  const matcher = new LevelMatcher(levels, puzzle.extensions);
  return { puzzle, file: path, title, rules, deadline: deadlineOf(value, fault), ignore, levels, matcher, namedFiles };
}

function deadlineOf(
  { due, timezone, late = [1] }: { due?: string; timezone?: string; late?: number[] },
  fault: Config<unknown>["fault"],
): Deadline {
  if (due === undefined) return { due, timezone, shares: late };
  if (timezone === undefined)
    throw fault(["due"], '"due" needs a "timezone"', "add one, as in timezone: Europe/Berlin");
  const time = readTime(due, timezone);
  if (!time) throw fault(["due"], '"due" must be a date and a time', "write it like 2026-03-01 23:59");
  return { due: time, timezone, shares: late };
}

/** Where a file that the assignment names is. A path typed on Windows works everywhere. */
export function besideAssignment(assignmentFile: string, named: string): string {
  return isAbsolute(named) ? named : join(dirname(assignmentFile), named.replaceAll("\\", "/"));
}

/** The assignment's own file, and every file that it names. */
export function assignmentFiles({ file, namedFiles }: Assignment): string[] {
  return [file, ...namedFiles.map((named) => besideAssignment(file, named))];
}

function shortestIn({ referee }: Puzzle, source: Source, board: StartingBoard, rules: Rules): JudgedLog {
  const logs = judgeLogs(referee, source, { board: () => board, rules });
  const solved = logs.filter(({ result }) => result.verdict === "solved");
  if (solved.length > 0) return solved.reduce((best, log) => (log.result.length < best.result.length ? log : best));
  const closest = (logs.find(({ result }) => result.error?.code !== "other-board") ?? logs[0])?.result;
  const message = `the solution ${source.name} does not solve its level: ${closest && outcomeOf(closest)}`;
  throw new GameError(
    closest?.error?.code ?? "bad-config",
    message,
    closest?.error ?? { help: "complete the solution" },
  );
}
