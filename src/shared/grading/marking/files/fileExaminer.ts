import { GameError, orError } from "../../../engine/GameError.js";
import type { LostBudget } from "../../../engine/LostBudget.js";
import { sumOf } from "../../../engine/lists.js";
import type { PartFinder, StartingBoard } from "../../../engine/Referee.js";
import { partBudget } from "../../../engine/Referee.js";
import type { Source } from "../../../engine/Source.js";
import type { AssignedLevel, Assignment } from "../../assignment/Assignment.js";
import { nameBeforeNumbering, openUploads, replacedTest } from "../../intake/uploads.js";
import { judgeText, optionsFor } from "../answers.js";
import type { Examiner } from "../examine.js";
import { downloadInside } from "../examine.js";
import type { Candidate } from "./levelFiles.js";
import { filesByLevel } from "./levelFiles.js";
import type { WorkFile } from "./readWork.js";
import { workReader } from "./readWork.js";
import type { AllWork } from "./rules.js";
import { factsOf, levelWork } from "./rules.js";

/** Makes the examiner for an assignment whose answers are files of moves. `lostBudget` is for all students together. */
export function fileExaminer(assignment: Assignment, lostBudget: LostBudget): Examiner {
  const readWork = workReader(assignment);
  const { referee } = assignment.puzzle;
  const judge = (file: WorkFile, level: AssignedLevel, budget?: LostBudget): Candidate => {
    const { answer, results } = judgeText(assignment, level, file.source, budget);
    const isRead = file.mayCount && answer.status !== "malformed" && answer.status !== "error";
    return { file, answer: { ...answer, ...factsOf(file) }, results, isRead };
  };

  return async ({ uploads }) => {
    const opened = await openUploads(uploads);
    const { allFiles, files, leftovers, skipped } = await readWork(opened);
    const isReplaced = replacedTest(files, assignment);
    const current = files.filter((file) => !isReplaced(file));
    const byLevel = filesByLevel(assignment, current, (file, level) => judge(file, level, lostBudget));

    const logs = byLevel.flatMap(({ candidates, counted }) =>
      candidates.filter((one) => one.isRead || (one === counted && one.results.length > 0)),
    );
    const isPlainLog = new Set(
      logs.flatMap(({ file, results }) =>
        results.some(({ unreadNote }) => unreadNote) && results.every(({ verdict }) => verdict === "solved")
          ? []
          : file,
      ),
    );
    const finders = new Map<WorkFile, PartFinder<StartingBoard> | GameError>();
    const all: AllWork = {
      assignment,
      otherWork: current.filter((file) => !isPlainLog.has(file)),
      failing: logs.filter(({ results }) =>
        results.some(
          ({ verdict, recording }) =>
            verdict !== "solved" || (assignment.rules.stopAtWin && /\n\s*\S/.test(recording?.text ?? "")),
        ),
      ),
      resubmitted: current.find((file) => nameBeforeNumbering(file, assignment)),
      budget: partBudget(sumOf(current, ({ source }) => (source instanceof GameError ? 0 : source.text.length))),
      partsOf(file) {
        const finder = finders.get(file) ?? orError(() => referee.parts(file.source as Source, optionsFor(assignment)));
        finders.set(file, finder);
        return finder instanceof GameError ? undefined : finder;
      },
      judge,
    };

    const named = new Set(byLevel.flatMap(({ candidates }) => candidates.map(({ file }) => file)));
    const passedOver = byLevel.flatMap(({ level, candidates }) =>
      candidates.map(({ file }) => ({ file: file.item.path, reason: `it is one of several files for ${level.name}` })),
    );
    return {
      levels: byLevel.map((level) => levelWork(all, level)),
      holds: downloadInside(opened.files),
      allFiles,
      files,
      answerIn: (file, level) => judge(file as WorkFile, level).answer,
      folder: null,
      unmatched: [...current.filter((file) => !named.has(file)).map(({ item }) => item.path), ...leftovers],
      skipped: [
        ...skipped,
        ...passedOver,
        ...files.filter(isReplaced).map(({ item }) => ({ file: item.path, reason: "a later file counts" })),
      ],
    };
  };
}
