import { readdirSync, readFileSync } from "node:fs";
import { execute, optionalProgram } from "./cli.js";

/** Whether bubblewrap works here. If not, says which tests are skipped. */
export function optionalSandbox(skipped) {
  if (!optionalProgram("bwrap", skipped)) return false;
  const { status, stderr } = execute("bwrap", "--unshare-all --ro-bind / / --proc /proc true".split(" "));
  if (status !== 0) process.stderr.write(`Skipped ${skipped}: bubblewrap cannot start: ${stderr.trim()}\n`);
  return status === 0;
}

/** A `sleep` that no other test has, and a count of those that are alive. It ends by itself within a minute. */
export function sleeper() {
  const seconds = `59.${process.hrtime.bigint()}`;
  const isOne = (pid) => {
    try {
      return readFileSync(`/proc/${pid}/cmdline`, "utf8") === `sleep\0${seconds}\0`;
    } catch {
      return false;
    }
  };
  return { sleep: `sleep ${seconds}`, alive: () => readdirSync("/proc").filter(isOne).length };
}
