import { stringify } from "yaml";
import { UsageError } from "../../engine/GameError.js";
import { sumOf } from "../../engine/lists.js";
import { figure, plural } from "../../engine/text/words.js";
import type { PlayPage } from "../../reports/pages/PageData.js";
import { playPage } from "../../reports/pages/play/playPage.js";
import type { ZipEntry } from "../../system/archives/writeZip.js";
import type { Assignment } from "../assignment/Assignment.js";
import { hasPenalty } from "../assignment/Assignment.js";
import { handInName, packLayout } from "../assignment/assignmentFiles.js";
import type { Files } from "../marking/programs/instructorsFiles.js";
import { BUILD_SECONDS } from "../marking/programs/makeRuns.js";
import { jobsOf } from "../marking/programs/runs.js";
import { studentsReadme } from "./studentsReadme.js";

/** What `pack` takes from the installed tool. */
interface InstalledTool {
  readonly bundle: string;
  readonly pageScript: string;
  readonly licenses: string;
  writePage(page: PlayPage): string;
}

/**
 * The files of a zip for students or for Gradescope. Neither has a solution or the reference program, and the students'
 * has no hidden level. `programFiles` are those that the instructor puts among each student's. Throws a UsageError.
 */
export function packFiles(
  whole: Assignment,
  programFiles: Files,
  audience: "students" | "gradescope",
  tool: InstalledTool,
): ZipEntry[] {
  const isPacked = (name: string) => [...programFiles.keys()].some((path) => `${path}/`.startsWith(`${name}/`));
  const assignment = {
    ...whole,
    program: whole.program && { ...whole.program, files: whole.program.files.filter(({ to }) => isPacked(to)) },
    levels: whole.levels.filter(({ isHidden }) => audience === "gradescope" || !isHidden),
  };
  if (assignment.levels.length === 0)
    throw new UsageError("every level is hidden, so students would have nothing to try", "add a level that is not");
  const { puzzle, levels } = assignment;
  const layout = packLayout(assignment);
  const files: ZipEntry[] = [
    [layout.assignment, stringify(settingsOf(assignment))],
    ...(assignment.suiteFile ? [[layout.suite, stringify(suiteOf(assignment))] as const] : []),
    // Boards are written anew, so that no solution beside one comes along. A program's are as it will get them.
    ...levels.flatMap(({ board, text }, index): ZipEntry[] =>
      board ? [[layout.boards[index] as string, text ?? puzzle.referee.writeBoard(board)]] : [],
    ),
    [layout.bundle, tool.bundle],
    [layout.pageScript, tool.pageScript],
    [layout.licenses, tool.licenses],
    ...(audience === "students" ? forStudents(assignment, whole, tool) : forGradescope(assignment)),
  ];

  for (const [path, bytes] of programFiles) {
    if (files.some(([taken]) => taken === path))
      throw new UsageError(`the program's file ${path} has the name of one of the pack's own`, "rename it");
    files.push([path, () => bytes]);
  }
  return files;
}

/** The assignment, with each par as a number and each range written out. */
function settingsOf(assignment: Assignment): unknown {
  const { title, rules, notation, deadline, ignore, program, hasParts, suiteFile, levels } = assignment;
  const { boards, suite } = packLayout(assignment);
  const unlessEmpty = <T>(list: readonly T[]) => (list.length > 0 ? list : undefined);
  return {
    title,
    rules: Object.keys(rules).length > 0 && !hasParts ? rules : undefined,
    due: deadline.due?.toFormat("yyyy-MM-dd HH:mm"),
    timezone: deadline.timezone,
    late: hasPenalty(deadline) ? deadline.shares : undefined,
    ignore: unlessEmpty(ignore),
    program: program && {
      ...program,
      files: unlessEmpty(program.files.map(({ to }) => to)),
      answer: program.answer?.source,
      reference: undefined,
    },
    notation,
    suite: suiteFile && suite,
    parts:
      program?.report &&
      levels.map(({ name, points, tests = [] }) => ({ name, points, tests: tests.map(({ name }) => name) })),
    levels: hasParts
      ? undefined
      : levels.map((level, index) => ({
          name: level.name,
          board: boards[index],
          points: level.points,
          par: level.par ?? undefined,
          efficiency: level.efficiency || undefined,
          strictPar: level.isParStrict || undefined,
          partial: level.partial || undefined,
          timeout: level.timeout,
          hidden: level.isHidden || undefined,
          unsolvable: level.isUnsolvable || undefined,
        })),
  };
}

/** The suite whose parts are the assignment's levels. */
function suiteOf({ title, levels }: Assignment): unknown {
  const parts = levels.map(({ name, points, isHidden, cases = [] }) => ({
    name,
    weight: points,
    hidden: isHidden || undefined,
    cases: cases.map(({ name, board, moves, expect, error }) =>
      board ? { name, board, moves, expect, error } : { name, error },
    ),
  }));
  const { rules, isConsole } = levels[0]?.cases?.[0] ?? {};
  return { title, rules, console: isConsole, parts };
}

function forGradescope(assignment: Assignment): ZipEntry[] {
  return [
    ["setup.sh", SETUP_SCRIPT],
    ["run_autograder", autograderScript(assignment)],
  ];
}

function forStudents(assignment: Assignment, whole: Assignment, tool: InstalledTool): ZipEntry[] {
  const { puzzle, title, rules, levels, program } = assignment;
  const layout = packLayout(assignment);
  // A student runs their own code, so it needs no sandbox.
  const grade = (here: string) =>
    `node "${here}${layout.bundle}" grade "${here}${layout.assignment}" "${here}." --single${program ? " --sandbox none" : ""}`;
  const pages = levels.flatMap(({ name, board, par }, index): ZipEntry[] => {
    const settings = {
      title: `${title}: ${name}`,
      // A page refuses a blocked step and ends at the win by itself.
      rules: { ...rules, skipBlocked: undefined, stopAtWin: undefined, maxSteps: undefined },
      hasHints: false,
      par: par ?? undefined,
      saveAs: handInName(name),
    };
    return board ? [[layout.pages[index] as string, tool.writePage(playPage(puzzle, board, settings))]] : [];
  });
  return [
    [layout.readme, studentsReadme(assignment, whole)],
    [layout.launchers[0], `#!/bin/sh\nhere="$(dirname "$0")"\nexec ${grade("$here/")} "$@"\n`],
    [layout.launchers[1], `@echo off\r\n${grade("%~dp0")} %*\r\n`],
    [layout.studentsMark, "This copy of the tool checks work. It solves nothing, and gives no hints.\n"],
    ...pages,
  ];
}

/** The line of Node whose latest release `setup.sh` installs, if Gradescope's image has none that is new enough. */
const NODE = 24;

/** Gradescope's `setup.sh`. */
const SETUP_SCRIPT = `#!/usr/bin/env bash
# Gradescope runs this once, to build its image. Install here whatever else students' programs need, such as:
#   apt-get update && apt-get install -y build-essential default-jdk-headless
set -euo pipefail

# The Node that Ubuntu offers may be too old.
if ! node -e 'const [a, b] = process.versions.node.split(".").map(Number); process.exit(a >= 24 || b >= { 20: 19, 22: 12 }[a] ? 0 : 1)' 2>/dev/null; then
  command -v curl >/dev/null || { apt-get update && apt-get install -y curl ca-certificates; }
  case "$(uname -m)" in aarch64 | arm64) arch=arm64 ;; *) arch=x64 ;; esac
  releases=https://nodejs.org/dist/latest-v${NODE}.x
  cd "$(mktemp -d)"
  curl -fsSL "$releases/SHASUMS256.txt" | grep " node-v[0-9.]*-linux-$arch.tar.gz$" >checksum
  archive="$(awk '{ print $2 }' checksum)"
  curl -fsSLO "$releases/$archive"
  sha256sum --check checksum
  tar -xzf "$archive" -C /usr/local --strip-components=1 --no-same-owner
fi
`;

/**
 * Gradescope's `run_autograder`. Each student has a machine of their own there, so programs get no sandbox.
 * It may be only half a core, so they run one at a time.
 */
function autograderScript(assignment: Assignment): string {
  const { bundle, assignment: settings } = packLayout(assignment);
  const closing = `# Programs run as an unprivileged user, who must neither read the levels nor write the results.
chmod 700 "$root/source" "$root/results" || exit 1
`;
  const flags = `--single${assignment.program ? " --sandbox none --jobs 1" : ""} --format gradescope --output "$results"`;
  return `#!/usr/bin/env bash
# Gradescope runs this for each submission. Set AUTOGRADER_ROOT to rehearse it elsewhere.
root="$(cd "\${AUTOGRADER_ROOT:-/autograder}" && pwd)" || exit 1
results="$root/results/results.json"
mkdir -p "$root/results" && rm -f "$results"
${assignment.program ? closing : ""}node "$root/source/${bundle}" grade "$root/source/${settings}" "$root/submission" ${flags}
# An unsolved level is a mark, not a failure of the autograder.
test -s "$results"
`;
}

/** What the grader itself and the system need beside a program, in MiB. */
const OWN_MEMORY_MIB = 256;

/** What to choose in Gradescope's settings for an assignment's programs, if it has any. */
export function autograderSettings({ program, levels }: Assignment): string | undefined {
  if (!program) return undefined;
  // The instructor's tests run once for all parts.
  const jobs = (program.report ? levels.slice(0, 1) : levels).flatMap((level) => jobsOf(program, level));
  const runs = sumOf(jobs, ({ limits }) => limits.clockSeconds);
  const minutes = Math.ceil((runs + (program.build ? 2 * BUILD_SECONDS : 0)) / 60) + 1;
  return `In Gradescope's autograder settings, choose at least ${figure(program.memory + OWN_MEMORY_MIB)} MB of memory and a timeout of at least ${plural(minutes, "minute")}. The defaults are 768 MB and 10 minutes, and a timeout there loses every result. If it does not offer so long, lower the assignment's "timeout".`;
}
