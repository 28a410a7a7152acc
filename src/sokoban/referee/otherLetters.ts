import type { DeclaredSteps } from "../../shared/core/DeclaredNotation.js";
import type { Diagnostic } from "../../shared/core/Diagnostic.js";
import type { Solves } from "../io/collection/Trials.js";
import type { Log } from "../io/Log.js";
import { LurdLog } from "../io/lurd/LurdLog.js";
import { Spelling } from "../io/lurd/Spelling.js";

const COMMON: readonly (readonly [name: string, steps: DeclaredSteps])[] = [
  ["WASD", { up: "w", left: "a", down: "s", right: "d" }],
  ["NSEW", { up: "n", down: "s", right: "e", left: "w" }],
];
let spellings: (readonly [name: string, spelling: Spelling])[] | undefined;

/** A LURD log's error, with help that says so if the log would solve its level in other letters. It is never read so. */
export function withOtherLetters(error: Diagnostic, log: Log, solves: Solves): Diagnostic {
  if (!(log instanceof LurdLog) || !/[wasdne]/i.test(error.place?.excerpt[1].charAt(0) ?? "")) return error;
  spellings ??= COMMON.map(([name, steps]) => [name, new Spelling(steps)]);
  const [name] = spellings.find(([, spelling]) => solves(log.spelled(spelling))) ?? [];
  if (!name) return error;
  return {
    ...error,
    help: `read as ${name}, this log would solve the level; but steps are written u for up, d for down, l for left and r for right`,
  };
}
