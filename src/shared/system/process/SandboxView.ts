import { existsSync, readdirSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { UsageError } from "../../engine/UsageError.js";
import { realPath, statOf } from "../files/paths.js";
import { RISK } from "./Run.js";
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
