import type { Match } from "../../../names/LevelMatcher.js";
import type { AssignedLevel } from "../../assignment/Assignment.js";
import type { LogFile } from "../../submissions/fileSorter.js";
import { type Doubt, rivalsInWords } from "../Doubt.js";
import type { FileJudge } from "./FileJudge.js";

/** The files that are named after each level, and the doubts about those that may be named after either of two. */
interface AssignedFiles {
  readonly named: ReadonlyMap<AssignedLevel, readonly LogFile[]>;
  readonly doubts: readonly Doubt[];
}

/** Gives each file to the level in its name. `chosen` are the files that overrides have already given to one. */
export async function assignFiles(
  logs: readonly LogFile[],
  judge: FileJudge,
  chosen: ReadonlySet<string>,
): Promise<AssignedFiles> {
  const named = new Map<AssignedLevel, LogFile[]>(judge.assignment.levels.map((level) => [level, []]));
  const add = (file: LogFile, match: Match<AssignedLevel>) =>
    named.get(match.level)?.push({ ...file, match, attempt: file.isNumbered ? match.resubmission : file.attempt });
  const isUnclear = ({ match, isNumbered }: LogFile) => isNumbered && match?.otherwise !== undefined;
  for (const file of logs) if (file.match && !isUnclear(file)) add(file, file.match);

  // Canvas's `maze-2.txt` is the level maze2, or else maze, sent for the third time.
  const doubts: Doubt[] = [];
  const hasFile = new Set([...named].flatMap(([level, files]) => (files.length > 0 ? level : [])));
  for (const file of logs.filter((file) => isUnclear(file) && !chosen.has(file.item.path))) {
    const whole = file.match as Match<AssignedLevel>;
    const again = whole.otherwise as Match<AssignedLevel>;
    const rivals = [];
    for (const { level } of [whole, again])
      for (const trial of await judge.trials(level, [file])) rivals.push(judge.rival(level, trial));
    const [solvesWhole, solvesAgain] = rivals.map(({ status }) => status === "solved");

    if (solvesWhole !== solvesAgain) add(file, solvesWhole ? whole : again);
    else if (hasFile.has(whole.level) !== hasFile.has(again.level)) add(file, hasFile.has(whole.level) ? again : whole);
    else {
      const [asWhole, asAgain] = rivals.map((rival) => rivalsInWords([{ ...rival, file: rival.level }]));
      const problem = `${file.item.path} may be for ${asWhole}, or be ${asAgain} sent again`;
      for (const rival of rivals) {
        const level = rival.level === whole.level.name ? whole.level : again.level;
        doubts.push({ code: "unclear-level", level, files: [[file.item.path, problem]], rivals: [rival] });
      }
    }
  }
  return { named, doubts };
}
