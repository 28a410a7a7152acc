import type { Diagnostic } from "../../shared/engine/GameError.js";
import { GameError } from "../../shared/engine/GameError.js";
import { LIMITS } from "../../shared/engine/limits.js";
import type { Verdict } from "../../shared/engine/Result.js";
import { isMoves, isNote } from "../../shared/engine/reading/Grammar.js";
import { Source } from "../../shared/engine/Source.js";
import { plural } from "../../shared/engine/text/words.js";
import { CourseGrammar, writeCourseLog } from "../io/course/CourseLog.js";
import type { FoundBoard } from "../io/Legend.js";
import type { Level } from "../io/Level.js";
import { openLevel, rulesOn } from "../io/Level.js";
import type { Contents, Section } from "../io/Parser.js";
import { hasLog, Parser } from "../io/Parser.js";
import { writeBoard } from "../io/write.js";
import { fitsXsb, walled } from "../io/xsb/xsbBoard.js";
import type { SokobanOptions } from "./chooseBoard.js";
import { type Played, pickedBoard, playAll } from "./judgeFile.js";
import type { NewLog } from "./SolutionFile.js";
import { isSavedGame, levelText, SolutionFile, stepsText } from "./SolutionFile.js";

/** A log that is not converted because of its verdict. */
export class Refusal extends GameError {
  constructor(
    diagnostic: Diagnostic,
    readonly verdict: Verdict,
  ) {
    super(diagnostic.code, diagnostic.message, diagnostic);
  }
}

/** A level and the logs to write with it. */
interface Item {
  readonly title: string | null;
  /** Its board in the same file, if it has one there. */
  readonly found: FoundBoard | undefined;
  readonly level: Level;
  readonly logs: readonly Played[];
}

/** A file in its new notation, and whether that has another rule on pulls than the file was judged by. */
interface Converted {
  readonly text: string;
  /** Whether the text has every line of the file. */
  readonly isWhole: boolean;
  readonly changesRules: boolean;
}

/**
 * Rewrites a file's boards and logs in the other notation, with the same verdicts, steps and pushes. A file of XSB
 * boards keeps its text, and gains LURD for the logs that are spelled otherwise. Throws a GameError.
 */
export function convert(given: Source, options: SokobanOptions, to: "course" | "sok"): Converted {
  const parser = new Parser(given, options.notation);
  const file = parser.parse();
  const { source, boards, sections } = file;
  const picked = to === "course" || options.level !== undefined ? pickedBoard(file, options) : undefined;

  // By their board in this file, or else by the number of the level that they are paired with.
  const logsOf = new Map<FoundBoard | number | undefined, Played[]>(
    (picked ? [picked] : boards).map((board) => [board, []]),
  );
  if (boards.length === 0 || sections.some((section) => hasLog(section) && (!picked || section.board === picked))) {
    const stepLimit = to === "course" ? LIMITS.convertedSteps : LIMITS.steps;
    playAll(parser, source.name, { ...options, stepLimit }).forEach((log) => {
      const board = log.board ?? log.result.level?.number;
      if (!logsOf.has(board)) logsOf.set(board, []);
      logsOf.get(board)?.push(log);
    });
  }

  // A file's logs are all in one notation, so those that cannot stand beside LURD stay only as comments.
  const staysXsb = to === "sok" && !options.notation?.board;
  const isForeign = file.grammar instanceof CourseGrammar || options.notation?.moves !== undefined;
  const text = staysXsb && isForeign ? withLogsCommented(given.text, file) : given.text;
  const kept = text === given.text ? file : new Parser(new Source(given.name, text)).parse();
  const twinOf = (board: FoundBoard | undefined) => kept.boards[(board?.number ?? 0) - 1] as FoundBoard;
  const own = new SolutionFile(text, kept, picked && [twinOf(picked)], undefined);
  const hasOwnBoards = [...logsOf].every(
    ([key, logs]) => typeof key === "object" && logs.every(({ level }) => !level || level.board.equals(key.read())),
  );
  const keepsText = staysXsb && own.keepsText && hasOwnBoards;

  const items = [...logsOf].map(([key, all]): Item => {
    const entry = typeof key === "number" ? undefined : key;
    const logs =
      to === "sok"
        ? all.filter(({ result }) => !(keepsText && isSavedGame(result) && result.error))
        : [all.find(({ result }) => result.verdict === "solved") ?? all[0] ?? []].flat();
    for (const { result } of logs) if (result.error) throw new Refusal(result.error, result.verdict);
    const level = logs[0]?.level ?? openLevel(file, entry as FoundBoard);
    return { title: entry?.title ?? logs[0]?.result.level?.title ?? null, found: entry, level, logs };
  });
  if (to === "course" && items.length > 1) {
    const message = `${source.name} has logs for ${plural(items.length, "level")}, and a game file holds one`;
    throw new GameError("no-level", message, { help: "put that level's log in a file of its own, or convert to sok" });
  }
  const { pulls } = rulesOn({ notation: to === "sok" ? "xsb" : to });
  const spelled = new Set(
    file.sections.filter((section) => isForeign || !isPlainLurd(file, section)).map(({ board }) => board),
  );
  const parts = items.map((item, index) => {
    const { found, title, level, logs } = item;
    if (to === "course") return `${writeCourse(item)}\n`;
    if (keepsText)
      return own.part(twinOf(found), spelled.has(found) ? logs.map((log) => lurdLog(source, level, log)) : []);
    const board = `${writeBoard(fitsXsb(level.board) ? level.board : walled(level.board), "xsb")}\n`;
    const head = levelText(index === 0 ? file.notes : undefined, title, board, found?.notes);
    return [head, ...logs.map((log) => `${stepsText(lurdLog(source, level, log))}\n`)].join("\n");
  });
  return {
    text: parts.join(keepsText ? "" : "\n"),
    isWhole: keepsText && own.isWhole && options.level === undefined && kept === file,
    changesRules: items.some(({ level }) => rulesOn(level, options.rules).pulls !== pulls),
  };
}

/** The text with `::` before each line of its logs. */
function withLogsCommented(text: string, { source, sections }: Contents): string {
  const lines = text.split(/(?<=\n|\r(?!\n))/);
  for (const { offset, end } of sections.flatMap((section) => section.lines.filter((line) => !isNote(line)))) {
    const last = source.lineAt(Math.max(offset, end - 1));
    for (let at = source.lineAt(offset) - 1; at < last; at++) lines[at] = `:: ${lines[at]}`;
  }
  return lines.join("");
}

function writeCourse({ level: { board }, logs }: Item): string {
  const written = logs.map(({ moves, result }) => writeCourseLog(board, moves, result.verdict === "solved"));
  return [writeBoard(board, "course"), ...written].join("\n\n");
}

/** Whether any Sokoban program can read a section's logs as they stand. */
function isPlainLurd({ grammar }: Contents, { lines }: Section): boolean {
  return lines
    .filter(isMoves)
    .every(({ label, start, end }) => !label && !/[^lurd\d()*\s]/i.test(grammar.text.slice(start, end)));
}

/** A log to write as LURD. Throws `unsupported` if it has no such form. */
function lurdLog(source: Source, { board }: Level, { result, moves, pullAt }: Played): NewLog {
  const { steps } = result.counts;
  const isSolved = result.verdict === "solved";
  if (pullAt !== undefined) {
    throw new GameError("unsupported", "a pull has no LURD form", {
      place: source.place(pullAt),
      help: "keep this log in the course's notation, or solve the level by pushing",
    });
  }
  if (steps === 0 || (isSolved && board.find(({ kind }) => kind === "crate").length === 0)) {
    const kind = steps === 0 ? "a log with no steps" : "a board with no crates is solved only by F, which";
    throw new GameError("unsupported", `${kind} has no LURD form`, {
      help: "convert the board alone, from a file with no moves",
    });
  }
  return { moves, isSolved };
}
