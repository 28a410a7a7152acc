// Everything that happens to a file's logs before they are played: they are found, given boards, and checked.

import { GameError, orError } from "../../shared/engine/GameError.js";
import { LIMITS, tooMany } from "../../shared/engine/limits.js";
import { type FoundLog, findLogs } from "../../shared/engine/reading/findLogs.js";
import type { LogLine } from "../../shared/engine/reading/Grammar.js";
import type { FoundBoard } from "../io/FoundBoard.js";
import { rulesOn } from "../io/Level.js";
import type { Log, Survey } from "../io/Log.js";
import { checkLog, tooManySteps } from "../io/Log.js";
import { LogTester, tooManySquares } from "../io/LogTester.js";
import type { Contents, Section } from "../io/Parser.js";
import { type BoardChoice, chooseBoard, type SokobanOptions } from "./chooseBoard.js";
import { noBoard } from "./fileErrors.js";
import { splitByLevel } from "./splitByLevel.js";

/** A log that is ready to be played on its level, or else has a fault. */
export interface PreparedLog extends BoardChoice {
  readonly found: FoundLog<Log>;
  readonly survey?: Survey;
}

/** The lines that belong to one level, and the logs in them. */
export interface LevelLogs {
  /** The level's board in the same file, if it has one there. */
  readonly own: FoundBoard | undefined;
  readonly choice: BoardChoice;
  readonly lines: readonly LogLine[];
  readonly logs: readonly PreparedLog[];
}

/** Finds the logs of some sections, and the board of each. Throws `too-large`. */
export function prepareLogs(file: Contents, sections: readonly Section[], options: SokobanOptions): LevelLogs[] {
  const { collection, rules, maxSteps = LIMITS.steps } = options;
  const tester = new LogTester(maxSteps);
  const byFile = collection?.ofFile(file.source.name);
  const levels = sections.flatMap((section) => {
    const parts =
      collection && !section.board
        ? splitByLevel(section.lines, byFile, collection)
        : [{ lines: section.lines, named: byFile, namedAgain: undefined }];
    return parts.map(({ lines, named, namedAgain }) => {
      const choice = chooseBoard(file, section, named, options, tester);
      const { level, fault } = choice;
      const solves = level && !fault ? tester.on(level.board, rulesOn(level, rules)) : undefined;
      const logs = findLogs(file.grammar, lines, solves).map((found, index) => {
        const its = index > 0 && namedAgain ? chooseBoard(file, section, namedAgain(found), options, tester) : choice;
        return prepared(file, found, its, options);
      });
      return { own: section.board, choice, lines, logs };
    });
  });
  requireWithinLimits(levels, options);
  return levels;
}

/** Checks a log's text, and then that it has a board that fits. A fault in its text outranks one of its board. */
function prepared(
  file: Contents,
  found: FoundLog<Log>,
  { level, fault }: BoardChoice,
  options: SokobanOptions,
): PreparedLog {
  const { collection, maxSteps = LIMITS.steps } = options;
  const survey = orError(() => checkLog(file.source, found, fault ? undefined : level, maxSteps));
  if (survey instanceof GameError) {
    // Where logs are paired with levels, a malformed one still says which level it is for.
    const isNamed = collection || survey.code === "board-size";
    return { found, level: isNamed ? level : undefined, fault: { verdict: "malformed", error: survey } };
  }
  if (level || fault) return { found, survey, level, fault };
  return { found, survey, fault: { verdict: "error", error: noBoard(file.source, survey) } };
}

function requireWithinLimits(levels: readonly LevelLogs[], options: SokobanOptions): void {
  const { maxSteps = LIMITS.steps, maxLogs = LIMITS.entries } = options;
  let [logs, steps, squares] = [0, 0, 0];
  for (const { survey, level } of levels.flatMap(({ logs }) => logs)) {
    steps += survey?.steps ?? 0;
    squares += survey && level ? level.board.width * level.board.height : 0;
    if (++logs > maxLogs) throw tooMany("logs", maxLogs);
    if (steps > maxSteps) throw tooManySteps(maxSteps);
    if (squares > LIMITS.sokobanSquares) throw tooManySquares();
  }
}
