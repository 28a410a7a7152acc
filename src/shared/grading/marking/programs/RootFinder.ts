import picomatch from "picomatch";

// Students wrap their program in folders, and its commands must run below those. `lab3/solver.py` is wrapped, but
// `src/Main.java` is not if the build says `src/*.java`. So the root is where the most of what the commands name is found.

/** The files that a build tool reads without being told to. */
const IMPLIED: Readonly<Record<string, string>> = {
  make: "{M,m,GNUm}akefile",
  cmake: "CMakeLists.txt",
  cargo: "Cargo.toml",
  mvn: "pom.xml",
  gradle: "build.gradle*",
  npm: "package.json",
  go: "go.mod",
};
/** No program lies deeper than this, and a dependency that came along with it might. */
const MAX_DEPTH = 6;

/** Finds the folder of a student's in which the commands are to run. */
export class RootFinder {
  readonly #words: Set<string>;
  readonly #tests: ((path: string) => boolean)[];

  /** `texts` are the commands, and the instructor's own files, such as a Makefile or a driver. */
  constructor(texts: readonly string[]) {
    const words = texts.flatMap((text) => text.match(/[\p{L}\d_.*/+-]+/gu) ?? []);
    this.#words = new Set(words.map((word) => word.replace(/^\.\//, "")).filter((word) => /\p{L}/u.test(word)));
    this.#tests = [...this.#words].map((word) => {
      // A word may be a file, a glob, or a module: `solver` for `solver.py`, or `game.Main` for `game/Main.java`.
      const module = word.replaceAll(".", "/");
      const isFound = picomatch([word, `${module}.*`, `${module}/__main__.py`, IMPLIED[word] ?? word]);
      return word.startsWith("/") ? () => false : isFound;
    });
  }

  /** Whether the commands have this very name in them. */
  names(file: string): boolean {
    return this.#words.has(file);
  }

  /**
   * The folders that fit best, each empty or with a final `/`. There are several only if the student has several programs,
   * none inside another. Where nothing fits, it is the deepest folder that holds all of the `sources`.
   */
  rootsOf(paths: readonly string[], sources: readonly string[]): string[] {
    const found = new Map<string, Set<number>>();
    for (const path of paths) {
      for (const root of foldersOf(path).slice(0, MAX_DEPTH)) {
        const rest = path.slice(root.length);
        for (const [index, test] of this.#tests.entries())
          if (test(rest)) found.set(root, (found.get(root) ?? new Set<number>()).add(index));
      }
    }
    const most = Math.max(...[...found.values()].map(({ size }) => size));
    const best = [...found].flatMap(([root, { size }]) => (size === most ? root : []));
    if (best.length > 0) return best.filter((root) => !best.some((outer) => outer !== root && root.startsWith(outer)));
    return foldersOf(sources[0] ?? "")
      .filter((root) => sources.every((path) => path.startsWith(root)))
      .slice(-1);
  }
}

/** The folders that a path lies in, from the outermost, which is empty. */
function foldersOf(path: string): string[] {
  return ["", ...[...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index + 1))];
}
