import { describe, expect, test } from "vitest";
import { workspace } from "../../../support/cli.js";
import { BOARD, judged, lines, NOTATIONS } from "../../../support/reading.js";

describe.each(NOTATIONS)("an unfinished log in $name", (notation) => {
  const half = notation.headed(notation.firstHalf);
  const claims = (text) => judged(notation, text).map(({ verdict, falseClaim }) => [verdict, falseClaim]);

  test.each([
    [`Solution/${half}`, 1],
    [`Solution: ${half}`, 1],
    [`Jane Doe//BEST SOLUTION/${half}`, 3],
    [`Solution/found by a search/${half}`, 1],
    [half, undefined],
    [`Snapshot/${half}`, undefined],
    [`Snapshot of a solution/${half}`, undefined],
    [`Resolution/${half}`, undefined],
  ])("%j claims to be a solution on line %s", (text, line) => expect(claims(text)).toEqual([["unfinished", line]]));
});

test("a false claim fails the run, its CI case and a batch, and says why", () => {
  const board = lines(BOARD);
  const { check } = workspace({ "claim.sok": `${board}\nSolution\nR`, "saved.sok": `${board}\nSnapshot\nR` });
  expect(check("claim.sok")).toMatchObject({ status: 1, stderr: expect.stringMatching(/^unfinished.*line 4/m) });
  expect(check("saved.sok").status).toBe(0);
  expect(check("claim.sok saved.sok --format tap").stdout.match(/^(not )?ok/gm)).toEqual(["not ok", "ok"]);
  expect(check("batch", { input: JSON.stringify({ board, moves: "Solution: R" }) }).status).toBe(1);
});
