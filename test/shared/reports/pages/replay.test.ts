import { describe, expect, test } from "vitest";
import { closeBrowserAfterAll, HOSTILE, hasBrowser, open, PHONE } from "../../../support/browser.js";
import { fixture, workspace } from "../../../support/cli.js";
import { EXAMPLE, file } from "../../../support/ricochet.js";
import { CORRIDOR } from "../../../support/sokoban.js";

closeBrowserAfterAll();

/** Opens the replay of one Sokoban file. */
function replayOf(game, options = {}) {
  const { check, path } = workspace({ "game.txt": game });
  check("game.txt --format html --output r.html");
  return open(path("r.html"), options);
}

function ricochetReplayOf(board, moves) {
  const { ricochet, path } = workspace({ "board.txt": board, "moves.txt": moves });
  ricochet("replay board.txt moves.txt --format html --output r.html");
  return open(path("r.html"));
}

const MISTAKE = fixture("sokoban/mistake.txt");
const collection = (logs) => logs.map((log, index) => `Café ${index + 1}\n\n${CORRIDOR}\n\n${log}\n`).join("\n");

describe.skipIf(!hasBrowser)("a replay", () => {
  test("opens at the illegal move, and steps by keys, buttons and the log", async () => {
    const { page, text, board, press, click, outlined } = await replayOf(MISTAKE);
    expect([await text(".position"), await text(".log [aria-current]"), await outlined("mark")]).toEqual([
      "Move 2 of 2 is illegal",
      "P(E;4)",
      ["6 1"],
    ]);
    await press("Shift+ArrowLeft");
    expect([await board(), await outlined("mark")]).toEqual([expect.stringContaining("at (1,2)"), []]);
    await click("Next move");
    expect([await board(), await text(".log [aria-current]")]).toEqual([expect.stringContaining("at (1,3)"), "W(N;1)"]);
    await page.locator(".log").getByText("P(E;4)").click();
    expect(await text(".position")).toContain("is illegal");
    await press("ArrowLeft");
    await click("Show what went wrong");
    expect(await text(".position")).toContain("is illegal");
  });

  test("opens at the move that lost, with its crates marked", async () => {
    const board = "#######\n#.$  .#\n#  $  #\n#  @  #\n#######";
    const { text, outlined, press } = await replayOf(`${board}\n\nlrUd`);
    expect([await text(".position"), await outlined("mark"), await text(".verdict")]).toEqual([
      "Lost at move 3 of 4",
      ["2 1", "3 1"],
      expect.stringContaining("after move 3 the level can no longer be solved"),
    ]);
    await press("ArrowLeft");
    expect([await text(".position"), await outlined("mark")]).toEqual(["Move 2 of 4", []]);
  });

  test("of a log that is lost and then illegal says both, as the text does", async () => {
    const game = "#######\n#.$  .#\n#  $  #\n#  @  #\n#######\n\nlrUdddd";
    const { text, click } = await replayOf(game);
    const help = "correcting move 5 cannot save the game";
    expect([await text(".position"), await text(".details")]).toEqual([
      "Move 5 of 7 is illegal",
      expect.stringContaining(help),
    ]);
    await click("Show the move that lost");
    expect(await text(".position")).toBe("Lost at move 3 of 7");
    expect(workspace({ "g.txt": game }).check("g.txt").stderr).toMatch(
      new RegExp(`move 5: .*after move 3 .*${help}`, "s"),
    );
  });

  test("finds a level by its number, and not by the steps of another", async () => {
    const logs = Array(13)
      .fill("Solution 3/2\nrRR")
      .with(2, `Solution 13/2\n${"rl".repeat(5)}rRR`);
    const { page, texts } = await replayOf(collection(logs).replaceAll("Café", "Room 13 of"));
    for (const [typed, number] of [
      ["level 13", 13],
      ["13", 13],
      ["Level 1", 1],
    ]) {
      await page.getByRole("searchbox").fill(typed);
      expect(await texts("nav .name")).toEqual([expect.stringMatching(`^level ${number} `)]);
    }
  });

  test("opens only the level that a search names, and says which levels have no log", async () => {
    const logs = Array(13)
      .fill("Solution\nrRR")
      .with(2, "Best solution 12/2\nrRR")
      .with(3, "Solution 11/2\nrRR")
      .with(10, "")
      .with(11, "Best solution\nrRR\n\nBest solution\nrlrRR");
    const { page, texts, text, press } = await replayOf(collection(logs));
    const found = async (typed) => {
      await page.getByRole("searchbox").fill(typed);
      return texts("nav .name");
    };
    const both = [1, 2].map((number) => `level 12 "Café 12", "Best solution" (log ${number} of 2)`);
    expect([await found("level 12 best"), await found("level12"), await found("level 11")]).toEqual([both, both, []]);
    const before = await text("h2");
    await press("Enter");
    expect([await text("h2"), await text(".summary")]).toEqual([before, "1 of 13 levels has no log: 11."]);
  });

  test("shows each line of help on a line of its own", async () => {
    const { page } = await replayOf(`${CORRIDOR}\n\nLu\nrRR\n`);
    expect(await page.locator(".help:visible").first().innerText()).toMatch(/cannot go west\n.*line 5/);
  });

  test("follows its address, and is a few presses of Tab from its controls", async () => {
    const { page, text, press, count } = await replayOf(collection(Array(90).fill("rRR")));
    await page.evaluate(() => location.assign("#log-7"));
    await expect.poll(() => text("h2")).toContain("Café 7");
    await page.getByRole("searchbox").focus();
    await press("Tab", "ArrowDown", "Tab");
    expect([await text("h2"), await count(".stage :focus")]).toEqual([expect.stringContaining("Café 8"), 1]);
  });

  test("a click anywhere in a run goes to the end of that run", async () => {
    const { page, text } = await replayOf("#########\n#@    $.#\n#########\n\n4r2l2rR");
    await page
      .locator(".log")
      .getByText("2l")
      .click({ position: { x: 1, y: 5 } });
    expect([await text(".position"), await text(".log [aria-current]")]).toEqual(["Move 6 of 9", "2l"]);
  });

  test.each([
    [320, 568, 120],
    [375, 667, 180],
    [667, 375, 250],
  ])("on a phone of %d by %d, the board is large and in view while the log is used", async (width, height, least) => {
    const { page, cutOff } = await replayOf(MISTAKE, { ...PHONE, viewport: { width, height } });
    await page.locator(".log").getByText("W(N;1)").tap();
    await page.locator(".log").getByText("P(E;4)").tap();
    await expect.poll(() => cutOff(".frame, .position, .log")).toEqual([]);
    expect((await page.locator(".frame").boundingBox()).height).toBeGreaterThan(least);
  });

  test("of a folder names each log below it, says which are lost, and shows a log's label", async () => {
    const room = "######\n#    #\n#@$ .#\n#    #\n######\n\n";
    const { check, path } = workspace({ "hand/in/ann/a.txt": `${room}Solution: drU`, "hand/in/al/a.txt": `${room}R` });
    check("hand/in --format html --output r.html");
    const { texts, text } = await open(path("r.html"));
    expect([await texts("nav a"), await text(".log")]).toEqual([
      ["al/a.txt unfinished ", 'ann/a.txt, "Solution" unfinished lost '],
      "Solution: drU",
    ]);
  });

  test("on a phone, Show what went wrong brings the mark into sight", async () => {
    const { click, cutOff } = await replayOf(MISTAKE, { ...PHONE, viewport: { width: 390, height: 400 } });
    await click("Show what went wrong");
    expect(await cutOff(".frame")).toEqual([]);
  });

  test("counts and shows the moves after an illegal one, past blank lines", async () => {
    const log = `14 7,3\n${"W(E;1)\nW(W;1)\n".repeat(4)}\nW(E;1)\nW(N;1)\n\nP(E;1)\n\nP(E;1)\nW(W;1)\nF // the end`;
    const { text } = await replayOf(`${CORRIDOR}\n\n${log}\n`);
    expect([await text(".position"), await text(".log")]).toEqual(["Move 10 of 14 is illegal", log]);
  });

  test("of 91 logs opens at the illegal one, and finds another by search", async () => {
    const logs = Array(91).fill("rRR").with(3, "r").with(70, "rRu");
    const { page, text, texts, press, board } = await replayOf(collection(logs));
    expect([await text("h2"), await text(".position")]).toEqual([
      expect.stringContaining("Café 71"),
      "Move 3 of 3 is illegal",
    ]);
    await page.getByRole("searchbox").fill("unfinished");
    expect(await texts("nav .name")).toEqual(['level 4 "Café 4"']);
    await page.getByRole("searchbox").fill("");
    await page.keyboard.type("cafe 88");
    await press("Enter", "Shift+ArrowRight");
    expect([await text("h2"), await board()]).toEqual([
      expect.stringContaining("Café 88"),
      expect.stringContaining("not on storage: 0 of 1"),
    ]);
    await page.reload();
    expect(await text("h2")).toContain("Café 88");
  });

  test("plays every move of a long log, at the speed chosen", async () => {
    const before = (page) => page.clock.install({ time: 0 });
    const { page, text, click } = await replayOf(`${CORRIDOR}\n\n${"rl".repeat(1000)}rRR`, { before });
    await page.clock.pauseAt(3_600_000);
    await click("Play");
    await page.clock.runFor(2000);
    expect(await text(".position")).toBe("Move 10 of 2,003");
    await page.getByLabel("Speed").selectOption("25");
    await page.clock.runFor(2000);
    expect(await text(".position")).toBe("Move 60 of 2,003");
  });

  test("Space plays after a click on a button, and still presses one that was reached by Tab", async () => {
    const { text, click, press, button } = await replayOf(`${CORRIDOR}\n\n${"rl".repeat(1000)}rRR`);
    await click("To the start");
    await press("Space");
    expect(await text(".transport .primary")).toBe("Pause");
    await button("To the end").focus();
    await press("Space");
    expect(await text(".position")).toBe("Move 2,003 of 2,003");
  });

  test("Space on the Speed menu is the menu's", async () => {
    const { page, text, press } = await replayOf(`${CORRIDOR}\n\n${"rl".repeat(1000)}rRR`);
    await page.getByLabel("Speed").focus();
    await press("Space");
    expect(await text(".transport .primary")).toBe("Play");
  });

  test("on a phone, End scrolls the page, the help is whole, and no control moves from frame to frame", async () => {
    const { page, press, text, places, overflow } = await replayOf(MISTAKE, PHONE);
    const atFault = await places();
    await press("Shift+ArrowLeft");
    expect(await places()).toEqual(atFault);
    await press("End");
    await page.waitForFunction(() => scrollY > 0);
    const help = await page.locator(".help").evaluate((help) => help.scrollWidth - help.clientWidth);
    expect([await text(".position"), await text(".help"), help, await overflow()]).toEqual([
      "Move 0 of 2",
      "Help: from here the crate can go at most 3 steps east",
      0,
      0,
    ]);
  });

  test("a 50 by 50 board has axes, grows with the window, and zooms in on the fault", async () => {
    const rows = Array(48).fill(`#${" ".repeat(48)}#`);
    const board = ["#".repeat(50), ...rows.with(47, `#${" ".repeat(44)}.$ @#`), "#".repeat(50)].join("\n");
    const { page, texts, click } = await replayOf(`${board}\n\nr`);
    const side = () => page.locator(".board").evaluate((board) => board.clientHeight);
    await expect.poll(() => texts(".axis.below span")).toContain("45");
    await page.setViewportSize({ width: 2400, height: 1500 });
    await expect.poll(side).toBeGreaterThan(1200);
    await page.setViewportSize({ width: 1280, height: 800 });
    await expect.poll(side).toBeLessThan(800);
    for (let times = 0; times < 3; times++) await click("Zoom in");
    const frame = await page.locator(".frame").boundingBox();
    const isInView = async (locator) => {
      const { x, y } = await locator.boundingBox();
      return x >= frame.x && x < frame.x + frame.width && y >= frame.y && y < frame.y + frame.height;
    };
    const label = (axis, text) => page.locator(`.axis.${axis}`).getByText(text, { exact: true });
    const sought = [page.locator(".mark"), label("below", "49"), label("left", "1"), label("left", "49")];
    expect(await Promise.all(sought.map(isInView))).toEqual([true, true, true, false]);
  });

  test("scrubs through 100,000 steps with little of them in the page", async () => {
    const { page, board, text } = await replayOf(`${CORRIDOR}\n\n${"rl".repeat(49_999)}rR`);
    for (const [move, x] of [
      [77_777, 2],
      [1234, 1],
      [100_000, 3],
    ]) {
      await page.getByRole("slider").fill(String(move));
      expect([await board(), await text(".log [aria-current]")]).toEqual([
        expect.stringContaining(`at (${x},1)`),
        " lrR"[x],
      ]);
    }
    expect(await page.locator("*").count()).toBeLessThan(2000);
  });

  test("of a log of millions of moves, shows the end", async () => {
    const { text, board } = await replayOf(`${CORRIDOR}\n\n1000005(rl)rRu`);
    expect([await text(".tally"), await board()]).toEqual([
      "Move 2,000,013 of 2,000,013 is illegalthe first 13 are left out",
      expect.stringContaining("at (3,1)"),
    ]);
  });

  test("says everything with scripts off, and users' text stays text", async () => {
    const game = `${HOSTILE}\n\n${CORRIDOR}\n\nrRu\n\n${CORRIDOR}\n\nr\n`;
    const { texts, count } = await replayOf(game, { javaScriptEnabled: false });
    expect([await texts("h2"), await texts(".help"), await texts(".still"), await count("img")]).toEqual([
      [`level 1 "${HOSTILE}" illegal `, "level 2 unfinished "],
      ["Help: from here the player cannot go north"],
      [expect.stringContaining("@"), "#######\n# @$ .#\n#######"],
      0,
    ]);
  });

  test("follows Ricochet through an undo, with the trail of each slide", async () => {
    const { page, board, press, text } = await ricochetReplayOf(EXAMPLE, "A down\nundo\nA right\nA right\nB up\nquit");
    const trail = () =>
      page
        .locator(".trail line")
        .evaluateAll((all) => all.map(({ attributes }) => [...attributes].map(({ value }) => +value)));
    expect(await text(".position")).toBe("Move 4 of 5 is illegal");
    expect(await text(".log")).toMatch(/B up\nquit$/);
    await press("Shift+ArrowLeft");
    for (const [cell, ends] of [
      ["(3,1)", [[1.5, 0.5, 1.5, 3.5]]],
      ["(0,1)", []],
      ["(0,4)", [[1.5, 0.5, 4.5, 0.5]]],
    ]) {
      await press("ArrowRight");
      expect([await board(), await trail()]).toEqual([expect.stringContaining(`A is at ${cell}`), ends]);
    }
  });

  test("robots R, G, B and Y have their own colours, in any order, and no other robot has one of them", async () => {
    const { page } = await ricochetReplayOf(file("2 5/-1 -1/A 0 0/Y 0 1/G 0 2/b 0 3/R 0 4/* 1 1"), "A down");
    const fills = await page.locator(".robot .body").evaluateAll((all) => all.map((one) => getComputedStyle(one).fill));
    const strong = fills.map((fill) => {
      const parts = fill.match(/\d+/g).map(Number);
      return [..."rgb"].filter((_, index) => parts[index] > 0.7 * Math.max(...parts)).join("");
    });
    expect([strong.slice(1), new Set(fills).size]).toEqual([["rg", "g", "b", "r"], 5]);
  });
});
