import { readdirSync, readFileSync, rmSync } from "node:fs";
import { platform } from "node:os";
import { join } from "node:path";
import { caseJob } from "../../../harness/suite/checkRun.js";
import { statOf } from "../../../system/files/paths.js";
import { makeFolder, writeWhole } from "../../../system/files/writeFile.js";
import { cpuLimits, type Ending, type Limits } from "../../../system/process/Run.js";
import type { Job } from "../../../system/process/Runner.js";
import type { AssignedLevel, Program } from "../../assignment/Assignment.js";

/** What is kept of one run, or of the failed build that stood in its way. */
export interface KeptRun {
  readonly isBuild: boolean;
  readonly ending: Ending;
  readonly limits: Limits;
  readonly seconds: number;
  readonly wallSeconds: number;
  /** Of each stream, all that may be an answer, and otherwise only its end. */
  readonly stdout: string;
  readonly stderr: string;
  /** The output file, in base64. */
  readonly output?: string;
}

/** Finished runs, each under a digest of all that could change it. With a folder, they outlast this process. */
export class RunStore {
  readonly #inMemory = new Map<string, KeptRun>();

  constructor(private readonly folder?: string) {}

  /** A file that is damaged counts as none, and its run is made again. */
  get(key: string): KeptRun | undefined {
    if (this.folder === undefined || this.#inMemory.has(key)) return this.#inMemory.get(key);
    try {
      return JSON.parse(readFileSync(join(this.folder, `${key}.json`), "utf8"));
    } catch {
      return undefined;
    }
  }

  /**
   * Keeps a run. One that failed just as before keeps its earlier record, so that grading again gives the same reports.
   * One that was starved is forgotten with this process. Throws a UsageError.
   */
  set(key: string, run: KeptRun, isFailure: boolean): void {
    if (this.folder === undefined || run.ending.kind === "starved") return void this.#inMemory.set(key, run);
    const earlier = isFailure ? this.get(key) : undefined;
    if (earlier && outcomeOf(earlier) === outcomeOf(run)) return;
    makeFolder(this.folder);
    writeWhole(join(this.folder, `${key}.json`), JSON.stringify(run));
  }

  /** Forgets some runs, or all. */
  forget(keys?: readonly string[]): void {
    if (this.folder === undefined || !statOf(this.folder)) return;
    const names =
      keys?.map((key) => `${key}.json`) ?? readdirSync(this.folder).filter((name) => /^[\da-f]{64}\.json$/.test(name));
    for (const name of names) rmSync(join(this.folder, name), { force: true });
  }
}

/** A run without what differs each time: the words with a digit, such as times and addresses, and temporary paths. */
function outcomeOf({ isBuild, ending, stdout, stderr, output }: KeptRun): string {
  const words = `${stdout}\n${stderr}`.split(/\s+/).filter((word) => !/\d|\/programs-|\/tmp\//.test(word));
  return JSON.stringify([isBuild, ending, words, output]);
}

// What a program is run on for a level, and within which limits.

const [LEVEL_FILE, ANSWER_FILE] = ["level.txt", "answer.txt"];

/** Whether a program's answer is in a file, and not on its standard output. */
export function writesFile({ run, output, report }: Program): boolean {
  return (output ?? report) !== undefined || run.includes("{output}");
}

/** A run for each case of a suite's part, or else one. The instructor's tests give every part the same, which is made once. */
export function jobsOf(program: Program, { cases, text = "", timeout = program.timeout }: AssignedLevel): Job[] {
  const { run, input, clock, memory: memoryMib } = program;
  const limits =
    clock === "wall"
      ? { cpuSeconds: Number.POSITIVE_INFINITY, clockSeconds: timeout, memoryMib }
      : cpuLimits(timeout, memoryMib);
  if (cases) return cases.map((test) => caseJob(run, test, limits));
  const command: Job["command"] = (pathOf) =>
    withFixedNames(program).replace(/\{(level|output)\}/g, (_, name) =>
      pathOf(name === "level" ? LEVEL_FILE : ANSWER_FILE),
    );
  const level = input || run.includes("{level}") ? { files: { [LEVEL_FILE]: text } } : { stdin: text };
  return [{ command, limits, ...level, outputFile: writesFile(program) ? ANSWER_FILE : undefined }];
}

/**
 * The command, between those that copy the level to its `input` and its `output` or `report` back. Any such file of the
 * student's is removed first. The shell does all this, as we must not follow the links that a program may leave in its folder.
 */
function withFixedNames({ run, input, report, output = report }: Program): string {
  const names = [input ?? [], output ?? []].flat().join(" ");
  if (!names) return run;
  if (platform() === "win32") {
    const before = `del /q ${names.replaceAll("/", "\\")} 2>nul & ${input ? `copy {level} ${input}` : "ver"} >nul`;
    const file = output?.replaceAll("/", "\\");
    // Failed tests still write their report.
    return `${before} && (${run})${file ? ` ${report ? "&" : "&&"} (if exist ${file} copy ${file} {output} >nul)` : ""}`;
  }
  const before = `rm -rf ${names}${input ? ` && cp {level} ${input}` : ""} || exit`;
  const after = output ? `; status=$?; if [ -f ${output} ]; then cp ${output} {output} || exit; fi; exit $status` : "";
  return `${before}; (${run}\n)${after}`;
}
