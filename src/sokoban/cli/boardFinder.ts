import { readdirSync } from "node:fs";
import { basename, dirname, extname, join } from "node:path";
import { LEVEL_OPTION, valued } from "../../shared/cli/parseArguments.js";
import { GameError, orError } from "../../shared/engine/GameError.js";
import { cached, groupedBy } from "../../shared/engine/lists.js";
import type { DeclaredNotation } from "../../shared/engine/Referee.js";
import type { Assignment } from "../../shared/grading/assignment/Assignment.js";
import { readSource } from "../../shared/system/files/readFile.js";
import type { Level } from "../io/Level.js";
import { Parser } from "../io/Parser.js";
import { givenBoard, type SokobanOptions } from "../referee/chooseBoard.js";
import { SOKOBAN } from "./puzzle.js";

/** The flags that say where the board is. */
export const BOARD_OPTIONS = {
  board: valued("The file with the starting board"),
  level: LEVEL_OPTION,
} as const;

type Flags = { readonly [flag in "board" | "level"]?: string };

/**
 * Makes the function that says where a game file's board comes from: the `board` flag, an assignment.yaml beside it,
 * the file itself, or a board file beside it, in that order. Each folder and board is read once.
 */
export function boardFinder(
  { board, level }: Flags,
  notation: DeclaredNotation | undefined,
): (path: string) => Promise<Omit<SokobanOptions, "watch">> {
  const given = board === undefined ? undefined : givenBoard(() => readSource(board), level, notation);
  const boardIn = cached((path) => orError(() => new Parser(readSource(path), notation).level(level)));
  const namesIn = cached(spellingsIn);
  const assignmentAt = cached(async (path): Promise<Assignment | GameError> => {
    const { readAssignment } = await import("../../shared/grading/assignment/readAssignment.js");
    const assignment = orError(() => readAssignment(SOKOBAN, path, false));
    if (!(assignment instanceof GameError)) return assignment;
    const help = [
      assignment.help ?? [],
      `${path} was read because it is in the same folder as the game file; to check without it, give --board FILE`,
    ]
      .flat()
      .join("\n");
    return new GameError(assignment.code, assignment.message, { ...assignment.diagnostic, help });
  });

  return async (path) => {
    if (given) return given;
    if (path === "-") return { level, notation };
    const folder = dirname(path);
    const beside = (name: string) => {
      const spellings = namesIn(folder).get(name.toLowerCase()) ?? [];
      const spelling = spellings.includes(name) ? name : spellings[0];
      return spelling && spelling !== basename(path) ? join(folder, spelling) : undefined;
    };

    const assignmentFile = beside("assignment.yaml");
    const assignment = assignmentFile && (await assignmentAt(assignmentFile));
    if (assignment instanceof GameError) return { board: assignment, level };
    if (assignment) {
      const task = assignment.matcher.match(basename(path))?.level;
      if (task?.board)
        return {
          board: task.board as Level,
          rules: assignment.rules,
          notation: notation ?? assignment.notation,
          level,
        };
    }

    const stem = basename(path, extname(path));
    const sibling = [`${stem}.board.txt`, `${stem}.xsb`, `${stem}.sok`, "board.txt"].map(beside).find(Boolean);
    return { fallback: sibling ? boardIn(sibling) : undefined, level, notation };
  };
}

/** A folder's names, under their lower-case spelling. */
function spellingsIn(folder: string): Map<string, string[]> {
  try {
    return groupedBy(readdirSync(folder).sort(), (name) => name.toLowerCase());
  } catch {
    // A folder that cannot be listed offers no board, and `no-board` says so.
    return new Map();
  }
}
