import { GameError, orError } from "../../shared/engine/GameError.js";
import { LostBudget } from "../../shared/engine/LostBudget.js";
import type { DeclaredNotation, Leniency } from "../../shared/engine/Referee.js";
import { checkLeniency } from "../../shared/engine/Referee.js";
import { strictly, unplayed } from "../../shared/engine/Result.js";
import { AnswerPattern, judgeAnswer } from "../../shared/engine/reading/answer.js";
import { Source } from "../../shared/engine/Source.js";
import { type LogResult, logResult } from "../../shared/reports/json.js";
import { type Counts, NO_COUNTS } from "../Game.js";
import { givenBoard } from "./chooseBoard.js";
import { referee } from "./referee.js";

/** The options of `check`, which mirror the command's flags. */
export interface CheckOptions extends Leniency {
  /**
   * The text of the starting board, or of a collection in which each log finds its own. Without it, the board must be
   * in the game's own text.
   */
  readonly board?: string;
  /** Picks one level of a collection, by position or title. */
  readonly level?: number | string;
  /** Whether pulling is legal. If this is left out, it is legal on the course's board and on no other. */
  readonly pulls?: boolean;
  /** Makes a log `malformed` if its text has a warning. */
  readonly strict?: boolean;
  /** Your own glyphs for boards, or names for steps. */
  readonly notation?: DeclaredNotation;
  /** A regular expression. What its brackets catch in the last answer must be moves alone. A dot matches a line break too. */
  readonly answer?: string;
}

/** The judgement of one Sokoban log, as `--format json` gives it. */
export type CheckResult = LogResult<Counts>;

/** Judges each log in the text. There is always at least one result, and bad input is a verdict, never an exception. */
export function check(text: string, options: CheckOptions = {}): [CheckResult, ...CheckResult[]] {
  const judged = orError(() => judge(text, options));
  const results = judged instanceof GameError ? [unplayed("game", "error", judged, NO_COUNTS)] : judged;
  const { strict } = options;
  return results.map((result) => {
    const { error, ...rest } = strict ? strictly(result) : result;
    return logResult({ ...rest, error: error && { ...error, help: error.libraryHelp ?? error.help } });
  }) as [CheckResult, ...CheckResult[]];
}

/** Throws `bad-config`. */
function judge(text: string, { board, pulls, skipBlocked, stopAtWin, maxSteps, answer, ...rest }: CheckOptions) {
  checkLeniency({ maxSteps });
  // A copy, as a reader is kept for each notation, and the caller may change theirs.
  const notation = rest.notation && { ...rest.notation };
  const fault = notation && referee.notationFault(notation);
  if (fault) throw new GameError("bad-config", fault);
  const level = rest.level?.toString();
  const options = {
    ...(board === undefined ? { level, notation } : givenBoard(() => new Source("board", board), level, notation)),
    rules: { pulls, skipBlocked, stopAtWin, maxSteps },
    lostBudget: LostBudget.forGames(),
  };
  return judgeAnswer(
    referee,
    new Source("game", text),
    options,
    answer === undefined ? undefined : new AnswerPattern(answer),
  );
}
