import { isUtf8 } from "node:buffer";
import { mkdirSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import pLimit from "p-limit";
import { UsageError } from "../../../engine/GameError.js";
import { errorCode } from "../../../system/files/errors.js";
import { cpuLimits, DEFAULT_MEMORY_MIB, endedWell, type Limits, type Run } from "../../../system/process/Run.js";
import { commandOf, type Job, type Runner } from "../../../system/process/Runner.js";
import type { Program } from "../../assignment/Assignment.js";
import type { Files } from "./instructorsFiles.js";
import type { ProgramFiles } from "./programCollector.js";
import type { KeptRun } from "./runs.js";

/** A run that is yet to be made. */
export interface PendingRun {
  readonly job: Job;
  /** Takes the run once it has been made. */
  keep(run: KeptRun): void;
}

/** One program, and the runs that it has yet to make, in order. */
interface PendingProgram {
  readonly runs: readonly PendingRun[];
  files(): Promise<ProgramFiles>;
}

/** How a set of runs is made. */
interface RunSetup {
  readonly program: Program;
  readonly runner: Runner;
  readonly jobs: number;
  /** Whether a program that exits with an error may have answered, so that all its output is needed. */
  readonly readsErrors: boolean;
}

/** The CPU time that a build may take. */
export const BUILD_SECONDS = 120;
/** How much of the end of some output is kept. */
const TAIL = 4000;

/**
 * Builds and runs programs, `jobs` at a time, and keeps each run as it ends. One that was starved may have been held up by
 * the others, so it is tried once more, alone.
 */
export async function makeRuns(pending: readonly PendingProgram[], setup: RunSetup): Promise<void> {
  await requireTools(setup);
  const again = await runAll(pending, setup);
  await runAll(again, { ...setup, jobs: 1 });
}

/** Gives the runs that deserve another try. */
async function runAll(pending: readonly PendingProgram[], setup: RunSetup): Promise<PendingProgram[]> {
  const { program, runner, jobs, readsErrors } = setup;
  // As many programs are on disk as there are jobs, and their builds and runs share the jobs between them.
  const [onDisk, running] = [pLimit(jobs), pLimit(jobs)];
  const buildLimits = cpuLimits(BUILD_SECONDS, Math.max(program.memory, DEFAULT_MEMORY_MIB));

  const runOne = async ({ runs, files }: PendingProgram): Promise<PendingProgram> => {
    const folder = runner.newFolder();
    const { files: contents, root } = await files();
    writeProgram(folder, contents, program.build !== undefined);
    const command = program.build && runner.within(root, program.build);
    const build = command ? await running(() => runner.build(folder, { command, limits: buildLimits })) : undefined;
    const failedBuild = build && !endedWell(build) ? { ...kept(build, buildLimits, false), isBuild: true } : undefined;

    const isDone = await running.map(runs, async ({ job, keep }) => {
      const command: Job["command"] = (pathOf) => runner.within(root, commandOf(job, pathOf));
      const run = failedBuild ?? kept(await runner.run(folder, { ...job, command }), job.limits, readsErrors);
      if (run.ending.kind === "starved" && jobs > 1) return false;
      keep(run);
      return true;
    });
    runner.removeFolder(folder);
    return { files, runs: runs.filter((_, index) => !isDone[index]) };
  };

  try {
    return (await onDisk.map(pending, runOne)).filter(({ runs }) => runs.length > 0);
  } finally {
    for (const queue of [onDisk, running]) queue.clearQueue();
  }
}

function kept(run: Run, limits: Limits, readsErrors: boolean): KeptRun {
  const { ending, cpuSeconds: seconds, wallSeconds, stdout, stderr, output } = run;
  const isRefusal = readsErrors && ending.kind === "exit";
  const isAnswer = isRefusal || endedWell(run);
  return {
    isBuild: false,
    ending,
    limits,
    seconds,
    wallSeconds,
    stdout: isAnswer ? stdout : stdout.slice(-TAIL),
    stderr: isRefusal ? stderr : stderr.slice(-TAIL),
    output: isAnswer ? output?.toString("base64") : undefined,
  };
}

/** A command that starts with a compiler or an interpreter that this machine lacks would give everyone 0. */
async function requireTools({ program, runner }: RunSetup): Promise<void> {
  for (const command of runner.hasPosixShell ? [program.build, program.run] : []) {
    // The `python3` of `python3 solver.py`. `./solver` and `CC=gcc make` start with no tool.
    const tool = /^\s*([\w.+-]+)(\s|$)/.exec(command ?? "")?.[1];
    if (tool === undefined) continue;
    const job = { command: `command -v ${tool}`, limits: cpuLimits(BUILD_SECONDS, DEFAULT_MEMORY_MIB) };
    if (endedWell(await runner.run(runner.newFolder(), job))) continue;
    throw new UsageError(
      `the assignment's program needs ${tool}, which is not on the PATH that programs get`,
      `install it; or, if it is a file of the student's, write ./${tool}`,
    );
  }
}

/** Names that a zip can hold and a disk cannot: too long, or a file and a folder at once. */
const IMPOSSIBLE_NAME = ["ENAMETOOLONG", "EEXIST", "ENOTDIR", "EISDIR", "ERR_INVALID_ARG_VALUE"];

/** How what was compiled on macOS or on Windows starts. The build makes it again, for this machine. */
const FOREIGN_PROGRAM = /^(cffaedfe|4d5a)/;

/**
 * Writes a program's files into an empty folder. Where two cannot both be, the later stays, as the instructor's come
 * last.
 */
function writeProgram(folder: string, files: Files, isBuilt: boolean): void {
  for (const [name, bytes] of [...files].reverse()) {
    if (isBuilt && bytes.includes(0) && FOREIGN_PROGRAM.test(Buffer.from(bytes.subarray(0, 4)).toString("hex")))
      continue;
    const path = join(folder, name);
    try {
      mkdirSync(dirname(path), { recursive: true });
      // A course site or a zip loses the right to execute, so every file gets it.
      writeFileSync(path, runnable(bytes), { mode: 0o755, flag: "wx" });
      // What was compiled on the student's machine must look older than its source, or make would keep it.
      if (bytes.includes(0)) utimesSync(path, 0, 0);
    } catch (error) {
      if (!IMPOSSIBLE_NAME.includes(errorCode(error) ?? "")) throw error;
    }
  }
}

/** A script that was saved on Windows does not start: `#!/bin/sh` is followed by a CR, or follows a byte-order mark. */
function runnable(bytes: Uint8Array): Uint8Array | string {
  const isScript = /^\ufeff?#!/.test(Buffer.from(bytes.subarray(0, 5)).toString()) && isUtf8(bytes);
  return isScript ? new TextDecoder().decode(bytes).replaceAll("\r\n", "\n") : bytes;
}
