import { describe, expect, test } from "vitest";
import { referee } from "../../../../src/ricochet/referee/referee.js";
import { faultOfOutput } from "../../../../src/shared/harness/suite/consoleOutput.js";
import { ROOT, workspace } from "../../../support/cli.js";

const START = ".-.-.-.\n|A   *|\n.-.-.-.";
const WON = ".-.-.-.\n|    A|\n.-.-.-.";
const WIN = { board: "1 3\n-1 -1\nA 0 0\n* 0 2\n$", moves: "A up\nwhat?\nA right", expect: WON, isConsole: true };

test.each([
  `${START}\nYour move: ${WON}\nYou won in 1 move!`,
  `${START}\r\n> \x1b[2J${WON.replaceAll("\n", "\r\n").replace("A", "\x1b[31mA\x1b[0m")}SOLVED! Moves: 1\r\nBye`,
  `${WON.replace(/^/gm, "  ")}\n\nCongratulations: robot A reached (0, 2) in one valid move.`,
  `${WON}\nYou win. Score: 1\n${START}\nScore: 0`,
  `${WON}\nYou won with 1 step! (0 moves undone)`,
])("the win in %j passes", (output) => expect(faultOfOutput(referee, WIN, output)).toBeNull());

test.each([
  [`${WON}\nYou won in 3 moves. The fewest possible is 1.`, "is won in 1 move, but"],
  [`1 move\n${WON}\nYou won!`, 'it says "You won!"'],
  [`${WON}\n1 move\n${START}\n1 move`, "the last picture is not the expected one"],
  [`${WON}\nMoves: 1`, 'a win is told with "won"'],
  [`${START}\nMove to win:\n${WON}\nMoves: 1\nMove to win:`, 'a win is told with "won"'],
  [`${WON}\nMoves: 1. You won't go further`, 'a win is told with "won"'],
  [`${WON}\nMoves: 1\nYou won in 2 moves`, "is won in 1 move, but"],
  ["Which file?", "printed no picture"],
])("the win in %j fails", (output, why) => expect(faultOfOutput(referee, WIN, output)).toContain(why));

describe.skipIf(process.platform === "win32")("ricochet test console", () => {
  const PLAY = `"${process.execPath}" "${ROOT}/bin/ricochet" play "$1"`;
  const marked = (script, ...more) =>
    workspace({ "game.sh": script })
      .ricochet(["test", "console", "--sandbox=none", "--run", "sh game.sh", "--format", "json", ...more])
      .json();

  test("gives our own rules and our own game 100", () => {
    expect([workspace().ricochet("test console --format json").json().score, marked(PLAY).score]).toEqual([100, 100]);
  });

  test("but not a game that miscounts", () => {
    const { cases } = marked(`${PLAY} | sed 's/won in /won in 1/'`, "--filter", "count");
    expect(cases.map(({ message }) => message)).toEqual(Array(8).fill(expect.stringContaining("the game is won in")));
  });

  test("nor one that crashes on nonsense", () => {
    const { cases } = marked(
      `typed=$(cat); case $typed in *xyzzy*) exit 1; esac; echo "$typed" | ${PLAY}`,
      "--filter",
      "bad",
    );
    expect(cases.map(({ passed }) => passed)).toEqual([true, true, false, true, false, true, true, true]);
    expect(cases[2].message).toMatch(/^the game crashed[\s\S]*typed:\n {2}xyzzy[\s\S]*quit$/);
  });
});

test("a console suite is Ricochet's, and has no errors", () => {
  const suite =
    "title: T\nconsole: true\nparts:\n  - name: P\n    weight: 1\n    cases:\n      - { name: c, board: x, moves: x, error: true }";
  const { check, ricochet } = workspace({ "s.yaml": suite });
  expect(check("test s.yaml").stderr).toMatch(/no meaning in this game[\s\S]*s.yaml:2/);
  expect(ricochet("test s.yaml").stderr).toMatch(/has no "error"[\s\S]*s.yaml:7/);
});
