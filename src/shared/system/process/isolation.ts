import { chmodSync, existsSync, readdirSync, writeFileSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { UsageError } from "../../engine/GameError.js";
import { realPath, statOf } from "../files/paths.js";
import { RISK, StartError } from "./Run.js";
import { toolchains } from "./toolchains.js";

const SYSTEM = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/libx32", "/etc", "/nix/store"];
/** The sandbox has its own of these. */
const OWN = ["/proc", "/dev", "/sys"];
/** What marks a Python or conda environment, which is often kept in the assignment's folder. */
const ENVIRONMENT_FILES = ["pyvenv.cfg", "conda-meta"];

/** A path that is shown, or hidden, or is another name for one that is shown. */
type Layer = { readonly path: string } & ({ kind: "shown" | "hidden" } | { kind: "link"; target: string });

/** What a sandboxed program sees of this machine, read-only: the system and the tools that it needs, less what is hidden. */
export class SandboxView {
  readonly #layers: readonly Layer[];

  /** Throws a UsageError if the `workingFolder`, which is shown too, holds too much. */
  constructor(commands: readonly string[], hiddenPaths: readonly string[], workingFolder?: string) {
    const crowded = [homedir(), tmpdir(), "/tmp"].map(realPath);
    const holdsEverything = (path: string) => crowded.some((place) => holds(path, place));
    if (workingFolder !== undefined && holdsEverything(realPath(workingFolder))) {
      throw new UsageError(
        `the sandbox would show all of the working folder, ${workingFolder}`,
        `run this in a folder that holds only the program. ${RISK}`,
      );
    }
    const hidden = [...hiddenPaths, homedir()].map(realPath);
    // The rest of ~/.local is the user's own: keys, mail and the wastebasket.
    const isShared = (folder: string) =>
      holdsEverything(folder) || basename(folder) === ".local" || hidden.some((path) => holds(folder, path));
    // A toolchain may lie in the home folder, even if the assignment does too. It may not lie among the solutions.
    const closed = hidden.filter((path) => !holdsEverything(path));
    const isInEnvironment = (path: string) => ENVIRONMENT_FILES.some((name) => existsSync(join(dirname(path), name)));
    const mayShow = (path: string) =>
      !holdsEverything(path) &&
      !OWN.some((folder) => holds(folder, path)) &&
      !closed.includes(path) &&
      (!closed.some((folder) => holds(folder, path)) || isInEnvironment(path));

    const shown = [
      ...SYSTEM,
      ...toolchains(commands, isShared),
      ...(workingFolder === undefined ? [] : [workingFolder]),
    ].flatMap((name): Layer[] => {
      const [path, target] = [resolve(name), realPath(name)];
      if (!existsSync(target) || !mayShow(target)) return [];
      return [{ kind: "shown", path: target }, ...(path === target ? [] : [{ kind: "link", path, target } as const])];
    });
    this.#layers = withoutRedundant([...shown, ...hidden.map((path): Layer => ({ kind: "hidden", path }))]);
  }

  /** Bubblewrap's flags for it. They are made for each run, as a hidden path may have come to exist since the last. */
  flags(isForAnotherUser: boolean): string[] {
    const covers: string[] = [];
    const flags = this.#layers.flatMap((layer) => {
      const { path } = layer;
      // Left to itself, bubblewrap makes parents that only their owner may enter.
      const parent = ["--dir", dirname(path)];
      if (layer.kind === "link") return [...parent, "--symlink", layer.target, path];
      const stats = statOf(path);
      if (!stats) return [];
      if (layer.kind === "shown") {
        // Another user could not enter a private folder, such as `mktemp -d` makes, so it gets what is in it instead.
        const isPrivate = isForAnotherUser && stats.isDirectory() && (stats.mode & 0o005) !== 0o005;
        return isPrivate ? ["--dir", path, ...contentFlags(path)] : [...parent, "--ro-bind", path, path];
      }
      if (!stats.isDirectory()) return ["--ro-bind", "/dev/null", path];
      covers.push(path);
      return ["--tmpfs", path];
    });
    return [...flags, ...covers.flatMap((path) => ["--remount-ro", path])];
  }
}

/** Outermost first, and without those that change nothing: a path shown within a shown one, or hidden where none is. */
function withoutRedundant(layers: readonly Layer[]): Layer[] {
  const kept = new Map<string, Layer>();
  const isVisible = (path: string): boolean => {
    const layer = kept.get(path);
    return layer ? layer.kind !== "hidden" : path !== "/" && isVisible(dirname(path));
  };
  for (const layer of layers.toSorted((a, b) => a.path.length - b.path.length)) {
    if (isVisible(layer.path) === (layer.kind === "hidden")) kept.set(layer.path, layer);
  }
  return [...kept.values()];
}

function contentFlags(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    return entry.isSymbolicLink() ? ["--symlink", realPath(path), path] : ["--ro-bind-try", path, path];
  });
}

/** Whether `path` is `folder` or lies below it. Both are resolved already, as there may be thousands. */
function holds(folder: string, path: string): boolean {
  return folder === "/" || `${path}/`.startsWith(`${folder}/`);
}

/** The folders that a run may write to. */
export interface RunFolders {
  /** Where it starts. */
  readonly work: string;
  /** Its input and output files. */
  readonly files: string;
  readonly tmp: string;
}

/** Where a sandboxed program finds them. They never change, so a build may record its own path. */
export const INSIDE: RunFolders = { work: "/sandbox/work", files: "/sandbox/files", tmp: "/tmp" };

/**
 * The start of a command line that runs the rest in a sandbox; every flag is in bubblewrap 0.6. With `isReadOnly`, the
 * working folder is one that the view shows. With a `user`, which is only for root, the keeper has just the rights to
 * become that user, and the program none.
 */
export function bubblewrap(
  view: SandboxView,
  places: RunFolders,
  isReadOnly: boolean,
  user: number | undefined,
): string[] {
  const changesUser = user !== undefined;
  // Java finds the home folder here, and not in HOME. Some programs fail for a user who has no name.
  const passwd = join(dirname(places.tmp), "passwd");
  writeFileSync(
    passwd,
    `program:x:${user ?? process.getuid?.()}:${user ?? process.getgid?.()}::${INSIDE.tmp}:/bin/sh\n`,
  );
  chmodSync(passwd, 0o644);
  return [
    "bwrap",
    ["--unshare-pid", "--unshare-net", "--unshare-ipc", "--unshare-uts", "--unshare-cgroup-try"],
    ["--die-with-parent", "--new-session", "--cap-drop", "ALL"],
    changesUser ? ["--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"] : ["--unshare-user-try"],
    ["--proc", "/proc", "--dev", "/dev", "--dir", dirname(INSIDE.work)],
    // All that is writable is on disk, where it is measured. A tmpfs would be memory that nobody counts.
    ["--bind", places.tmp, INSIDE.tmp, "--bind", places.tmp, "/dev/shm", "--bind", places.files, INSIDE.files],
    view.flags(changesUser),
    ["--ro-bind", passwd, "/etc/passwd"],
    isReadOnly ? ["--chdir", places.work] : ["--bind", places.work, INSIDE.work, "--chdir", INSIDE.work],
    // Root may change the kernel's settings there even with no capabilities.
    !changesUser && process.getuid?.() === 0 ? ["--remount-ro", "/proc"] : [],
    ["--remount-ro", "/dev", "--remount-ro", "/", "--"],
  ].flat();
}

// What a run without bubblewrap asks of Linux. Neither Node nor a shell can make these system calls, so Perl makes them
// and then becomes the command.

const PERL = "/usr/bin/perl";

/** For each kind of processor, the kernel's number for it and for two system calls. */
const NUMBERS: Partial<Record<NodeJS.Architecture, { architecture: number; prctl: number; socket: number }>> = {
  x64: { architecture: 0xc000003e, prctl: 157, socket: 41 },
  arm64: { architecture: 0xc00000b7, prctl: 167, socket: 198 },
};
const IO_URING_SETUP = 425;
const AF_UNIX = 1;

/**
 * Makes a keeper inherit the run's orphans, so that their CPU time is exact however briefly they live
 * (`PR_SET_CHILD_SUBREAPER`, 36). Without Perl, an orphan counts as it was last seen.
 */
export function adoptingOrphans(keeper: readonly string[]): readonly string[] {
  const numbers = NUMBERS[process.arch];
  if (process.platform !== "linux" || !numbers || !existsSync(PERL)) return keeper;
  return afterPerl(`syscall(${numbers.prctl}, 36, 1, 0, 0, 0)`, keeper);
}

/**
 * Lets a command and its descendants open only local sockets, so that they cannot send a hidden level away. Unlike a
 * network namespace, such a filter needs no rights, and so works in any container.
 */
export function withoutNetwork(command: readonly string[]): readonly string[] {
  const numbers = NUMBERS[process.arch];
  if (!numbers) throw new StartError(`the network cannot be closed on ${process.arch}`);
  const [load, ifEqual, ifAtLeast, answer] = [0x20, 0x15, 0x35, 0x06];
  // A seccomp filter. Each row is an operation, how many rows to skip if its test holds and if not, and a value.
  const filter = [
    [load, 0, 0, 4], // The kind of processor. Another has other numbers for its calls.
    [ifEqual, 0, 7, numbers.architecture],
    [load, 0, 0, 0], // The number of the call. The highest are those of x32.
    [ifAtLeast, 5, 0, 0x40000000],
    [ifEqual, 4, 0, IO_URING_SETUP], // That can open sockets too.
    [ifEqual, 0, 2, numbers.socket],
    [load, 0, 0, 16], // The call's first argument.
    [ifEqual, 0, 1, AF_UNIX],
    [answer, 0, 0, 0x7fff0000], // Allowed.
    [answer, 0, 0, 0x00050001], // "Operation not permitted".
  ];
  // 38 is PR_SET_NO_NEW_PRIVS, and 22 is PR_SET_SECCOMP.
  const script = `$filter = pack("(SCCL)*", ${filter.flat()}); syscall(${numbers.prctl}, 38, 1, 0, 0, 0);
    syscall(${numbers.prctl}, 22, 2, pack("S x![P] P", ${filter.length}, $filter), 0, 0) == 0 or die "seccomp: $!\\n"`;
  return afterPerl(script, command);
}

function afterPerl(script: string, command: readonly string[]): string[] {
  // The variable keeps Perl from complaining, on the program's standard error, of a locale that is not installed.
  return ["/usr/bin/env", "PERL_BADLANG=0", PERL, "-e", `${script}; exec @ARGV`, ...command];
}
