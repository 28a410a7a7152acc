// Everything that happens to a file's logs before they are played: they are found, given boards, and checked.

import { GameError, orError } from "../../shared/engine/GameError.js";
import { LIMITS, tooMany } from "../../shared/engine/limits.js";
import type { DeclaredNotation } from "../../shared/engine/Referee.js";
import { firstOf } from "../../shared/engine/Referee.js";
import { type FoundLog, findLogs } from "../../shared/engine/reading/findLogs.js";
import { type LogLine, noMovesFound } from "../../shared/engine/reading/Grammar.js";
import { isKeyLine } from "../../shared/engine/reading/runs.js";
import type { Source } from "../../shared/engine/Source.js";
import { listed, plural } from "../../shared/engine/text/words.js";
import type { FoundBoard } from "../io/Legend.js";
import { rulesOn } from "../io/Level.js";
import { checkLog, type Log, LogTester, type Survey, tooManySquares, tooManySteps } from "../io/Log.js";
import type { Contents, Section } from "../io/Parser.js";
import { splitByLevel } from "./Collection.js";
import { type BoardChoice, chooseBoard, type SokobanOptions } from "./chooseBoard.js";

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
  const { collection, rules, stepLimit = LIMITS.steps } = options;
  const tester = new LogTester(stepLimit);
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
  const { collection, stepLimit = LIMITS.steps } = options;
  const survey = orError(() => checkLog(file.source, found, fault ? undefined : level, stepLimit));
  if (survey instanceof GameError) {
    // Where logs are paired with levels, a malformed one still says which level it is for.
    const isNamed = collection || survey.code === "board-size";
    return { found, level: isNamed ? level : undefined, fault: { verdict: "malformed", error: survey } };
  }
  if (level || fault) return { found, survey, level, fault };
  return { found, survey, fault: { verdict: "error", error: noBoard(file.source, survey) } };
}

function requireWithinLimits(levels: readonly LevelLogs[], options: SokobanOptions): void {
  const { stepLimit = LIMITS.steps, maxLogs = LIMITS.entries } = options;
  let [logs, steps, squares] = [0, 0, 0];
  for (const { survey, level } of levels.flatMap(({ logs }) => logs)) {
    steps += survey?.steps ?? 0;
    squares += survey && level ? level.board.width * level.board.height : 0;
    if (++logs > maxLogs) throw tooMany("logs", maxLogs);
    if (steps > stepLimit) throw tooManySteps(stepLimit);
    if (squares > LIMITS.sokobanSquares) throw tooManySquares();
  }
}

/** How a log is written, for a message. */
export const USUAL_LOGS = 'a header such as "4 8,8" and moves such as W(N;1), or letters such as uuRRd';

/** A board that the example in the course's assignment, `W(N;1) P(E;2)`, solves. */
const SAMPLE_BOARD = `7|#|#|#|#|#|#|#|#|
6|#|_|_|_|_|_|_|#|
5|#|_|_|_|_|_|_|#|
4|#|_|_|_|_|_|_|#|
3|#|_|_|X|_|+|_|#|
2|#|_|O|_|_|_|_|#|
1|#|_|_|_|_|_|_|#|
0|#|#|#|#|#|#|#|#|
  0 1 2 3 4 5 6 7`;

/** A well-formed log with nothing to be played on. This is often a newcomer's first message. */
function noBoard({ name }: Source, { size }: Survey): GameError {
  const kind = size ? ` for a board ${size.width} wide and ${size.height} high` : "";
  const help = [
    "a log does not say where the walls and crates are. Give its starting board in one of these ways:",
    "  - name it: --board FILE",
    "  - paste it into the game file, above or below the moves",
    "  - save it beside the game file, as board.txt",
  ];
  if (size) help.push("To try things out, use this sample board, which W(N;1) P(E;2) solves:");
  return new GameError("no-board", `the log in ${name} is well formed${kind}, but there is no board to play it on`, {
    help: help.join("\n"),
    libraryHelp: [
      help[0],
      "  - pass its text as the board",
      "  - put it above or below the moves",
      ...help.slice(4),
    ].join("\n"),
    sample: size && SAMPLE_BOARD,
  });
}

/** A file with no log. Of the `lines` around a lone board, one below it may have been meant as one. */
export function noMoves(
  { source, boards, grammar }: Contents,
  level: FoundBoard | undefined,
  lines: readonly LogLine[],
  { moves }: DeclaredNotation = {},
): GameError {
  const form = moves
    ? `a list of steps: ${listed(Object.entries(moves).map(([way, name]) => `${firstOf(name)} for ${way}`))}`
    : USUAL_LOGS;
  const [board] = boards;
  if (!board) return noMovesFound(grammar, form);
  const message = level
    ? `level ${level.number} of ${source.name} has no moves`
    : `${source.name} holds ${plural(boards.length, "board")} but no moves`;
  const note = lines.find((line) => line.kind === "note" && line.offset > board.offset && !isKeyLine(line));
  const help = `write the moves below their board${note ? `, as ${form}` : ""}`;
  return new GameError("no-moves", `${message}, so there is nothing to check`, {
    place: note && source.place(note.offset, note.text.length),
    label: note && "this was taken for a note",
    help: `${help}, or check a file of moves and name this one with --board`,
    libraryHelp: `${help}, or give this text as the board of another`,
  });
}
