// What a program is run on for a level, and within which limits.

import { platform } from "node:os";
import { caseJob } from "../../../harness/suite/checkRun.js";
import { cpuLimits } from "../../../system/process/Run.js";
import type { Job } from "../../../system/process/Runner.js";
import type { AssignedLevel, Program } from "../../assignment/Assignment.js";

const [LEVEL_FILE, ANSWER_FILE] = ["level.txt", "answer.txt"];

/** Whether a program's log is in a file, and not on its standard output. */
export function writesFile({ run, output }: Program): boolean {
  return output !== undefined || run.includes("{output}");
}

/** The one run for a level with a board, or a run for each case of a part. */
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
 * The command, between those that copy the level to its `input` and its `output` back. Any such file of the student's
 * is removed first. The shell does all this, as we must not follow the links that a program may leave in its folder.
 */
function withFixedNames({ run, input, output }: Program): string {
  const names = [input ?? [], output ?? []].flat().join(" ");
  if (!names) return run;
  const steps =
    platform() === "win32"
      ? [
          `del /q ${names} 2>nul & ver >nul`,
          input && `copy {level} ${input} >nul`,
          `(${run})`,
          output && `(if exist ${output} copy ${output} {output} >nul)`,
        ]
      : [
          `rm -rf ${names}`,
          input && `cp {level} ${input}`,
          `(${run}\n)`,
          output && `if [ -f ${output} ]; then cp ${output} {output}; fi`,
        ];
  return steps.filter(Boolean).join(" && ");
}
