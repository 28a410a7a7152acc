import { existsSync, lstatSync, readdirSync, readlinkSync } from "node:fs";
import { homedir } from "node:os";
import { basename, delimiter, dirname, isAbsolute, join, resolve } from "node:path";
import { realPath, statOf } from "../files/paths.js";
import { quietly } from "./quietly.js";

/** Variables that name an installation. */
const HOMES = ["JAVA_HOME", "PYENV_ROOT", "RUSTUP_HOME", "CONDA_PREFIX", "VIRTUAL_ENV", "GOROOT", "DOTNET_ROOT"];
/** Other variables that a toolchain needs. */
const SETTINGS = ["PATH", "LANG", "PYENV_VERSION", "PYTHONUSERBASE", "RUSTUP_TOOLCHAIN"];
/** What an installation calls its folder of commands, as in `~/.pyenv/shims`. */
const COMMAND_FOLDERS = ["bin", "sbin", "shims", "condabin"];

/** The only variables of ours that a stranger's program gets. */
export function toolchainVariables(): Record<string, string> {
  // rustup and `pip install --user` keep things in the home folder, and the program's will be another.
  const rustup = join(homedir(), ".rustup");
  const env: NodeJS.ProcessEnv = {
    LANG: "C.UTF-8",
    PYTHONUSERBASE: join(homedir(), ".local"),
    ...(existsSync(rustup) && { RUSTUP_HOME: rustup }),
    ...process.env,
  };
  return Object.fromEntries([...HOMES, ...SETTINGS].flatMap((name) => (env[name] ? [[name, env[name]]] : [])));
}

/** What the commands on `PATH` need in order to work: their installations, and those of whatever they link to. */
export function toolchains(): string[] {
  const env = toolchainVariables();
  const folders = [...new Set(env.PATH?.split(delimiter))].filter((path) => isAbsolute(path) && existsSync(path));
  const linked = [...new Set(folders.map(realPath))].flatMap(linkTargets);
  const paths = [
    ...HOMES.flatMap((name) => env[name] ?? []).filter((path) => isAbsolute(path)),
    join(env.PYTHONUSERBASE ?? "/", "lib"),
    ...folders.flatMap((folder) => [resolve(folder), realPath(folder)]).flatMap(installation),
    // A link to `~/zig/zig` needs `~/zig/lib`, but one to `~/Documents/tidy.sh` must not bring the documents.
    ...linked,
    ...[...new Set(linked.map(dirname))]
      .filter((folder) => COMMAND_FOLDERS.includes(basename(folder)) || existsSync(join(folder, "lib")))
      .flatMap(installation),
  ];
  return [...new Set(paths)];
}

/** A folder of commands, and what belongs with it: for `~/.nvm/versions/node/v24.1.0/bin`, all of `v24.1.0`. */
function installation(folder: string): string[] {
  const parent = dirname(folder);
  // The rest of ~/.local is the user's own: keys, mail and the wastebasket.
  if (basename(parent) === ".local") return [folder, join(parent, "lib")];
  return COMMAND_FOLDERS.includes(basename(folder)) ? [folder, parent] : [folder];
}

/** Each step of each link in a folder, as from `java` by way of `/etc/alternatives/java` to `/opt/jdk/bin/java`. */
function linkTargets(folder: string): string[] {
  const links = quietly(() => readdirSync(folder, { withFileTypes: true }))?.filter((entry) => entry.isSymbolicLink());
  return (links ?? []).flatMap(({ name }) => {
    if (!statOf(join(folder, name))?.isFile()) return [];
    const steps = [join(folder, name)];
    for (const link of steps) {
      if (!lstatSync(link).isSymbolicLink()) break;
      steps.push(resolve(realPath(dirname(link)), readlinkSync(link)));
    }
    return steps.slice(1);
  });
}
