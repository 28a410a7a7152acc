import { stringify } from "yaml";
import type { Puzzle } from "../../core/Puzzle.js";
import type { PlayPage } from "../../page/PageData.js";
import { playPage } from "../../page/play/playPage.js";
import { plural } from "../../text/words.js";
import { type Assignment, maxScoreOf } from "../assignment/Assignment.js";
import { handInName } from "../assignment/fileNamer.js";
import { packLayout } from "../assignment/packLayout.js";
import type { ZipEntry } from "../output/writeZip.js";

/** What `pack` takes from the installed tool. */
export interface Tool {
  readonly bundle: string;
  readonly pageScript: string;
  readonly licenses: string;
  writePage(page: PlayPage): string;
}

/** The release of Node that `setup.sh` installs if Gradescope's image has none that is new enough. */
const NODE = "v20.20.2";

/**
 * The files of a zip for students or for Gradescope. Boards are written anew, so no solution beside one comes along.
 */
export function packFiles(assignment: Assignment, audience: "students" | "gradescope", tool: Tool): ZipEntry[] {
  const layout = packLayout(assignment);
  const { puzzle, title, rules, deadline, ignore, levels } = assignment;
  const boards = levels.map(({ board }) => puzzle.referee.writeBoard(board));
  const settings = {
    title,
    rules: puzzle.rules.length > 0 ? rules : undefined,
    due: deadline.due?.toFormat("yyyy-MM-dd HH:mm"),
    timezone: deadline.timezone,
    late: deadline.shares,
    ignore: ignore.length > 0 ? ignore : undefined,
    levels: levels.map(({ name, points, par, efficiency, partial }, index) => ({
      name,
      board: layout.boards[index],
      points,
      par: par ?? undefined,
      efficiency: efficiency || undefined,
      partial: partial || undefined,
    })),
  };
  const common: ZipEntry[] = [
    [layout.assignment, stringify(settings)],
    ...layout.boards.map((path, index): ZipEntry => [path, boards[index] ?? ""]),
    [layout.bundle, tool.bundle],
    [layout.pageScript, tool.pageScript],
    [layout.licenses, tool.licenses],
  ];
  if (audience === "gradescope") return [["setup.sh", SETUP], ["run_autograder", autograder(layout.bundle)], ...common];

  const grade = `node ${layout.bundle} grade ${layout.assignment} . --single`;
  const pages = levels.map(({ name, board, par }, index): ZipEntry => {
    const page = playPage(puzzle, board, {
      title: `${title}: ${name}`,
      rules,
      hasHints: false,
      par: par ?? undefined,
      saveAs: handInName(name),
    });
    return [layout.pages[index] ?? "", tool.writePage(page)];
  });
  return [
    [layout.readme, readme(puzzle, assignment, layout)],
    [layout.launchers[0], `#!/bin/sh\ncd "$(dirname "$0")" && exec ${grade} "$@"\n`],
    [layout.launchers[1], `@echo off\r\nsetlocal\r\ncd /d "%~dp0"\r\n${grade} %*\r\n`],
    [layout.studentsMark, "This copy of the tool checks work. It solves nothing, and gives no hints.\n"],
    ...pages,
    ...common,
  ];
}

function readme(puzzle: Puzzle, assignment: Assignment, layout: ReturnType<typeof packLayout>): string {
  const rows = assignment.levels.map(({ name, points, par }, index) => {
    const files = [handInName(name), layout.boards[index], layout.pages[index]].map((path) => `\`${path}\``);
    return `| ${files.join(" | ")} | ${points} | ${par === null ? "none" : plural(par, puzzle.unit)} |`;
  });
  const rules = puzzle.rules
    .map(({ name }) => ` In this assignment, ${name} are ${assignment.rules[name] ? "" : "not "}allowed.`)
    .join("");
  return `# ${assignment.title.replace(/\s+/g, " ").replace(/[\\`*_[\]<>&#|~]/g, "\\$&")}

Write one file of moves for each level, in this folder, for ${plural(maxScoreOf(assignment), "point")} in all.${rules}

| Hand in | Board | Play it in a browser | Points | Par |
|---|---|---|---|---|
${rows.join("\n")}

Type the moves yourself, or play a level's page, press "Save log" and move the file here.
${puzzle.logHelp(assignment.rules, undefined)}

To see the mark that you will get, and what to fix, run \`./check\` (on Windows, \`.\\check.cmd\`).
To watch your logs, add \`--format html --output replay.html\` and open that file.
Checking needs Node.js 20.19 or later, from https://nodejs.org.
`;
}

const SETUP = `#!/usr/bin/env bash
# Gradescope runs this once, to build its image. The Node that Ubuntu 22.04 offers is too old.
set -euo pipefail
if node -e 'const [a, b] = process.versions.node.split(".").map(Number); process.exit(a > 20 || (a === 20 && b >= 19) ? 0 : 1)' 2>/dev/null; then
  exit 0
fi
command -v curl >/dev/null || { apt-get update && apt-get install -y curl ca-certificates; }
case "$(uname -m)" in aarch64 | arm64) arch=arm64 ;; *) arch=x64 ;; esac
archive="node-${NODE}-linux-$arch.tar.gz"
cd "$(mktemp -d)"
curl -fsSLO "https://nodejs.org/dist/${NODE}/$archive"
curl -fsSL "https://nodejs.org/dist/${NODE}/SHASUMS256.txt" | grep " $archive\\$" | sha256sum --check
tar -xzf "$archive" -C /usr/local --strip-components=1
`;

function autograder(bundle: string): string {
  return `#!/usr/bin/env bash
# Gradescope runs this for each submission. Set AUTOGRADER_ROOT to rehearse it elsewhere.
root="$(cd "\${AUTOGRADER_ROOT:-/autograder}" && pwd)" || exit 1
results="$root/results/results.json"
mkdir -p "$root/results" && rm -f "$results"
node "$root/source/${bundle}" grade "$root/source/assignment.yaml" "$root/submission" --single --format gradescope --output "$results"
# An unsolved level is a mark, not a failure of the autograder.
test -s "$results"
`;
}
