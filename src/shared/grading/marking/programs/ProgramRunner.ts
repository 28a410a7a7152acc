import { createHash } from "node:crypto";
import { availableParallelism } from "node:os";
import { dirname } from "node:path";
import { UsageError } from "../../../engine/GameError.js";
import type { LostBudget } from "../../../engine/LostBudget.js";
import { cached } from "../../../engine/lists.js";
import { byText, figure, listed } from "../../../engine/text/words.js";
import type { TestCase } from "../../../harness/suite/checkCase.js";
import { hasNoFile } from "../../../harness/suite/checkCase.js";
import { hasAnswered } from "../../../harness/suite/checkRun.js";
import { withPlaceholders } from "../../../system/archives/Item.js";
import { listFolder } from "../../../system/archives/listFolder.js";
import { endedWell } from "../../../system/process/Run.js";
import { commandOf, type Job, Runner, type Sandbox } from "../../../system/process/Runner.js";
import { runtimeVariables } from "../../../system/process/toolchains.js";
import type { AssignedLevel, Assignment, Program } from "../../assignment/Assignment.js";
import { sha256 } from "../../assignment/Assignment.js";
import { assignmentFiles } from "../../assignment/assignmentFiles.js";
import { type Upload, uploadsOf } from "../../intake/Student.js";
import type { Answer, Override } from "../Marks.js";
import { answerOfRun, missingTool } from "./answerOfRun.js";
import { answersOfSuite, answersOfTests } from "./answersOfParts.js";
import { type Files, instructorsFiles } from "./instructorsFiles.js";
import type { PendingRun } from "./makeRuns.js";
import { makeRuns } from "./makeRuns.js";
import { type CollectedProgram, type ProgramFiles, programCollector } from "./programCollector.js";
import { jobsOf, type KeptRun, RunStore } from "./runs.js";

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
  /** Takes what the instructor should know, and students must not. */
  onNotice?(notice: string): void;
}

/** A program that has been handed in. Its files are read again when they are needed, and not kept. */
export interface SubmittedProgram extends Omit<CollectedProgram, "program"> {
  /** The same for the same files. Null if there is nothing to run. */
  readonly digest: string | null;
  files(): Promise<ProgramFiles>;
}

/** What a program gave for one level. */
export interface JudgedRun {
  readonly answer: Answer;
  /** The command that it needed and this machine lacks, if that is why it failed. */
  readonly missingTool: string | undefined;
  /** Whether it has no mark because the machine starved a run. */
  readonly isStarved: boolean;
}

/** One run of one program: on a level, or on one case of a part. */
interface PlannedRun {
  /** A digest of all that could change it. */
  readonly key: string;
  readonly job: Job;
  readonly level: AssignedLevel;
  readonly test: TestCase | undefined;
}

/** The instructor's files that hold shell commands, and so say which tools a run needs. */
const SCRIPT = /(makefile|\.(sh|mk))$/i;

/** Runs an assignment's programs, each level of each at most once, and gives their answers. */
export class ProgramRunner {
  readonly #store: RunStore;
  /** The keys of the runs that need not be made again during this grading. */
  readonly #made = new Set<string>();
  readonly #collect: ReturnType<typeof programCollector>;

  private constructor(
    readonly assignment: Assignment,
    private readonly program: Program,
    instructors: Files,
    private readonly runner: Runner,
    private readonly options: RunOptions,
  ) {
    this.#store = new RunStore(options.keepIn);
    this.#collect = programCollector(assignment, program, instructors);
  }

  /** Lends a runner to `work`. Throws a UsageError, before anything has run, if the sandbox cannot start. */
  static async using<T>(
    assignment: Assignment,
    options: RunOptions,
    work: (programs: ProgramRunner) => Promise<T>,
  ): Promise<T> {
    const program = assignment.program as Program;
    const { files: instructors, leftOut } = await instructorsFiles(assignment, options.hidden);
    for (const notice of leftOut) options.onNotice?.(notice);
    const hidden = [dirname(assignment.file), ...assignmentFiles(assignment), ...options.hidden];
    const scripts = [...instructors]
      .filter(([path]) => SCRIPT.test(path))
      .map(([, bytes]) => String(Buffer.from(bytes)));
    const runner = await Runner.open({ ...options, hidden, commands: [program.build ?? "", program.run, ...scripts] });
    try {
      return await work(new ProgramRunner(assignment, program, instructors, runner, options));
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

  /** Makes the runs that no earlier grading has settled. Programs with the same files share theirs. */
  async run(submissions: readonly SubmittedProgram[]): Promise<void> {
    const { program, runner } = this;
    const { jobs = program.clock === "wall" ? 1 : availableParallelism(), showProgress } = this.options;
    const started = performance.now();
    let [total, done] = [0, 0];
    const pendingRun = (planned: PlannedRun): PendingRun | [] => {
      if (this.#made.has(planned.key)) return [];
      this.#made.add(planned.key);
      const kept = this.#store.get(planned.key);
      if (kept && this.#isConclusive(planned, kept)) return [];
      total++;
      const keep = (run: KeptRun) => {
        this.#store.set(planned.key, run, kept !== undefined && !this.#isConclusive(planned, run));
        const left = ((performance.now() - started) / 1000 / ++done) * (total - done);
        showProgress(() => `run ${figure(done)} of ${figure(total)}, about ${timeInWords(left)} left`);
      };
      return { job: planned.job, keep };
    };
    // Without a sandbox, a run can leave a file for a later one. So hidden levels come last.
    const hiddenLast = (a: PlannedRun, b: PlannedRun) => Number(a.level.isHidden) - Number(b.level.isHidden);
    const pending = submissions
      .map((one) => ({ files: one.files, runs: this.#runsOf(one).flat().sort(hiddenLast).flatMap(pendingRun) }))
      .filter(({ runs }) => runs.length > 0);
    if (pending.length > 0) await makeRuns(pending, { program, runner, jobs, readsErrors: this.assignment.hasParts });
  }

  /** What a program that has been run gave for each level. A `budget` pays for finding the moves that lost. */
  answersOf(submitted: SubmittedProgram, budget?: LostBudget): JudgedRun[] {
    const { assignment } = this;
    const kept = cached((key) => this.#store.get(key) as KeptRun);
    const runs = this.#runsOf(submitted).map((own) => own.map(({ key }) => kept(key)));
    const [first] = runs.flat();
    if (!first) return [];
    const answers = assignment.suiteFile
      ? answersOfSuite(assignment, runs)
      : assignment.hasParts
        ? answersOfTests(assignment, first)
        : assignment.levels.map((level, index) => answerOfRun(assignment, level, runs[index]?.[0] as KeptRun, budget));
    return answers.map((answer, index) => ({
      answer: { ...answer, sha256: submitted.digest, daysLate: submitted.daysLate },
      missingTool: runs[index]?.map(missingTool).find(Boolean),
      isStarved: answer.earned === null && runs.flat().some(({ ending }) => ending.kind === "starved"),
    }));
  }

  /** The first run of each of these programs, which have been run. One is read at a time, as each may be large. */
  *firstRunsOf(submissions: readonly SubmittedProgram[]): Generator<KeptRun> {
    for (const [first] of submissions.map((one) => this.#runsOf(one).flat()))
      if (first) yield this.#store.get(first.key) as KeptRun;
  }

  /** Runs the instructor's own program, if there is one, and gives its answers. Throws a UsageError if it fails. */
  async runReference(): Promise<Answer[] | undefined> {
    const { reference } = this.program;
    if (reference === undefined) return undefined;
    const submitted = await this.submit(uploadsOf(withPlaceholders(listFolder(reference))), [], true);
    if (submitted.digest === null)
      throw new UsageError(
        `the reference in ${reference} is not one program`,
        submitted.holds[0]?.reason ?? "put its files there",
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
    const output = first.evidence?.output ?? answers[0]?.evidence?.output;
    throw new UsageError(
      `the reference program does not solve ${listed(names, 4)}: ${first.outcome}`,
      output ? `${help}\n${output}` : help,
    );
  }

  /**
   * Whether a run gave an answer or used up a limit, and so would do the same again. Any other may have failed for want
   * of a library, which the instructor can install.
   */
  #isConclusive({ level, test }: PlannedRun, run: KeptRun): boolean {
    const { kind } = run.ending;
    if (run.isBuild || kind === "starved" || kind === "signal") return false;
    if (kind !== "exit") return true;
    if (test) return hasAnswered(test, run) && (endedWell(run) || !hasNoFile(test));
    if (level.tests) return answersOfTests(this.assignment, run).some(({ earned }) => earned);
    return ["solved", "unfinished", "illegal"].includes(answerOfRun(this.assignment, level, run).status);
  }

  /** For each level its runs. */
  #runsOf({ digest }: SubmittedProgram): PlannedRun[][] {
    const { program, options } = this;
    return (digest === null ? [] : this.assignment.levels).map((level) =>
      jobsOf(program, level).map((job, index) => {
        const [command, variables] = [commandOf(job, String), runtimeVariables(job.limits, {})];
        const settings = { digest, build: program.build, command, job, variables, sandbox: options.sandbox };
        return { key: sha256(JSON.stringify(settings)), job, level, test: level.cases?.[index] };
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
