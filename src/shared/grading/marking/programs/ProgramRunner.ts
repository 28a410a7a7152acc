import { createHash } from "node:crypto";
import { dirname } from "node:path";
import { UsageError } from "../../../core/UsageError.js";
import { Runner, type Sandbox } from "../../../process/Runner.js";
import { runtimeVariables } from "../../../process/runtimes.js";
import { byText, figure, listed } from "../../../text/words.js";
import type { AssignedLevel, Assignment, Program } from "../../assignment/Assignment.js";
import { assignmentFiles } from "../../assignment/assignmentFiles.js";
import { sha256 } from "../../assignment/sha256.js";
import { withPlaceholders } from "../../submissions/Item.js";
import { listFolder } from "../../submissions/listFolder.js";
import { type Upload, uploadsOf } from "../../submissions/Student.js";
import { type AnswerJudge, amended, type Judgement } from "../answerJudge.js";
import type { Answer, Override } from "../Marks.js";
import { answerOfRun, missingTool } from "./answerOfRun.js";
import { type Files, instructorsFiles } from "./instructorsFiles.js";
import { limitsOf, makeRuns, type PendingProgram } from "./makeRuns.js";
import { type CollectedProgram, type ProgramFiles, programCollector } from "./programCollector.js";
import { type KeptRun, RunStore } from "./RunStore.js";

/** How to run programs. The names are those of the flags. */
export interface RunOptions {
  readonly sandbox: Sandbox;
  readonly jobs: number;
  readonly fresh?: boolean;
  /** What programs must not see, besides the assignment. */
  readonly hidden: readonly string[];
  /** With no sandbox, as root: whether to run them as an unprivileged user. */
  readonly unprivileged?: boolean;
  /** Where finished runs are kept from one grading to the next. */
  readonly keepIn?: string;
  showProgress(describe: () => string): void;
}

/** A program that has been handed in. Its files are read again when they are needed, and not kept. */
export interface SubmittedProgram extends Omit<CollectedProgram, "program"> {
  /** The same for the same files. Null if there is nothing to run. */
  readonly digest: string | null;
  files(): Promise<ProgramFiles>;
}

/** What a program gave for one level. */
export interface JudgedRun extends Judgement {
  /** The command that it needed and this machine lacks, if that is why it failed. */
  readonly missingTool: string | undefined;
}

/** Runs an assignment's programs, each level of each at most once, and gives their answers. */
export class ProgramRunner {
  readonly #store: RunStore;
  readonly #collect: ReturnType<typeof programCollector>;

  private constructor(
    readonly assignment: Assignment,
    private readonly program: Program,
    instructors: Files,
    private readonly judge: AnswerJudge,
    private readonly runner: Runner,
    private readonly options: RunOptions,
  ) {
    this.#store = new RunStore(options.keepIn);
    this.#collect = programCollector(assignment, program, instructors);
  }

  /** Lends a runner to `work`. Throws a UsageError, before anything has run, if the sandbox cannot start. */
  static async using<T>(
    assignment: Assignment,
    judge: AnswerJudge,
    options: RunOptions,
    work: (programs: ProgramRunner) => Promise<T>,
  ): Promise<T> {
    const program = assignment.program as Program;
    const instructors = await instructorsFiles(program);
    const hidden = [dirname(assignment.file), ...assignmentFiles(assignment), ...options.hidden];
    const runner = await Runner.open({ ...options, hidden });
    try {
      return await work(new ProgramRunner(assignment, program, instructors, judge, runner, options));
    } finally {
      runner.close();
    }
  }

  /** Takes in a program. Throws `bad-config` for an override that names no file of it. */
  async submit(
    uploads: readonly Upload[],
    overrides: readonly Override[],
    isReference = false,
  ): Promise<SubmittedProgram> {
    const collect = () => this.#collect(uploads, overrides, isReference);
    const { program, ...facts } = await collect();
    return {
      ...facts,
      digest: program ? digestOf(program) : null,
      files: async () => (await collect()).program as ProgramFiles,
    };
  }

  /** Forgets the runs that earlier gradings have kept. */
  forgetRuns(): void {
    this.#store.forget();
  }

  /** Makes the runs that have not been made before. Programs with the same files share theirs. */
  async run(submissions: readonly SubmittedProgram[]): Promise<void> {
    const planned = new Set<string>();
    const pending: PendingProgram[] = [];
    for (const submitted of submissions) {
      const runs = this.#runsOf(submitted).filter(({ key }) => {
        const isNew = !planned.has(key) && !this.#store.get(key);
        if (isNew) planned.add(key);
        return isNew;
      });
      if (runs.length > 0) pending.push({ files: submitted.files, runs });
    }
    if (pending.length === 0) return;

    const { jobs, showProgress } = this.options;
    const started = performance.now();
    let done = 0;
    const onRun = () => {
      done++;
      const secondsEach = (performance.now() - started) / 1000 / done;
      const left = secondsEach * (planned.size - done);
      showProgress(() => `run ${figure(done)} of ${figure(planned.size)}, about ${timeInWords(left)} left`);
    };
    await makeRuns(pending, { program: this.program, runner: this.runner, store: this.#store, jobs, onRun });
  }

  /** What a program that has been run gave for each level. */
  answersOf(submitted: SubmittedProgram): JudgedRun[] {
    const facts = { sha256: submitted.digest, daysLate: submitted.daysLate };
    return this.#runsOf(submitted).map(({ key, level }) => {
      const run = this.#store.get(key) as KeptRun;
      return { ...amended(answerOfRun(this.program, level, run, this.judge), facts), missingTool: missingTool(run) };
    });
  }

  /** Runs the instructor's own program, if there is one, and gives its answers. Throws a UsageError if it fails. */
  async runReference(): Promise<Answer[] | undefined> {
    const { reference } = this.program;
    if (reference === undefined) return undefined;
    const submitted = await this.submit(uploadsOf(withPlaceholders(listFolder(reference))), [], true);
    if (submitted.digest === null)
      throw new UsageError(
        `the reference in ${reference} is not one program`,
        submitted.doubts[0]?.files[0]?.[1] ?? "put its files there",
      );
    await this.run([submitted]);
    const answers = this.answersOf(submitted).map(({ answer }) => answer);
    const failures = this.assignment.levels.filter((_, index) => answers[index]?.status !== "solved");
    const first = answers.find(({ status }) => status !== "solved");
    if (!first) return answers;

    // The fault may be this machine's, and once that is mended the same files must run again.
    this.#store.forget(this.#runsOf(submitted).map(({ key }) => key));
    const names = failures.map(({ name }) => name);
    const help = "the fault may be the assignment's or this machine's, so nobody was graded";
    const output = first.evidence?.output;
    throw new UsageError(
      `the reference program does not solve ${listed(names, 4)}: ${first.outcome}`,
      output ? `${help}\n${output}` : help,
    );
  }

  #runsOf({ digest }: SubmittedProgram): { key: string; level: AssignedLevel }[] {
    const { build, run } = this.program;
    return (digest === null ? [] : this.assignment.levels).map((level) => {
      const limits = limitsOf(this.program, level);
      const settings = [digest, level.text, build, run, limits, runtimeVariables(limits, {}), this.options.sandbox];
      return { key: sha256(JSON.stringify(settings)), level };
    });
  }
}

function digestOf({ files, root }: ProgramFiles): string {
  const hash = createHash("sha256").update(`${root}\0`);
  for (const [path, bytes] of [...files].sort(([a], [b]) => byText(a, b)))
    hash.update(`${path}\0${bytes.length}\0`).update(bytes);
  return hash.digest("hex");
}

function timeInWords(seconds: number): string {
  return seconds < 90 ? `${Math.ceil(seconds)} s` : `${Math.round(seconds / 60)} min`;
}
