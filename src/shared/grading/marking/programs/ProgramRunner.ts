import { createHash } from "node:crypto";
import { availableParallelism } from "node:os";
import { dirname } from "node:path";
import { UsageError } from "../../../core/UsageError.js";
import { commandOf, type Job, Runner, type Sandbox } from "../../../process/Runner.js";
import { runtimeVariables } from "../../../process/runtimes.js";
import { byText, figure, listed } from "../../../text/words.js";
import type { AssignedLevel, Assignment, Program } from "../../assignment/Assignment.js";
import { assignmentFiles } from "../../assignment/assignmentFiles.js";
import { sha256 } from "../../assignment/sha256.js";
import { withPlaceholders } from "../../submissions/Item.js";
import { listFolder } from "../../submissions/listFolder.js";
import { type Upload, uploadsOf } from "../../submissions/Student.js";
import { type AnswerJudge, amended, type Judgement, unplayedJudgement } from "../answerJudge.js";
import type { Answer, Override } from "../Marks.js";
import { answerOfRun, missingTool } from "./answerOfRun.js";
import { answersOfParts } from "./answersOfParts.js";
import { type Files, instructorsFiles } from "./instructorsFiles.js";
import { jobsOf } from "./jobsOf.js";
import { makeRuns, type PendingProgram } from "./makeRuns.js";
import { type CollectedProgram, type ProgramFiles, programCollector } from "./programCollector.js";
import { type KeptRun, RunStore } from "./RunStore.js";

/** How to run programs. The names are those of the flags. */
export interface RunOptions {
  readonly sandbox: Sandbox;
  /** By default the cores, or one where time goes by the clock. */
  readonly jobs?: number | undefined;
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
      const runs = this.#runsOf(submitted)
        .flat()
        .filter(({ key }) => {
          const isNew = !planned.has(key) && !this.#store.get(key);
          if (isNew) planned.add(key);
          return isNew;
        });
      if (runs.length > 0) pending.push({ files: submitted.files, runs });
    }
    if (pending.length === 0) return;

    const { program, runner } = this;
    const { jobs = program.clock === "wall" ? 1 : availableParallelism(), showProgress } = this.options;
    const started = performance.now();
    let done = 0;
    const onRun = () => {
      done++;
      const secondsEach = (performance.now() - started) / 1000 / done;
      const left = secondsEach * (planned.size - done);
      showProgress(() => `run ${figure(done)} of ${figure(planned.size)}, about ${timeInWords(left)} left`);
    };
    await makeRuns(pending, {
      program,
      runner,
      store: this.#store,
      jobs,
      readsErrors: this.assignment.hasSuite,
      onRun,
    });
  }

  /** What a program that has been run gave for each level. */
  answersOf(submitted: SubmittedProgram): JudgedRun[] {
    const facts = { sha256: submitted.digest, daysLate: submitted.daysLate };
    const { assignment, program, judge } = this;
    const runs = this.#runsOf(submitted).map((own) => own.map(({ key }) => this.#store.get(key) as KeptRun));
    if (runs.length === 0) return [];
    const judged = (index: number, run: KeptRun) =>
      answerOfRun(program, assignment.levels[index] as AssignedLevel, run, judge);
    const judgements = assignment.hasSuite
      ? answersOfParts(assignment, runs, (part, run) => judged(part, run).answer).map(unplayedJudgement)
      : runs.map(([run], index) => judged(index, run as KeptRun));
    return judgements.map((judgement, index) => ({
      ...amended(judgement, facts),
      missingTool: runs[index]?.map(missingTool).find(Boolean),
    }));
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
    this.#store.forget(
      this.#runsOf(submitted)
        .flat()
        .map(({ key }) => key),
    );
    const names = failures.map(({ name }) => name);
    const help = "the fault may be the assignment's or this machine's, so nobody was graded";
    const output = first.evidence?.output;
    throw new UsageError(
      `the reference program does not solve ${listed(names, 4)}: ${first.outcome}`,
      output ? `${help}\n${output}` : help,
    );
  }

  /** For each level its jobs, each with a digest of all that could change its run. */
  #runsOf({ digest }: SubmittedProgram): { key: string; job: Job }[][] {
    const { program, options } = this;
    return (digest === null ? [] : this.assignment.levels).map((level) =>
      jobsOf(program, level).map((job) => {
        const settings = [
          digest,
          program.build,
          commandOf(job, String),
          job,
          runtimeVariables(job.limits, {}),
          options.sandbox,
        ];
        return { key: sha256(JSON.stringify(settings)), job };
      }),
    );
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
