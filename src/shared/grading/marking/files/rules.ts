// A level's mark is released only if we understood all that was handed in for it. These are the rules that say so.

import { GameError } from "../../../engine/GameError.js";
import { preferring } from "../../../engine/lists.js";
import type { PartBudget, PartFinder, StartingBoard } from "../../../engine/Referee.js";
import type { Result } from "../../../engine/Result.js";
import type { Source } from "../../../engine/Source.js";
import { listed, plural } from "../../../engine/text/words.js";
import type { AssignedLevel, Assignment } from "../../assignment/Assignment.js";
import { ARCHIVE } from "../../intake/fileKinds.js";
import type { Excerpt, Hold } from "../../intake/Student.js";
import { excerptOf, hold } from "../../intake/Student.js";
import { plainText } from "../../intake/uploads.js";
import { answerOf, blankAnswer, boardOf, mostOf } from "../answers.js";
import type { Answer, LevelWork } from "../Marks.js";
import type { Candidate, LevelFiles } from "./levelFiles.js";
import type { WorkFile } from "./readWork.js";

/** What the rules need to know of a student's files as a whole. */
export interface AllWork {
  readonly assignment: Assignment;
  /** The files that are not the log of any level. */
  readonly otherWork: readonly WorkFile[];
  /** The logs that do not solve their own level, or that may have lines below the move at which the game stops. */
  readonly failing: readonly Candidate[];
  /** A file that Canvas has numbered, as it does when a name is handed in again. */
  readonly resubmitted: WorkFile | undefined;
  /** All of the student's searches share this. */
  readonly budget: PartBudget;
  partsOf(file: WorkFile): PartFinder<StartingBoard> | undefined;
  judge(file: WorkFile, level: AssignedLevel): Candidate;
}

/** A hold, with what the work in question earns. With no `answer`, we could not read the file, so it may earn full marks. */
interface Finding {
  readonly hold: Hold;
  readonly file?: WorkFile | undefined;
  readonly answer?: Answer | undefined;
  /** Whether the instructor may choose the whole file instead. */
  readonly isRival?: boolean;
}

/** Applies the rules to one level. */
export function levelWork(all: AllWork, files: LevelFiles): LevelWork {
  const { level, counted, tied, candidates } = files;
  const answer =
    counted?.answer ??
    (tied.length > 0
      ? blankAnswer("ambiguous", "several files differ, and nothing says which counts")
      : blankAnswer("missing", `no file such as ${fileNameFor(all, level)} was found`));
  const isSolved = answer.status === "solved";

  const findings = [
    counted ? fileIsPlain(all, level, counted) : [],
    isSolved ? [] : thereIsNoOtherWork(all, files),
    answer.earned === level.points ? [] : noPartEarnsMore(all, level, counted),
    noOtherFileEarnsMore(all, files),
    candidates.length === 0 ? nothingWasLeftBehind(all, level) : [],
  ].flat();
  return {
    answer,
    files: candidates.map(({ file }) => file),
    holds: [...new Set(findings.map(({ hold }) => hold)), ...files.holds],
    best: bestOf(all, level, findings),
    rivals: findings.flatMap(({ answer, isRival }) => (isRival && answer) || []),
  };
}

/** Rule 1. The file is one log of at least one move, or several that all solve, with no note among the moves. */
function fileIsPlain(all: AllWork, level: AssignedLevel, { file, answer, results }: Candidate): Finding[] {
  const { path } = file.item;
  const unclear = (topic: string, reason: string, advice: string, line?: number) => [
    {
      file,
      hold: {
        ...hold("not-understood", reason, "read it, and give the mark that it deserves", [path]),
        topic,
        advice,
        excerpt: excerptIn(file, line),
      },
    },
  ];
  const plainly = `hand in the moves alone, as plain text, in ${fileNameFor(all, level)}`;
  if (file.source instanceof GameError || answer.error?.code === "too-large")
    return [{ file, hold: { ...hold("unreadable", answer.outcome, UNREADABLE_HELP, [path]), advice: plainly } }];
  if (answer.status === "malformed" || answer.status === "error")
    return unclear(
      `a file that is not a game: ${answer.error?.code}`,
      `${path} is not a game: ${answer.error?.message}`,
      "correct the error",
      answer.error?.place?.line,
    );
  if (results.length > 1 && results.some(({ verdict }) => verdict !== "solved"))
    return unclear(
      "several logs in one file",
      `${path} has ${plural(results.length, "log")}, and not all of them solve the level`,
      "keep only the log that counts",
    );
  if (answer.status === "unfinished" && answer.counts?.moves === 0 && !answer.skipped)
    return unclear("a log with no move", `${path} has no move`, plainly);

  // A note above or below the log can change the mark only if there is more to earn.
  const note = results.find(
    ({ unreadNote }) => unreadNote && (unreadNote.isInside || answer.earned !== level.points),
  )?.unreadNote;
  if (!note) return [];
  const topic = note.isInside ? "a note between the moves" : "a note that has moves in it";
  return unclear(
    topic,
    `line ${note.line} of ${path} is ${topic}`,
    "write moves on lines of their own, and start each note with //",
    note.line,
  );
}

const UNREADABLE_HELP = "open it, or get it again and put it in the download";

/** Rule 2. Beside a level that is not solved there is no other work, as its solution may be in there. */
function thereIsNoOtherWork(all: AllWork, { level, candidates }: LevelFiles): Finding[] {
  const own = new Set(candidates.map(({ file }) => file));
  const others = all.otherWork.filter((file) => !own.has(file));
  const [first] = others;
  if (!first) return [];
  const paths = others.map(({ item }) => item.path);
  const names = [...new Set(others.flatMap(({ name, isTyped }) => (isTyped ? [] : name)))];
  const solution = solutionIn(all, others, level);
  const { file = first, answer } = solution ?? {};
  const isDamaged = !solution && file.sha256 === null && file.source instanceof GameError;
  const what = first.isTyped ? `${first.item.path}, which was typed into the site` : listed(paths, 3);
  const found: Hold = {
    code: isDamaged ? "unreadable" : "unmatched-file",
    topic: solution
      ? "a solution under another name"
      : `other work: ${listed(names, 3) || "text that was typed into the site"}`,
    reason: solution
      ? `${file.item.path} solves ${level.name}, but is not named ${fileNameFor(all, level)}`
      : `${level.name} is not solved, and its solution may be in ${what}${isDamaged ? ` (${file.source.message})` : ""}`,
    help: isDamaged ? UNREADABLE_HELP : "look for a solution in it",
    advice: `put the moves for ${level.name} in ${fileNameFor(all, level)}, and hand in nothing but logs`,
    files: paths,
    excerpt: excerptIn(file),
    // An archive is as likely to be all of their work.
    ignorable: solution ? [] : names.filter((name) => !ARCHIVE.test(name)),
  };
  return [{ hold: found, file, answer, isRival: true }];
}

/** Only so many of a student's other files are played on each level, to save the instructor from looking. */
const MOST_TRIED = 5;

function solutionIn(
  { judge, budget }: AllWork,
  files: readonly WorkFile[],
  level: AssignedLevel,
): Candidate | undefined {
  for (const file of files.filter(({ source }) => !(source instanceof GameError)).slice(0, MOST_TRIED)) {
    const { length } = (file.source as Source).text;
    if (budget.left < 2 * length) continue;
    budget.left -= length;
    const candidate = judge(file, level);
    if (candidate.answer.status === "solved") return candidate;
  }
  return undefined;
}

/** Rule 3. No part of the level's file would earn more, and no part of a log that fails on its own level solves this one. */
function noPartEarnsMore(all: AllWork, level: AssignedLevel, counted: Candidate | undefined): Finding[] {
  const { budget, failing } = all;
  const board = boardOf(level);
  const search = ({ file }: Candidate, own: Result | undefined): Finding | undefined => {
    const part = all.partsOf(file)?.bestOn(board, own, budget);
    const answer = part && { ...answerOf(level, part.result), ...factsOf(file) };
    if (!answer || (answer.earned ?? 0) <= (counted?.answer.earned ?? 0)) return undefined;
    const { path } = file.item;
    const found = own
      ? {
          ...hold("other-reading", `${path} would earn more ${part.how}`, "look at that line", [path]),
          topic: TOPICS[part.kind],
          advice: part.advice,
        }
      : {
          ...hold(
            "unmatched-file",
            `${path} has moves that solve ${level.name}`,
            "see whether the files were mixed up",
            [path],
          ),
          topic: "a solution in another level's file",
          advice: `put those moves alone in ${fileNameFor(all, level)}`,
        };
    return { hold: { ...found, excerpt: excerptIn(file, part.line) }, file, answer };
  };

  const own = counted?.answer.evidence?.result;
  let finding = counted && own && search(counted, own);
  for (const other of own?.verdict === "solved" ? [] : failing) {
    if (finding?.answer?.status === "solved" || budget.left < 0) break;
    if (other !== counted) finding = search(other, undefined) ?? finding;
  }
  if (finding || budget.left >= 0) return finding ? [finding] : [];
  const reason = "the logs are too long to search for a part that earns more";
  return [
    {
      file: counted?.file,
      hold: {
        ...hold("not-understood", reason, "watch the replay"),
        topic: "logs that are too long to search",
        advice: "hand in shorter logs",
      },
    },
  ];
}

const TOPICS = {
  name: "a name that is played as moves",
  lines: "a part of the log that earns more",
  letters: "steps in other letters",
};

/** Rule 4. No other file that is named for the level could earn more. One that we cannot read could earn full marks. */
function noOtherFileEarnsMore(all: AllWork, { level, candidates, counted, tied }: LevelFiles): Finding[] {
  const most = (answer: Answer) => mostOf(all.assignment.deadline, answer);
  const isTied = new Set(tied);
  const couldEarnMore = (other: Candidate) =>
    other !== counted &&
    (isTied.has(other) ||
      most(other.isRead ? other.answer : fullMarks(level, other.file)) > (counted ? most(counted.answer) : -1));
  const better = candidates.filter(couldEarnMore);
  const [read, unread] = [better.filter(({ isRead }) => isRead), better.filter(({ isRead }) => !isRead)];
  const pathsOf = (some: readonly Candidate[]) => some.map(({ file }) => file.item.path);

  const scored = [counted ?? [], read]
    .flat()
    .map(({ file, answer }) => `${file.item.path} (${answer.status}, ${most(answer)})`);
  const rivals: Hold = {
    ...hold(
      "rival-files",
      `more than one file could count for ${level.name}: ${listed(scored, 4)}`,
      "choose the file that counts",
      pathsOf(read),
    ),
    topic: "several files for one level",
    advice: `keep only one file for ${level.name}`,
  };
  const reason = `${listed(pathsOf(unread), 3)} ${unread.length > 1 ? "are" : "is"} named for ${level.name}, but cannot be read as its log`;
  const unreadable: Hold = {
    ...hold("unmatched-file", reason, "look for a solution in it", pathsOf(unread)),
    topic: "a file for a level that cannot be read as its log",
    advice: `hand in the moves as plain text, in ${fileNameFor(all, level)}, and no other file for that level`,
    excerpt: unread[0] && excerptIn(unread[0].file),
  };
  return [
    ...read.map(({ file, answer }) => ({ hold: rivals, file, answer, isRival: true })),
    ...unread.map(({ file }) => ({ hold: unreadable, file })),
  ];
}

/** Canvas downloads only the files of the latest submission, so a missing level may be in an earlier one. */
function nothingWasLeftBehind({ resubmitted }: AllWork, level: AssignedLevel): Finding[] {
  if (!resubmitted) return [];
  const reason = `there is no file for ${level.name}, but ${resubmitted.item.path} was handed in again, and Canvas leaves earlier submissions out`;
  const found = hold("not-in-download", reason, "look for it among their earlier submissions in SpeedGrader");
  return [{ file: resubmitted, hold: { ...found, topic: "a level that may be in an earlier submission" } }];
}

/** The most that the findings would earn. Work that was not understood may earn full marks, unless a solution was found. */
function bestOf({ assignment }: AllWork, level: AssignedLevel, findings: readonly Finding[]): Answer | undefined {
  const answers = findings.map(({ file, answer }) => answer ?? fullMarks(level, file));
  const most = (answer: Answer) => mostOf(assignment.deadline, answer);
  return preferring(answers, ({ evidence, status }) => status === "solved" && evidence !== undefined).sort(
    (a, b) => most(b) - most(a),
  )[0];
}

function fullMarks({ points }: AssignedLevel, file: WorkFile | undefined): Answer {
  return {
    ...blankAnswer("solved", "full marks, for work that the checker could not read"),
    earned: points,
    ...(file && factsOf(file)),
  };
}

/** What an answer says about the file that it came from. */
export function factsOf({ item, sha256, daysLate }: WorkFile): Pick<Answer, "file" | "sha256" | "daysLate"> {
  return { file: item.path, sha256, daysLate };
}

function excerptIn({ source, isTyped }: WorkFile, line?: number): Excerpt | undefined {
  if (source instanceof GameError) return undefined;
  // What was typed into a site comes as a web page.
  return excerptOf(
    isTyped ? { name: source.name, text: plainText(source.text.replace(/<[^<>]*>/g, "\n")) } : source,
    line,
  );
}

function fileNameFor({ assignment }: AllWork, { name }: AssignedLevel): string {
  return name + assignment.puzzle.extensions[0];
}
