import { GameError, orError } from "../../engine/GameError.js";
import { cached } from "../../engine/lists.js";
import type { Puzzle } from "../../engine/Puzzle.js";
import type { JudgeOptions, StartingBoard } from "../../engine/Referee.js";
import type { Result } from "../../engine/Result.js";
import { Source } from "../../engine/Source.js";
import { searchLevel } from "../../engine/search.js";
import { stemOf } from "../../engine/text/names.js";
import { figure, plural, quoted } from "../../engine/text/words.js";
import { outcomeOf } from "../../reports/checkReport.js";
import type { Config } from "../../system/files/readConfig.js";
import { readSource } from "../../system/files/readFile.js";
import type { AssignedLevel } from "./Assignment.js";
import { besideAssignment } from "./assignmentFiles.js";
import type { LevelSettings, Settings } from "./schema.js";
import { fingerprintOf, holdsSolution } from "./solutions.js";

type Fault = (key: keyof LevelSettings, message: string, help?: string) => GameError;

/** Reads an assignment's levels, with each `range` written out. See `readAssignment`. Throws a GameError. */
export function readLevels(puzzle: Puzzle, file: string, config: Config<Settings>, toGrade: boolean): AssignedLevel[] {
  const { rules, notation, program, levels } = config.value;
  if (!levels) throw config.fault([], 'the key "levels" is missing', 'list the levels, or give a "suite" or "parts"');
  if (!rules && puzzle.rules.length > 0) {
    const example = puzzle.rules.map(({ name }) => `${name}: false`).join(", ");
    throw config.fault([], 'the key "rules" is missing', `say what is allowed, as in rules: { ${example} }`);
  }
  const sourceAt = cached((named) => readSource(besideAssignment(file, named)));
  const levelsAt = cached((named) => puzzle.referee.readLevels(sourceAt(named), notation));
  const names = new Set<string>();

  return levels.flatMap((settings, index) => {
    const fault: Fault = (key, message, help) => config.fault(["levels", index, key], message, help);
    checkKeys(puzzle, settings, program, fault);
    const collection = placed(fault, "board", () => levelsAt(settings.board));

    return picksOf(settings, collection.count, fault).map(([name, pick]): AssignedLevel => {
      if (names.has(name.toLowerCase()))
        throw fault("name", `two levels are named ${quoted(name)}`, "names must differ, in more than their case");
      names.add(name.toLowerCase());
      const board = placed(fault, "board", () => collection.board(pick));
      if (toGrade && board.isTrivial)
        throw fault(
          "board",
          `level ${quoted(name)} is solved before any move`,
          "check that this is the starting board",
        );

      const { solution: path, par, points, efficiency = 0, partial = 0 } = settings;
      const options = { board, rules, notation };
      const best =
        toGrade && path ? placed(fault, "solution", () => shortestIn(puzzle, sourceAt(path), options)) : undefined;
      const proof = toGrade && par === "auto" ? searchLevel(puzzle, board, rules ?? {}, false) : undefined;
      if (proof && !proof.shortest) throw noAutoPar(name, proof, puzzle, fault);
      return {
        name,
        board,
        text: program && withoutSolution(puzzle, collection.text(pick), options),
        points,
        par: par === "auto" ? (proof?.length ?? null) : (par ?? best?.length ?? null),
        efficiency,
        isParStrict: settings.strictPar ?? false,
        partial,
        timeout: settings.timeout,
        isHidden: settings.hidden ?? false,
        isUnsolvable: settings.unsolvable ?? false,
        solution: best && { path: path ?? "", length: best.length, fingerprint: fingerprintOf(best) },
        proof,
      };
    });
  });
}

/** Refuses keys that contradict each other, or that would have no effect. */
function checkKeys({ extensions }: Puzzle, settings: LevelSettings, program: Settings["program"], fault: Fault): void {
  const { name, efficiency = 0, partial = 0, par, solution, unsolvable } = settings;
  if (stemOf(name, extensions) !== undefined)
    throw fault(
      "name",
      `the name ${quoted(name)} has an extension`,
      "leave it out: the level level1 is handed in as level1.txt",
    );
  if (settings.range && settings.level)
    throw fault("range", '"range" and "level" both pick levels', "keep one of the two");
  if (partial + efficiency > 1 + 1e-9)
    throw fault(
      "partial",
      '"partial" is more than 1 - "efficiency"',
      "lower it, or unfinished play could earn more than a solution",
    );
  if (efficiency > 0 && par === undefined && solution === undefined)
    throw fault(
      "efficiency",
      '"efficiency" needs a par',
      'give "par", as a number or auto, or a "solution" whose length is the par',
    );
  if (settings.strictPar && efficiency === 0)
    throw fault(
      "strictPar",
      '"strictPar" needs "efficiency"',
      "give the share of the points that is for par or better, such as efficiency: 1",
    );

  const forPrograms = (["timeout", "hidden", "unsolvable"] as const).find((key) => settings[key]);
  if (forPrograms && !program)
    throw fault(forPrograms, `"${forPrograms}" is for an assignment with a "program"`, "remove it");
  if (unsolvable && !program?.unsolvable)
    throw fault(
      "unsolvable",
      "programs have no way to say that a level is unsolvable",
      'add the line that says so to "program", as in unsolvable: Impossible',
    );
  const forSolvable = (["solution", "par", "partial"] as const).find((key) => settings[key]);
  if (unsolvable && forSolvable) throw fault(forSolvable, `an unsolvable level has no "${forSolvable}"`, "remove it");
}

/** The name of each level that an item stands for, and what picks it from its file. */
function picksOf(
  { name, level, range }: LevelSettings,
  count: number,
  fault: Fault,
): [string, number | string | undefined][] {
  if (!range) return [[name, level]];
  const [first = 1, last = 1] = range;
  if (last > count)
    throw fault("range", `this goes up to ${last}, but the file holds ${plural(count, "level")}`, "lower it");
  return Array.from({ length: last - first + 1 }, (_, index) => [`${name}-${first + index}`, first + index]);
}

/** An error that has no place of its own is given that of the key that named its file. */
function placed<T>(fault: Fault, key: "board" | "solution", work: () => T): T {
  const outcome = orError(work);
  if (!(outcome instanceof GameError)) return outcome;
  if (outcome.line) throw outcome;
  const pick = 'pick one with "level:" and its position or title, or several with "range: [1, 20]"';
  throw fault(key, outcome.message, outcome.code === "no-level" ? pick : outcome.diagnostic.help);
}

/** A level's text as a program may get it. A solution in a comment would reach the program, and the students' pack. */
function withoutSolution({ referee }: Puzzle, text: string, options: JudgeOptions & { board: StartingBoard }): string {
  return holdsSolution(referee, new Source("the level", text), options) ? referee.writeBoard(options.board) : text;
}

function shortestIn({ referee, codec }: Puzzle, source: Source, options: JudgeOptions): Result {
  const results = referee.judge(source, { ...options, recordsWith: codec });
  const solved = results.filter(({ verdict }) => verdict === "solved");
  if (solved.length > 0) return solved.reduce((best, result) => (result.length < best.length ? result : best));
  const closest = results.find(({ error }) => error?.code !== "other-board") ?? results[0];
  const message = `the solution ${source.name} does not solve its level: ${closest && outcomeOf(closest)}`;
  throw new GameError(
    closest?.error?.code ?? "bad-config",
    message,
    closest?.error ?? { help: "complete the solution" },
  );
}

function noAutoPar(
  name: string,
  proof: NonNullable<AssignedLevel["proof"]>,
  { unit, command }: Puzzle,
  fault: Fault,
): GameError {
  const { status, reason, length, lowerBound } = proof;
  if (status === "unsolvable")
    return fault("par", `level ${quoted(name)} has no solution: ${reason}`, "correct the board");
  const known =
    status === "solved" ? `from ${figure(lowerBound)} to ${figure(length)}` : `at least ${figure(lowerBound)}`;
  const message = `the fewest ${unit}s for level ${quoted(name)} could not be proved: they are ${known}`;
  const help = `give "par" as a number, or in its place a "solution" whose length is the par; ${command} solve finds a short one`;
  return fault("par", message, help);
}
