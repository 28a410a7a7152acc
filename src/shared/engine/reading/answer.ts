// A log that stands within other text, such as a model's reply, is found by a pattern.
import { GameError } from "../GameError.js";
import type { JudgeOptions, Referee, StartingBoard } from "../Referee.js";
import { type Result, type Tally, unplayed } from "../Result.js";
import { Source } from "../Source.js";

/** What keeps a text from being the pattern of an answer, in words that follow its name, if anything does. */
export function patternFault(pattern: string): string | undefined {
  try {
    // With an empty alternative a pattern matches anything, and so shows how many groups it has.
    const groups = Number(new RegExp(`${pattern}|`).exec("")?.length) - 1;
    return groups > 0 ? undefined : "needs a group in brackets around the log, as in ^Solution: (.*)$";
  } catch (error) {
    return `must be a regular expression: ${(error as Error).message.replace(/.*: /, "")}`;
  }
}

/** The pattern of an answer in which a dot also matches a line break. Throws `bad-config`. */
export function answerPattern(pattern: string): RegExp {
  const fault = patternFault(pattern);
  if (fault) throw new GameError("bad-config", `the pattern of the answer ${fault}`);
  return new RegExp(pattern, "dgms");
}

/** Judges what the first group of `answer` catches the last time, or with no pattern the whole text. */
export function judgeAnswer<L extends StartingBoard, G, M, Counts extends Tally>(
  referee: Referee<L, G, M, Counts>,
  source: Source,
  options: JudgeOptions<L, G, M>,
  answer: RegExp | undefined,
): Result<Counts>[] {
  const log = answer ? answerIn(source, answer) : source;
  const results =
    log instanceof GameError
      ? [unplayed(source.name, "malformed", log, referee.noCounts)]
      : referee.judge(log, options);
  const lacksCount = (result: Result) => options.rules?.skipBlocked && result.skipped === undefined;
  return results.map((result) => (lacksCount(result) ? { ...result, skipped: 0 } : result));
}

/** What stands before the answer is blanked, so that an error has the line and the column of the whole text. */
function answerIn({ name, text }: Source, answer: RegExp): Source | GameError {
  const match = [...text.matchAll(answer)].at(-1);
  const [start = 0, end = 0] = match?.indices?.[1] ?? [];
  const log = text.slice(start, end);
  if (log.trim() === "") {
    const pattern = answer.source.replaceAll("\\/", "/");
    const problem = match ? `the answer in ${name} is empty` : `nothing in ${name} matches the pattern of an answer`;
    return new GameError("no-answer", problem, { help: `put the moves where the brackets are in ${pattern}` });
  }
  return new Source(name, text.slice(0, start).replace(/[^\r\n]+/g, ({ length }) => " ".repeat(length)) + log);
}
