import { GameError } from "../../../core/GameError.js";
import type { AssignedLevel, Assignment } from "../../assignment/Assignment.js";
import { sha256 } from "../../assignment/sha256.js";
import type { SortedFiles } from "../../submissions/fileSorter.js";
import type { Rival } from "../../submissions/Hold.js";
import type { StudentFile } from "../../submissions/openUploads.js";
import { plainText } from "../../submissions/readContent.js";
import type { AnswerJudge } from "../answerJudge.js";
import type { Answer } from "../Marks.js";
import { scoreOf } from "../score.js";

/** What a file would get on a level, if it were the one that counts. */
export interface Trial<File extends StudentFile = StudentFile> {
  readonly file: File;
  readonly answer: Answer;
  /** The same for files that differ only in how they were saved, or in what is no move. */
  readonly contentKey: string;
}

/** Judges one student's files. */
export class FileJudge {
  constructor(
    readonly assignment: Assignment,
    private readonly judge: AnswerJudge,
    private readonly read: SortedFiles["read"],
  ) {}

  /** The answer that a file gives to a level. */
  async answer(level: AssignedLevel, file: StudentFile): Promise<Answer> {
    const { source, sha256 } = await this.read(file);
    return { ...this.judge(level, source), file: file.item.path, sha256, daysLate: file.daysLate };
  }

  /** Tries each file on a level. Their texts are let go, as there may be thousands. */
  async trials<File extends StudentFile>(level: AssignedLevel, files: readonly File[]): Promise<Trial<File>[]> {
    const trials: Trial<File>[] = [];
    for (const file of files) {
      const { evidence: _, ...answer } = await this.answer(level, file);
      const { source } = await this.read(file);
      const text = () => (source instanceof GameError ? (answer.sha256 ?? file.item.path) : sha256(plainText(source)));
      trials.push({ file, answer, contentKey: `${answer.earned} ${answer.fingerprint ?? text()}` });
    }
    return trials;
  }

  /** A trial as the review list shows it. */
  rival({ name }: AssignedLevel, { file, answer }: Trial): Rival {
    return {
      level: name,
      file: file.item.path,
      status: answer.status,
      score: scoreOf(this.assignment.deadline, answer),
    };
  }
}
