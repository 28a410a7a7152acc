// Which tools a run needs, and which files and folders those tools need. A folder is never shown only because it lies
// around something on PATH: with `course/bin` there, `course` still holds the marks.

import { existsSync, lstatSync, readdirSync, readlinkSync } from "node:fs";
import { homedir } from "node:os";
import { basename, delimiter, dirname, isAbsolute, join, resolve } from "node:path";
import { quietly } from "../files/errors.js";
import { realPath, statOf } from "../files/paths.js";
import { hasFailed, type Limits, type Run } from "./Run.js";

/** Compilers, interpreters and build tools. A student's own Makefile or script may call any of them. */
const LANGUAGE_TOOLS =
  `cc c++ gcc g++ clang clang++ make cmake ninja java javac kotlin kotlinc scala scalac mvn gradle ant
  python python3 pypy3 node npm npx tsc deno bun cargo rustc go dotnet ruby perl php lua ghc runghc ocaml ocamlopt swift
  swiftc julia Rscript racket swipl dart zig`.split(/\s+/);

/** Variables that name an installation. */
const HOMES = ["JAVA_HOME", "PYENV_ROOT", "RUSTUP_HOME", "CONDA_PREFIX", "VIRTUAL_ENV", "GOROOT", "DOTNET_ROOT"];
/** Other variables that a toolchain needs. */
const SETTINGS = ["PATH", "LANG", "PYENV_VERSION", "PYTHONUSERBASE", "RUSTUP_TOOLCHAIN"];

/** What an installation calls its folder of commands, as in `~/.pyenv/shims`. */
const COMMAND_FOLDERS = ["bin", "sbin", "shims", "condabin"];
/** The parts that any installation may have. */
const USUAL_PARTS = /^(s?bin|lib(32|64|exec)?|include|share|conf|boot)$/;
/** The path by which a kind of installation is known, and its further parts. */
const KINDS: Readonly<Record<string, RegExp>> = {
  "pyvenv.cfg": /^pyvenv\.cfg$/,
  "conda-meta": /^(conda-meta|condabin|etc|ssl|\w+-conda-[\w-]+)$/,
  shims: /^(shims|versions?|installs|plugins|\w+env\.d)$/, // pyenv, rbenv, asdf and the like
  "lib/jrt-fs.jar": /^(release|jmods)$/, // Java 9 and later
  "jre/lib": /^jre$/, // Java 8
  "settings.toml": /^(settings\.toml|toolchains|update-hashes|downloads|tmp)$/, // rustup
  "pkg/tool": /^(pkg|src|go\.env|VERSION)$/, // Go
  "host/fxr": /^(host|shared|sdk|sdk-manifests|packs|templates)$/, // .NET
  Cellar: /^(Cellar|opt|etc)$/, // Homebrew
};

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

/**
 * The files and folders that these shell commands need in order to work. A folder that `isShared` holds more than
 * tools, as the home folder and a course's do. Of that, only the tool's own file is taken.
 */
export function toolchains(commands: readonly string[], isShared: (folder: string) => boolean): string[] {
  const env = toolchainVariables();
  const folders = (env.PATH?.split(delimiter) ?? []).filter((path) => isAbsolute(path));
  const files = [...LANGUAGE_TOOLS, ...commands.flatMap(toolsIn)]
    .flatMap((tool) => (isAbsolute(tool) ? tool : tool.includes("/") ? [] : folders.map((path) => join(path, tool))))
    .filter((path) => statOf(path)?.isFile())
    .flatMap(linkSteps);

  const partsOf = (root: string, isToolsOwn: boolean): string[] => {
    const further = Object.entries(KINDS).flatMap(([mark, parts]) => (existsSync(join(root, mark)) ? parts : []));
    if (further.length === 0 && (!isToolsOwn || isShared(root))) return [];
    const names = quietly(() => readdirSync(root)) ?? [];
    return names
      .filter((name) => [USUAL_PARTS, ...further].some((parts) => parts.test(name)))
      .map((name) => join(root, name));
  };
  const installationOf = (file: string): string[] => {
    const folder = realPath(dirname(file));
    // A link says nothing about the folder that it is in, unless that is known as an installation.
    const parts = partsOf(COMMAND_FOLDERS.includes(basename(folder)) ? dirname(folder) : folder, !isLink(file));
    // The folder of commands may be on PATH under another name, such as `current/bin`.
    return parts.includes(folder) ? [...parts, dirname(file)] : parts;
  };
  const paths = [
    ...files,
    ...files.flatMap(installationOf),
    ...HOMES.flatMap((name) => env[name] ?? []).flatMap((root) => (isAbsolute(root) ? partsOf(root, true) : [])),
    join(env.PYTHONUSERBASE ?? "/", "lib"),
    // Libraries such as `/opt/junit/junit.jar`.
    ...commands.flatMap(pathsIn).filter((path) => /^\/opt\/./.test(path)),
  ];
  return [...new Set(paths)];
}

/** A file and each step of its links, as from `java` by way of `/etc/alternatives/java` to `/opt/jdk/bin/java`. */
function linkSteps(file: string): string[] {
  return isLink(file) ? [file, ...linkSteps(resolve(realPath(dirname(file)), readlinkSync(file)))] : [file];
}

function isLink(path: string): boolean {
  return lstatSync(path).isSymbolicLink();
}

// What a shell command names. This reads ordinary commands, and is no parser of the shell's language.

const WORD = String.raw`"[^"]+"|'[^']+'|[^\s"';&|()<>]+`;
/** What may stand before a command: `CC=gcc`, `env`, `timeout 5`. */
const PREFIX = String.raw`\w+=\S*|env|exec|time|nice|timeout\s+\S+|if|then|else|do`;
const COMMAND = new RegExp(String.raw`(?:^|[;&|(\n])[ \t@]*(?:(?:${PREFIX})[ \t]+)*(${WORD})`, "g");

const unquoted = (word: string) => word.replace(/^["']|["']$/g, "");

/** The programs that a command starts: `javac` and `java` in `javac *.java && timeout 5 java Main`. */
function toolsIn(command: string): string[] {
  return [...command.matchAll(COMMAND)].map(([, word = ""]) => unquoted(word));
}

/** The paths in a command that have a folder in them: `lib/` and `/opt/x.jar` in `java -cp "lib/*:/opt/x.jar" Main`. */
export function pathsIn(command: string): string[] {
  return (command.match(new RegExp(WORD, "g")) ?? [])
    .flatMap((word) => unquoted(word).split(/[:=]/))
    .map((part) => part.replace(/^-[IL]|[^/]*\*.*/g, ""))
    .filter((part) => part.includes("/"));
}

// Java, Node and .NET size themselves by the machine, and so must be told about a run's limits.

/** The share of a run's memory that a heap may take. The rest is for the runtime's own code, stacks and tables. */
const HEAP_SHARE = 0.7;
/** Neither runtime starts with a much smaller heap. */
const SMALLEST_HEAP_MIB = 16;
const OUT_OF_HEAP = /java\.lang\.OutOfMemoryError: (?:Java heap|GC overhead)|JavaScript heap out of memory/;

/** The variables for a run. Options that are in `env` already come last, and so win, as do a command's own. */
export function runtimeVariables({ memoryMib }: Limits, env: NodeJS.ProcessEnv): Record<string, string> {
  const heap = Math.max(SMALLEST_HEAP_MIB, Math.floor(memoryMib * HEAP_SHARE));
  return {
    JAVA_TOOL_OPTIONS: `-Xmx${heap}m ${env.JAVA_TOOL_OPTIONS ?? ""}`.trim(),
    NODE_OPTIONS: `--max-old-space-size=${heap} ${env.NODE_OPTIONS ?? ""}`.trim(),
    // .NET otherwise maps a huge file for its code, and dies of the limit on a file's size.
    DOTNET_EnableWriteXorExecute: "0",
  };
}

/** A run without Java's remark on those variables, and ended by its memory if it filled the heap that we set. */
export function asRuntimesMeant(run: Run): Run {
  const stderr = run.stderr.replace(/^Picked up JAVA_TOOL_OPTIONS: .*\r?\n/gm, "");
  const { ending } = run;
  return { ...run, stderr, ending: hasFailed(ending) && OUT_OF_HEAP.test(stderr) ? { kind: "memory" } : ending };
}
