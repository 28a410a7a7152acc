import { chmodSync, chownSync, closeSync, mkdirSync, mkdtempSync, openSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { UsageError } from "../../engine/GameError.js";
import { errorCode, reasonFor } from "../files/errors.js";
import { realPath } from "../files/paths.js";
import { copyFolder, DiskMeter, handOver, readOutputFile, removeFolder } from "./folders.js";
import { adoptingOrphans, bubblewrap, INSIDE, type RunFolders, SandboxView, withoutNetwork } from "./isolation.js";
import { DEFAULT_MEMORY_MIB, endedWell, type Limits, RISK, type Run, StartError } from "./Run.js";
import type { Launch } from "./start.js";
import { Pipes } from "./start.js";
import { supervise } from "./supervise.js";
import { asRuntimesMeant, runtimeVariables, toolchainVariables } from "./toolchains.js";

/** The values of `--sandbox`. */
export const SANDBOXES = ["bwrap", "none"] as const;
/** How programs are isolated. */
export type Sandbox = (typeof SANDBOXES)[number];

/** What holds for all of a runner's programs. */
export interface RunnerOptions {
  readonly sandbox: Sandbox;
  /** The shell commands and scripts that will be run. `bwrap` shows the tools that they need. */
  readonly commands: readonly string[];
  /** Files and folders that `bwrap` never shows. The home folder and other runs' folders are hidden anyway. */
  readonly hidden: readonly string[];
  /**
   * With `none`, as root on Linux: run programs as `nobody`, with a clean environment, and give only builds the network.
   * Permissions are then all that keeps them out of files, so the caller must close what is secret (`chmod 700`).
   */
  readonly unprivileged?: boolean;
  /** The folder for `runInPlace`. */
  readonly workingFolder?: string;
}

/** One command to run. */
export interface Job {
  /** For the shell. `pathOf` gives where the program finds one of `files` or the `outputFile`, quoted if need be. */
  readonly command: string | ((pathOf: (name: string) => string) => string);
  readonly limits: Limits;
  readonly stdin?: string | Uint8Array;
  /** Files for it to read, by plain name. They are not in its working folder. */
  readonly files?: Readonly<Record<string, string | Uint8Array>>;
  /** The plain name of a file for it to write, which comes back as `Run.output`. */
  readonly outputFile?: string;
}

/** A job's command, given where its files are. */
export function commandOf({ command }: Job, pathOf: (name: string) => string): string {
  return typeof command === "string" ? command : command(pathOf);
}

/**
 * Under root, sandboxed runs are each a user of their own, so that none can use up another's processes. These start a
 * range that neither distributions nor systemd give out.
 */
const FIRST_USER = 60578;
/** With no sandbox to give it a name, a program is the user that every system has. */
const NOBODY = 65534;
/** Does nothing, but needs all that any job does. */
const TRIAL: Job = {
  command: (pathOf) => `: < ${pathOf("trial")}`,
  files: { trial: "" },
  limits: { cpuSeconds: 60, clockSeconds: 60, memoryMib: DEFAULT_MEMORY_MIB },
};

/**
 * Runs other people's programs within limits, any number at once. Whatever a program does is told in its `Run`; a
 * UsageError means that the fault is this machine's. When Node exits, all is killed and removed, so a command need only
 * turn Ctrl-C into an exit.
 */
export class Runner {
  /** Whether commands go to `sh`, and not to Windows' `cmd`. */
  readonly hasPosixShell = process.platform !== "win32";
  readonly #scratch = realPath(mkdtempSync(join(tmpdir(), "programs-")));
  readonly #pipes = new Pipes(this.#scratch);
  readonly #running = new Set<() => void>();
  readonly #busyUsers = new Set<number>();
  readonly #workingFolder: string | undefined;
  #view: SandboxView | undefined;
  #changesUser = false;

  private constructor(workingFolder: string | undefined) {
    this.#workingFolder = workingFolder && realPath(workingFolder);
    process.on("exit", this.close);
  }

  /** Makes a runner, and tries its sandbox. Throws a UsageError if that cannot start. */
  static async open({ sandbox, commands, hidden, unprivileged, workingFolder }: RunnerOptions): Promise<Runner> {
    const runner = await onThisMachine(async () => new Runner(workingFolder));
    const isRoot = process.platform === "linux" && process.getuid?.() === 0;
    try {
      if (sandbox === "bwrap") await runner.#useBubblewrap(commands, hidden, isRoot);
      else if (unprivileged && isRoot) await runner.#useOtherUsers();
      return runner;
    } catch (error) {
      runner.close();
      throw error;
    }
  }

  /** Makes an empty folder for a program's files, which no other program's sandbox shows. */
  newFolder(): string {
    return mkdtempSync(join(this.#scratch, "program-"));
  }

  /** Removes such a folder, whatever a build has left in it. Keep it until its last run has ended. */
  removeFolder(folder: string): void {
    removeFolder(folder);
  }

  /** A command that runs in a folder below the one that it is given, or in that one if `subfolder` is empty. */
  within(subfolder: string, command: string): string {
    return subfolder
      ? `cd ${shellWord(`./${subfolder}`)} ${this.hasPosixShell ? "|| exit;" : "&&"} ${command}`
      : command;
  }

  /** Runs a command in a folder from `newFolder`, and keeps its changes. */
  build(folder: string, job: Job): Promise<Run> {
    return this.#inSpace(async (space, user) => {
      handOver(folder, user);
      try {
        return await this.#execute(job, space, folder, user, true);
      } finally {
        handOver(folder, user === undefined ? undefined : 0);
      }
    });
  }

  /** Runs a command in a copy of a folder, and leaves nothing. */
  run(folder: string, job: Job): Promise<Run> {
    return this.#inSpace((space, user) => {
      const copy = join(space, "work");
      copyFolder(folder, copy);
      if (user !== undefined) handOver(copy, user);
      return this.#execute(job, space, copy, user);
    });
  }

  /** Runs a command in the `workingFolder` itself, which `bwrap` shows read-only. */
  runInPlace(job: Job): Promise<Run> {
    return this.#inSpace((space, user) => this.#execute(job, space, undefined, user));
  }

  /** Kills what still runs, and removes every folder. */
  readonly close = (): void => {
    process.off("exit", this.close);
    for (const abort of this.#running) abort();
    removeFolder(this.#scratch);
  };

  async #useBubblewrap(commands: readonly string[], hidden: readonly string[], isRoot: boolean): Promise<void> {
    if (process.platform !== "linux") throw new UsageError("the sandbox needs Linux, with bubblewrap", RISK);
    // In some containers root may not become another user. It then stays root, with no rights beyond an owner's.
    const secrets = isRoot ? ["/etc/shadow", "/etc/shadow-", "/etc/gshadow", "/etc/ssh", "/etc/ssl/private"] : [];
    let fault: string | undefined;
    for (const changesUser of isRoot ? [true, false] : [false]) {
      const closed = [...hidden, this.#scratch, ...(changesUser ? [] : secrets)];
      this.#view = new SandboxView(commands, closed, this.#workingFolder);
      this.#changesUser = changesUser;
      fault = await this.#faultOfTrial();
      if (fault === undefined) return;
    }
    if (fault === `bwrap: ${reasonFor({ code: "ENOENT" })}`) {
      throw new UsageError(
        "the sandbox needs bubblewrap, which is not installed",
        `install it with "sudo apt install bubblewrap" or "sudo dnf install bubblewrap". ${RISK}`,
      );
    }
    throw new UsageError(
      `bubblewrap cannot start here: ${fault}`,
      `it needs user namespaces. On Ubuntu 24.04 and later AppArmor forbids them, and "sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0" allows them until the next restart; a container must be started with the right to make them. ${RISK}`,
    );
  }

  async #useOtherUsers(): Promise<void> {
    this.#changesUser = true;
    chmodSync(this.#scratch, 0o711);
    const fault = await this.#faultOfTrial();
    if (fault === undefined) return;
    throw new UsageError(
      `cannot run programs as an unprivileged user: ${fault}`,
      "that takes the user nobody, setpriv from util-linux, Perl, and a temporary folder that all users may enter",
    );
  }

  /** Why even a command that does nothing fails, if it does. */
  async #faultOfTrial(): Promise<string | undefined> {
    try {
      const run = await this.run(this.newFolder(), TRIAL);
      return endedWell(run) ? undefined : run.stderr.trim();
    } catch (error) {
      if (error instanceof StartError) return error.reason;
      throw error;
    }
  }

  /** Lends a run a folder for all that is its own, and a user if programs do not run as us. */
  #inSpace(work: (space: string, user: number | undefined) => Promise<Run>): Promise<Run> {
    return onThisMachine(async () => {
      const space = mkdtempSync(join(this.#scratch, "run-"));
      let user = this.#view ? FIRST_USER : NOBODY;
      while (this.#view && this.#busyUsers.has(user)) user++;
      this.#busyUsers.add(user);
      try {
        if (this.#changesUser) {
          // The run's user may enter this folder but not write to it, and so cannot swap the folders in it for links.
          chownSync(space, 0, user);
          chmodSync(space, 0o710);
        }
        return await work(space, this.#changesUser ? user : undefined);
      } finally {
        removeFolder(space);
        this.#busyUsers.delete(user);
      }
    });
  }

  /** Runs a job in `folder`, or else in the working folder. */
  async #execute(
    job: Job,
    space: string,
    folder: string | undefined,
    user: number | undefined,
    isBuild = false,
  ): Promise<Run> {
    const view = this.#view;
    const work = folder ?? this.#workingFolder ?? process.cwd();
    const places: RunFolders = { work, files: join(space, "files"), tmp: join(space, "tmp") };
    for (const place of [places.files, places.tmp]) mkdirSync(place);
    for (const [name, content] of Object.entries(job.files ?? {})) writeFileSync(join(places.files, name), content);
    const input = join(space, "stdin");
    writeFileSync(input, job.stdin ?? "");
    if (user !== undefined) for (const place of [places.files, places.tmp, input]) handOver(place, user);

    const { files, tmp } = view ? INSIDE : places;
    const isStranger = view !== undefined || user !== undefined;
    const env = isStranger ? { ...toolchainVariables(), HOME: tmp } : process.env;
    // A file, unlike a socket, can be opened again as /dev/stdin.
    const stdin = openSync(input, "r");
    const launch: Launch = {
      command: commandOf(job, (name) => shellWord(join(files, name))),
      limits: job.limits,
      cwd: work,
      env: { ...env, ...runtimeVariables(job.limits, env), TMPDIR: tmp, TEMP: tmp, TMP: tmp },
      stdin,
      user,
      enclose(keeper) {
        if (view) return [...bubblewrap(view, places, folder === undefined, user), ...keeper];
        // A build may fetch packages, as it sees no level.
        return adoptingOrphans(user === undefined || isBuild ? keeper : withoutNetwork(keeper));
      },
    };
    const disk = new DiskMeter([places.files, places.tmp, input, ...(folder === undefined ? [] : [folder])]);
    const run = asRuntimesMeant(
      await supervise(launch, this.#pipes, disk, this.#running).finally(() => closeSync(stdin)),
    );

    const output = job.outputFile === undefined ? undefined : readOutputFile(join(places.files, job.outputFile), user);
    if (output !== "too-large") return { ...run, output };
    return run.ending.kind === "exit" ? { ...run, ending: { kind: "output", stream: "file" } } : run;
  }
}

/** Turns a refusal by the system, such as a full disk, into an error that blames no program. */
async function onThisMachine<T>(work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (errorCode(error) === undefined) throw error;
    throw new StartError(
      `${tmpdir()}: ${reasonFor(error)}`,
      "set TMPDIR to a folder with room for the programs' files",
    );
  }
}

/** A path as one word. A plain one such as `/tmp/a/level.txt` stays bare, so that it also works within quotes. */
function shellWord(path: string): string {
  if (process.platform === "win32") return /^[\w\\:.~-]+$/.test(path) ? path : `"${path}"`;
  return /^[\w/.+-]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`;
}
