// What a shell command names. This reads ordinary commands, and is no parser of the shell's language.

const WORD = String.raw`"[^"]+"|'[^']+'|[^\s"';&|()<>]+`;
/** What may stand before a command: `CC=gcc`, `env`, `timeout 5`. */
const PREFIX = String.raw`\w+=\S*|env|exec|time|nice|timeout\s+\S+|if|then|else|do`;
const COMMAND = new RegExp(String.raw`(?:^|[;&|(\n])[ \t@]*(?:(?:${PREFIX})[ \t]+)*(${WORD})`, "g");

const unquoted = (word: string) => word.replace(/^["']|["']$/g, "");

/** The programs that a command starts: `javac` and `java` in `javac *.java && timeout 5 java Main`. */
export function toolsIn(command: string): string[] {
  return [...command.matchAll(COMMAND)].map(([, word = ""]) => unquoted(word));
}

/** The paths in a command that have a folder in them: `lib/` and `/opt/x.jar` in `java -cp "lib/*:/opt/x.jar" Main`. */
export function pathsIn(command: string): string[] {
  return (command.match(new RegExp(WORD, "g")) ?? [])
    .flatMap((word) => unquoted(word).split(/[:=]/))
    .map((part) => part.replace(/^-[IL]|[^/]*\*.*/g, ""))
    .filter((part) => part.includes("/"));
}
