import { stringify } from "yaml";
import { UsageError } from "../../engine/UsageError.js";
import type { PlayPage } from "../../reports/pages/PageData.js";
import { playPage } from "../../reports/pages/play/playPage.js";
import type { ZipEntry } from "../../system/archives/writeZip.js";
import type { Assignment } from "../assignment/Assignment.js";
import { hasPenalty } from "../assignment/Deadline.js";
import { handInName } from "../assignment/fileNamer.js";
import { packLayout } from "../assignment/packLayout.js";
import type { Files } from "../marking/programs/instructorsFiles.js";
import { autograderScript, SETUP_SCRIPT } from "./gradescopeScripts.js";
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
    ...(assignment.hasSuite ? [[layout.suite, stringify(suiteOf(assignment))] as const] : []),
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
  const { title, rules, notation, deadline, ignore, program, hasSuite, levels } = assignment;
  const { boards, suite } = packLayout(assignment);
  const unlessEmpty = <T>(list: readonly T[]) => (list.length > 0 ? list : undefined);
  return {
    title,
    rules: Object.keys(rules).length > 0 && !hasSuite ? rules : undefined,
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
    suite: hasSuite ? suite : undefined,
    levels: hasSuite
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
    cases: cases.map(({ name, board, moves, expect, error }) => ({ name, board, moves, expect, error })),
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
      rules: { ...rules, skipBlocked: undefined, stopAtWin: undefined },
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
