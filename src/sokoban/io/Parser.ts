import { GameError, orError } from "../../shared/engine/GameError.js";
import { LIMITS } from "../../shared/engine/limits.js";
import type { DeclaredNotation, JudgeOptions } from "../../shared/engine/Referee.js";
import { findLogs } from "../../shared/engine/reading/findLogs.js";
import { type Grammar, isMoves, isNote, type LogLine, movesLine } from "../../shared/engine/reading/Grammar.js";
import { LineReader } from "../../shared/engine/reading/LineReader.js";
import { EMPTY_COMMENT } from "../../shared/engine/reading/runs.js";
import { Source } from "../../shared/engine/Source.js";
import { lineAt, lineBefore, linesOf, type Span, tidiedLog, unquoted } from "../../shared/engine/text/lines.js";
import { Board } from "../Board.js";
import type { Move } from "../moves/Move.js";
import { isSlc, readSlc } from "./collection/slc.js";
import { type Between, doubtingTitles, linesOfTitles, placeTitles, uncommented } from "./collection/titles.js";
import { CourseGrammar } from "./course/CourseLog.js";
import { COURSE_MOVE } from "./course/courseMoves.js";
import { hasCourseMove, hasHeader, headersIn, readGameFile } from "./course/headers.js";
import { DeclaredBoards } from "./declared.js";
import type { BoardBlock } from "./findBoards.js";
import { findBoards, foundBoard } from "./findBoards.js";
import type { FoundBoard } from "./Legend.js";
import { type Boards, haveSameLayout, type Level, openLevel, pickBoard } from "./Level.js";
import type { Log } from "./Log.js";
import { checkLog, joinedLog, LogTester } from "./Log.js";
import { LurdGrammar } from "./lurd/LurdGrammar.js";
import { LURD, Spelling } from "./lurd/Spelling.js";
import { DROPPED } from "./xsb/xsbBoard.js";

/** One level of a text. */
export interface ParsedLevel {
  /** Its position, from 1. */
  readonly number: number;
  readonly title: string | null;
  readonly board: Board;
}

/** A board in a file, if there is one, and the lines that belong to it: its moves, and the text around them. */
export interface Section {
  readonly board: FoundBoard | undefined;
  readonly lines: readonly LogLine[];
  /** A second board in a game file. It is allowed only if it shows where the log ends. */
  readonly lastBoard?: FoundBoard | undefined;
}

/** What a file holds. It is plain data: nothing has been played. */
export interface Contents extends Boards {
  readonly grammar: Grammar<Log>;
  readonly sections: readonly Section[];
  /** What an SLC file says of the whole collection, as lines such as `Copyright: Sample`. */
  readonly notes?: readonly string[];
  /** The log, if the text is one log and nothing else. */
  readonly onlyLog?: Log;
}

const UNDECLARED: DeclaredNotation = {};
/** One line of steps, as agents write them, has no board to find and no lines to sort. But `ddd` may be meant as WASD. */
const ONLY_STEPS = /^(?!d+$)(?:[lurd]{1,1000}|(?:(?:left|right|up|down)(?:, ?| |$)){1,1000})$/i;

/** Reads boards and moves from text in any notation. */
export class Parser {
  readonly #source: Source;
  readonly #notation: DeclaredNotation;
  readonly #bare: JudgeOptions["bare"];
  #contents: Contents | undefined;

  /** Takes the text of a file. Nothing is read until a method asks for it. */
  constructor(text: string);
  /**
   * A source that is `bare` is moves and nothing else.
   * @internal
   */
  constructor(source: Source, notation?: DeclaredNotation, bare?: JudgeOptions["bare"]);
  constructor(text: string | Source, notation = UNDECLARED, bare?: JudgeOptions["bare"]) {
    this.#bare = bare;
    this.#source = (text instanceof Source ? text : new Source("the text", text)).visible();
    this.#notation = notation;
  }

  /**
   * Finds the boards, and sorts every other line. Formats are told apart by content. Throws a GameError.
   * @internal
   */
  parse(): Contents {
    const isBare = () => this.#bare || (!this.#notation.moves && ONLY_STEPS.test(this.#source.text));
    this.#contents ??= isBare()
      ? parseMoves(this.#source, this.#notation, this.#bare === "lines")
      : parse(this.#source, this.#notation);
    return this.#contents;
  }

  /**
   * The only level, the one at a position, or the one that a user means by a text. Throws a GameError.
   * @internal
   */
  level(pick?: number | string): Level {
    return openLevel(this.parse(), pickBoard(this.parse(), pick), typeof pick === "string" ? pick : undefined);
  }

  /** The board. In a collection, `level` picks one by position or title. Throws a GameError. */
  board(level?: number | string): Board {
    return this.level(level?.toString()).board;
  }

  /** Every level, in order. Throws a GameError if one is broken. */
  levels(): ParsedLevel[] {
    return this.parse().boards.map(({ number, title, read }) => ({ number, title, board: read() }));
  }

  /**
   * The moves of the text's only log. Given the `board` that they are for, it also checks a header's size, as `check`
   * does. Throws a GameError. For a collection or a huge log, `check` is the better tool.
   */
  moves(board?: Board): Move[] {
    const { source, grammar, sections } = this.parse();
    const tester = new LogTester(LIMITS.steps);
    const [found, another] = sections.filter(hasLog).flatMap((section) => {
      const start = board ?? orError(() => section.board?.read());
      return findLogs(grammar, section.lines, start instanceof Board ? tester.on(start) : undefined);
    });
    if (!found) throw new GameError("no-moves", "the text holds no moves");
    if (another) throw new GameError("unsupported", "the text holds several logs", { help: "check() judges them all" });
    checkLog(source, found, board && { board }, LIMITS.steps);
    if (found.fault) throw found.fault;
    const moves: Move[] = [];
    found.log.read((move) => moves.push(move));
    return moves;
  }
}

/** Whether a section has a line that is moves, or may be. */
export function hasLog({ lines }: Section): boolean {
  return !lines.every(isNote);
}

/** What reading takes from a notation. */
interface Readers {
  readonly spelling: Spelling;
  readonly declared: DeclaredBoards | undefined;
  /** A `>` at the start of a line is mail's, unless it has been declared as a square or a step. */
  readonly hasMail: boolean;
}

/** They are made once for all the texts in a notation. */
const readers = new WeakMap<DeclaredNotation, Readers>();

/** The readers for a notation. */
export function readersOf(notation = UNDECLARED): Readers {
  const known = readers.get(notation);
  if (known) return known;
  const { board: glyphs, moves: steps } = notation;
  const spelling = steps ? new Spelling(steps) : LURD;
  const hasMail = !Object.values({ ...glyphs, ...steps })
    .flat()
    .includes(">");
  readers.set(notation, { spelling, declared: glyphs && new DeclaredBoards(glyphs, spelling), hasMail });
  return readersOf(notation);
}

/**
 * A text that is one log: steps, or the course's moves with or without a header. If it is `byLines`, no count or bracket
 * reaches from one line into the next.
 */
function parseMoves(source: Source, notation: DeclaredNotation, byLines: boolean): Contents {
  const text = tidiedLog(source.text);
  const first = Math.max(0, text.search(/\S/));
  const isCourseLog = /[(\d]/.test(text) && (COURSE_MOVE.test(text) || hasHeader(text));
  const [header] = isCourseLog ? headersIn(text, { start: first, end: text.length }) : [];
  const top = header?.offset === first ? [header] : [];
  const all = { start: top[0]?.end ?? first, end: text.trimEnd().length };
  const unstopped = ({ start, end }: Span) =>
    movesLine({ start, end: end - start > 1 && text[end - 1] === "." ? end - 1 : end });
  const spans = byLines
    ? Array.from(linesOf(text, all), ({ start, text }) => ({ start, end: start + text.length }))
    : [all];
  const lines = [...top, ...spans.map(unstopped)];
  const grammar = isCourseLog
    ? new CourseGrammar(source, text)
    : new LurdGrammar(source, text, readersOf(notation).spelling);
  const sections = [{ board: undefined, lines }];
  const onlyLog =
    byLines && !isCourseLog ? joinedLog(lines.map((line) => grammar.logOf([line]))) : grammar.logOf(lines);
  return { source, legend: undefined, grammar, boards: [], hasUnclearTitles: false, sections, onlyLog };
}

function parse(source: Source, notation: DeclaredNotation): Contents {
  source.requireContent();
  const tidy = tidiedLog(source.text);
  const { spelling, declared, hasMail } = readersOf(notation);
  const legend = declared?.legend;
  if (isSlc(tidy)) {
    const grammar = new LurdGrammar(source, tidy, spelling);
    return { source, legend, grammar, ...readSlc(source, tidy), hasUnclearTitles: false, sections: [] };
  }
  const text = hasMail ? unquoted(tidy, DROPPED) : tidy;
  const inSteps = hasHeader(text)
    ? undefined
    : parseSteps(new LurdGrammar(source, uncommented(text), spelling), declared);
  const isCourseLog = !inSteps || (inSteps.sections.length === 1 && inSteps.sections[0]?.lines.some(hasCourseMove));
  const { grammar, boards, hasUnclearTitles, sections } = isCourseLog
    ? parseCourseLogs(new CourseGrammar(source, text), declared)
    : inSteps;
  return { source, legend, grammar, boards, hasUnclearTitles, sections };
}

/** A file of logs in steps is a collection, if only of one board or none. */
function parseSteps(grammar: Grammar<Log>, declared: DeclaredBoards | undefined) {
  const reader = new LineReader(grammar);
  return parseCollection(grammar, findBoards(grammar.text, declared), (span) => reader.read(span));
}

/** A file of course logs is one game, unless it has several levels, each below a title that starts with `;`. */
function parseCourseLogs(grammar: Grammar<Log>, declared: DeclaredBoards | undefined) {
  const { source, text } = grammar;
  // Rows with no player are a banner of comments.
  const blocks = findBoards(text, declared).filter(({ isPlayable }) => isPlayable);
  const isTitled = (span: Span) => /(?:^|[\r\n]) *;.*$/.test(text.slice(span.start, span.end).trimEnd().slice(-999));
  const showsOneLevel = () => {
    const [start, end] = blocks.map((block) => orError(foundBoard(source, text, block, 1, null).read));
    return start instanceof Board && end instanceof Board && haveSameLayout(start, end);
  };
  const areTitled = blocks.length > 1 && spansAround(blocks, text).slice(0, -1).every(isTitled);
  if (!areTitled || (blocks.length === 2 && showsOneLevel())) return parseGameFile(grammar, blocks);
  const reader = new LineReader(grammar);
  return parseCollection(grammar, blocks, (span) => readGameFile(reader, [span]));
}

/** The course's game file: a header and moves, and perhaps a board above, among or below them. */
function parseGameFile(grammar: Grammar<Log>, blocks: readonly BoardBlock[]) {
  const { source, text } = grammar;
  const [board, lastBoard, third] = blocks
    .slice(0, 3)
    .map((block, at) => foundBoard(source, text, block, at + 1, null));
  if (third) throw secondBoard(lastBoard as FoundBoard);
  // A line such as `Board:` belongs to the board below it.
  const labelled = blocks.map((block) => {
    const above = lineBefore(text, block.top);
    const isLabel = above && /^[\s;]*([a-z]{2,} ){0,2}(board|level|map)( \d+)?:?$/i.test(above.text);
    return isLabel ? { ...block, top: above.start } : block;
  });
  const lines = readGameFile(new LineReader(grammar), spansAround(labelled, text));
  return { grammar, boards: board ? [board] : [], hasUnclearTitles: false, sections: [{ board, lines, lastBoard }] };
}

/** The error for a board in a game file that is neither its first, nor the position at the end of its log. */
export function secondBoard(board: FoundBoard): GameError {
  return new GameError("bad-board", "a game file holds one board, and this is a second", {
    place: board.place(),
    help: "keep the starting board only, with nothing between its rows",
  });
}

/** Any number of boards, each with its title, its notes and its logs. */
function parseCollection(grammar: Grammar<Log>, blocks: readonly BoardBlock[], linesIn: (span: Span) => LogLine[]) {
  const { source, text } = grammar;
  const betweens: Between[] = [];
  for (const [index, span] of spansAround(blocks, text).entries()) {
    const read = linesIn(span);
    const between = { lines: read, blanksBelow: blanksBelow(text, read.at(-1), span) };
    const place = { isFirst: index === 0, isLast: index === blocks.length, isCollection: blocks.length > 1 };
    betweens.push({ ...between, lines: doubtingTitles(between, betweens.at(-1)?.lines.at(-1)?.text ?? "", place) });
  }

  const { headings, isUnclear } = placeTitles(betweens);
  const boards = headings.map(({ title, start }, index) =>
    foundBoard(source, text, blocks[index] as BoardBlock, index + 1, title?.text ?? null, start?.offset),
  );
  const taken = linesOfTitles(
    headings,
    betweens.some(({ lines }) => lines.some(isMoves)),
  );
  // In a collection, the notes that head a board say nothing about the logs above them.
  const headsBoard = (line: LogLine, index: number) =>
    boards.length > 1 && line.offset >= (boards[index]?.start ?? text.length) && isNote(line);
  const [head = [], ...below] = betweens.map(({ lines }, index) =>
    lines.filter((line) => !taken.has(line) && !headsBoard(line, index)),
  );
  const [board, another] = boards;
  const withSections = (sections: Section[]) => ({ grammar, boards, hasUnclearTitles: isUnclear, sections });
  if (another) {
    // Above a collection's first board, unclear lines are only its preface.
    const preface = head.some(isMoves) ? [{ board: undefined, lines: head }] : [];
    return withSections([...preface, ...below.map((lines, index) => ({ board: boards[index], lines }))]);
  }
  // A lone board may stand below its moves, so it has the lines on both sides. It parts them as a heading would.
  const lines = board ? [...head, headingAt(board.offset), ...(below[0] ?? [])] : head;
  return withSections([{ board, lines }]);
}

/** What the boards leave of a text: the span before each one, and the span after the last. */
function spansAround(blocks: readonly BoardBlock[], text: string): Span[] {
  return [...blocks, undefined].map((block, index) => ({
    start: blocks[index - 1]?.end ?? 0,
    end: block?.top ?? text.length,
  }));
}

/** How many blank lines end a span. */
function blanksBelow(text: string, last: LogLine | undefined, { start, end }: Span): number {
  let blanks = 0;
  for (let at = last ? lineAt(text, last.end).end : start; at < end; at = lineAt(text, at).end) blanks++;
  return blanks;
}

function headingAt(offset: number): LogLine {
  return { kind: "comment", role: "heading", text: EMPTY_COMMENT, offset, blanks: 1, start: offset, end: offset };
}
