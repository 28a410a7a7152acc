// The suites that ship must catch each single fault, and take nothing from a right program.
import { describe, expect, test } from "vitest";
import { RICOCHET as ricochet } from "../../../../src/ricochet/cli/puzzle.js";
import { hasNoFile, typedLines } from "../../../../src/shared/harness/suite/checkCase.js";
import { checkRun } from "../../../../src/shared/harness/suite/checkRun.js";
import { readSuite } from "../../../../src/shared/harness/suite/readSuite.js";
import { SOKOBAN as sokoban } from "../../../../src/sokoban/cli/puzzle.js";
import { ROOT } from "../../../support/cli.js";
import { consoleGame, FAULTS as GAME_FAULTS, STYLES } from "../../../support/consoleGame.js";
import { FAULTS as CHECKER_FAULTS, faultyChecker } from "../../../support/faultyChecker.js";

/** Makes the function that gives why each case fails, for a program that is a function from a case to a run. */
function failuresIn(puzzle, suite) {
  const cases = readSuite(puzzle, `${ROOT}/fixtures/${suite}`).parts.flatMap(({ cases }) => cases);
  return (program) => cases.flatMap((one) => checkRun(puzzle.referee, one, program(one), {}) ?? []);
}

describe("midterm", () => {
  const failures = failuresIn(sokoban, "sokoban/midterm.yaml");
  const checker = (fault) => (one) => faultyChecker(one.board, one.moves, fault);

  test.each(CHECKER_FAULTS)("catches: %s", (fault) => expect(failures(checker(fault))).not.toEqual([]));

  test.each([
    ["prints plainly", (run) => run],
    [
      "ends its lines as Windows does",
      (run) => ({ ...run, stdout: `${run.stdout.replaceAll("\n", " \r\n")}\r\n\r\n` }),
    ],
    ["prints no axes", (run) => ({ ...run, stdout: run.stdout.replace(/^\d|\n {2}0.*/gm, "") })],
    ["debugs on standard error", (run) => ({ ...run, stderr: "at (1,2)\n|#|O|#|\n" })],
    [
      "refuses on standard error, with status 3",
      (run) => (run.ending.status ? { stdout: "", stderr: run.stdout, ending: { kind: "exit", status: 3 } } : run),
    ],
  ])("takes nothing from a right checker that %s", (_, styled) => {
    expect(failures((one) => styled(checker(undefined)(one)))).toEqual([]);
  });
});

describe("console", () => {
  const failures = failuresIn(ricochet, "ricochet/console.yaml");
  const game = (fault, style) => (one) =>
    consoleGame(hasNoFile(one) ? undefined : one.board, typedLines(one), fault, style);

  test.each(GAME_FAULTS)("catches: %s", (fault) => {
    const missedIn = ["plain", "starts again after a win", "repeats its rules", "keeps a running count"].filter(
      (style) => failures(game(fault, STYLES[style])).length === 0,
    );
    expect(missedIn).toEqual([]);
  });

  test.each(Object.entries(STYLES))("takes nothing from a right game: %s", (_, style) => {
    expect(failures(game(undefined, style))).toEqual([]);
  });
});
