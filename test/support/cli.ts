import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { onTestFinished } from "vitest";

export const ROOT = resolve(import.meta.dirname, "../..");
export const fixture = (path) => readFileSync(join(ROOT, "fixtures", path), "utf8");

// With NODE_EXTRA_CA_CERTS set, Node reads every certificate as it starts, which doubles a short run. Only npm needs it.
const { NODE_EXTRA_CA_CERTS, ...ENV } = process.env;
for (const name of ["FORCE_COLOR", "NO_COLOR", "GITHUB_STEP_SUMMARY", "GITHUB_OUTPUT"]) delete ENV[name];

/** Runs a program, and gives its status, its output and, on demand, that output as JSON. */
export function execute(program, args, { env, ...options } = {}) {
  const { status, stdout, stderr } = spawnSync(program, args, {
    encoding: "utf8",
    maxBuffer: 2 ** 28,
    env: { ...ENV, ...(/npm|pre-commit/.test(`${program} ${args}`) && { NODE_EXTRA_CA_CERTS }), ...env },
    ...options,
  });
  return { status, stdout, stderr, json: () => JSON.parse(stdout) };
}

/** A folder with these files, removed after the test, in which to run the commands. */
export function workspace(files = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "check-test-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const path = (name) => join(folder, name);
  const write = (name, content) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content);
  };
  for (const [name, content] of Object.entries(files)) write(name, content);
  /** Takes the arguments as one text split at spaces, or as a list. */
  const command = (bin) => (args, options) =>
    execute(
      process.execPath,
      [join(ROOT, "bin", bin), ...(Array.isArray(args) ? args : args.split(" ").filter(Boolean))],
      { cwd: folder, ...options },
    );
  return {
    folder,
    path,
    write,
    read: (name) => readFileSync(path(name), "utf8"),
    has: (name) => existsSync(path(name)),
    check: command("check"),
    ricochet: command("ricochet"),
  };
}

/** Where a program is on PATH. If it is not, says which tests are skipped. */
export function optionalProgram(name, skipped) {
  const found = process.env.PATH.split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);
  if (!found) process.stderr.write(`Skipped ${skipped}: ${name} is not on PATH.\n`);
  return found;
}

/** Where a public data file is. If CHECK_DATA is not set, says which tests are skipped. */
export function optionalData(name, skipped) {
  if (process.env.CHECK_DATA) return resolve(process.env.CHECK_DATA, name);
  process.stderr.write(`Skipped ${skipped}: CHECK_DATA is not set.\n`);
  return undefined;
}

/** Runs a long search, and presses Ctrl-C a while after its first remark. */
export async function interrupted(args) {
  const child = spawn(process.execPath, [join(ROOT, "bin/check"), ...args, "--timeout", "100"]);
  const printed = Promise.all([child.stdout.toArray(), child.stderr.toArray()]);
  await once(child.stderr, "readable");
  setTimeout(() => child.kill("SIGINT"), 2000);
  const [status] = await once(child, "close");
  const [stdout, stderr] = (await printed).map((chunks) => chunks.join(""));
  return { status, stdout, stderr };
}
