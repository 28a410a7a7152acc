import { pathToFileURL } from "node:url";
import { type Browser, chromium } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { fixture, optionalProgram, workspace } from "../../support/cli.js";
import { ASSIGNMENT, BEST, HALF, ILLEGAL, LONG, lab } from "../../support/lab.js";
import { EXAMPLE } from "../../support/ricochet.js";
import { CORRIDOR } from "../../support/sokoban.js";

const executablePath = optionalProgram("chromium", "the browser tests");
const HOSTILE = "</script><img onerror=alert(1) src=x>";

describe.skipIf(!executablePath)("in a browser", () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath });
  });
  afterAll(() => browser.close());

  /** Opens a page. The test fails if it logs an error, opens a dialog or asks the network for anything. */
  async function open(path, options = {}) {
    const page = await browser.newPage(options);
    const troubles = [];
    page.on("console", (message) => message.type() === "error" && troubles.push(message.text()));
    page.on("pageerror", (error) => troubles.push(error.message));
    page.on("dialog", (dialog) => troubles.push(dialog.message()));
    page.on(
      "request",
      (request) => /^(file:.*\.html$|data:|blob:)/.test(request.url()) || troubles.push(request.url()),
    );
    onTestFinished(async () => {
      await page.close();
      expect(troubles).toEqual([]);
    });
    await page.goto(pathToFileURL(path).href);
    return {
      page,
      text: (selector) => page.locator(selector).textContent(),
      board: () => page.locator(".board").getAttribute("aria-label"),
      click: (name) => page.getByRole("button", { name, exact: true }).click(),
      async press(...keys) {
        for (const key of keys) await page.keyboard.press(key);
      },
      async save(to) {
        const [download] = await Promise.all([
          page.waitForEvent("download"),
          page.getByRole("button", { name: "Save log" }).click(),
        ]);
        await download.saveAs(to);
      },
    };
  }

  describe("a replay", () => {
    test("opens at the illegal move, and steps by keys, buttons and the log", async () => {
      const { check, path } = workspace({ "game.txt": fixture("sokoban/mistake.txt") });
      expect(check("game.txt --format html --output r.html").status).toBe(1);
      const { page, text, board, press, click } = await open(path("r.html"));
      expect([await text(".position"), await text(".log [aria-current]"), await page.locator(".mark").count()]).toEqual(
        ["Move 2 of 2 is illegal", "P(E;4)", 1],
      );
      expect(await text(".details")).toContain("GameError[crate-blocked]");
      await press("Home");
      expect([await board(), await page.locator(".mark").count()]).toEqual([expect.stringContaining("at (1,2)"), 0]);
      await click("Next move");
      expect([await board(), await text(".log [aria-current]")]).toEqual([
        expect.stringContaining("at (1,3)"),
        "W(N;1)",
      ]);
      await press("ArrowLeft");
      await page.locator(".log").getByText("P(E;4)").click();
      expect(await text(".position")).toContain("is illegal");
    });

    test("plays to the end, and lists several logs", async () => {
      const { check, path } = workspace({ "all.sok": fixture("sokoban/collection.sok"), "empty.txt": "" });
      check("all.sok empty.txt --format html --output r.html");
      const { page, text, board, click } = await open(path("r.html"));
      expect([await page.locator(".list button").count(), await text(".details")]).toEqual([
        4,
        expect.stringContaining("empty-file"),
      ]);
      await page.getByRole("button", { name: "Round the corner" }).click();
      await click("Play");
      await page.getByText("Move 6 of 6").waitFor();
      expect(await board()).toContain("not on storage: 0 of 1");
    });

    test("scrubs through 100,000 steps with little of them in the page", async () => {
      const { check, path } = workspace({ "game.txt": `${"rl".repeat(49_999)}rR`, "board.txt": CORRIDOR });
      check("game.txt --format html --output r.html");
      const { page, board, text } = await open(path("r.html"));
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

    test("follows Ricochet through an undo", async () => {
      const { ricochet, path } = workspace({ "board.txt": EXAMPLE, "moves.txt": "A down\nundo\nA right" });
      ricochet("replay board.txt moves.txt --format html --output r.html");
      const { board, press } = await open(path("r.html"));
      for (const cell of ["(3,1)", "(0,1)", "(0,4)"]) {
        await press("ArrowRight");
        expect(await board()).toContain(`A is at ${cell}`);
      }
    });
  });

  describe("playing", () => {
    test("Sokoban by keys and pointer saves a log that solves", async () => {
      const { check, path } = workspace({ "board.txt": fixture("sokoban/example.txt") });
      check("page board.txt --output p.html");
      const { page, text, press, click, save } = await open(path("p.html"));
      await press("ArrowDown", "Home", "ArrowLeft");
      expect([await text(".counter"), await text(".message")]).toEqual([
        "0 moves",
        "The player would run into the wall at (0,2).",
      ]);
      await press("ArrowDown", "Backspace", "ArrowUp", "ArrowRight");
      await page.locator(".crate").first().click();
      await click("Go down");
      await press("ArrowRight", "Shift+ArrowLeft");
      await click("Pull crates");
      await click("Go left");
      expect(await text(".message")).toBe("You won in 7 moves.");
      await save(path("saved.txt"));
      expect(check("saved.txt --board board.txt --strict --format json").json().results).toMatchObject([
        { verdict: "solved", counts: { steps: 7, pulls: 2 } },
      ]);
    });

    test("--no-pull forbids the pull", async () => {
      const { check, path } = workspace({ "board.txt": CORRIDOR });
      check("page board.txt --no-pull --output p.html");
      const { text, press } = await open(path("p.html"));
      await press("ArrowRight", "Shift+ArrowLeft");
      expect([await text(".counter"), await text(".message")]).toEqual([
        "1 move",
        "Pulling is not allowed in this game.",
      ]);
    });

    test("Ricochet, with a hint, saves a log that solves", async () => {
      const { ricochet, path } = workspace({ "board.txt": EXAMPLE });
      ricochet("page board.txt --output p.html");
      const { page, press, click, save } = await open(path("p.html"));
      await click("Hint");
      await page.getByText(/You can win in \d more moves/).waitFor();
      await press("ArrowDown", "Control+z", "ArrowRight", "b", "ArrowUp");
      await page.locator(".robot", { hasText: "C" }).click();
      await page.locator(".goal").click();
      await page.getByText(/You won in 3 moves\. The fewest possible is/).waitFor();
      await save(path("saved.txt"));
      expect(ricochet("replay board.txt saved.txt").stderr).toMatch(/^solved.*3 moves/);
    });

    test("a hint that is slow to come does not hold up the next move", async () => {
      const { ricochet, path } = workspace({
        "board.txt": "40 40\n-1 -1\nA 0 0\nB 0 39\nC 39 0\nD 39 39\n* 20 20 A\n$",
      });
      ricochet("page board.txt --output p.html");
      const { page, press, text } = await open(path("p.html"));
      await press("?");
      expect(await text(".message")).toBe("Thinking…");
      await press("ArrowDown");
      await page.getByText("1 move", { exact: true }).waitFor();
      expect(await text(".message")).toBe("");
    });
  });

  test("the dashboard sorts, filters and leads to feedback, on a phone, and hostile names stay text", async () => {
    const metadata = JSON.stringify({
      submission_1: { ":submitters": [{ ":name": HOSTILE, ":sid": HOSTILE }] },
      submission_2: { ":submitters": [{ ":name": "Bo", ":sid": "2" }] },
    });
    const files = {
      "submission_metadata.yml": metadata,
      "submission_1/level2.txt": `${ILLEGAL}// ${HOSTILE}<!--`,
      "submission_2/level2.txt": LONG,
      "cy/level2.txt": HALF,
      "di/level2.txt": BEST,
    };
    const { grade, path } = lab(
      files,
      ASSIGNMENT.replace("Lab 3", `'${HOSTILE}'`).replace("name: level1", `name: '${HOSTILE}'`),
    );
    grade();
    const { page, click, text } = await open(path("out/index.html"), {
      viewport: { width: 360, height: 700 },
      colorScheme: "dark",
    });
    const names = () => page.locator("tbody a").allTextContents();
    const overflow = () =>
      page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth);
    await click("Total");
    expect(await names()).toEqual([HOSTILE, "cy", "Bo", "di"]);
    await page.getByRole("button", { name: "Total" }).click();
    expect((await names())[0]).toBe("di");
    await page.getByRole("searchbox").fill("IMG");
    expect([await names(), await text("h1"), await page.locator("img").count(), await overflow()]).toEqual([
      [HOSTILE],
      HOSTILE,
      0,
      0,
    ]);
    expect(await text(".levels")).toMatch(/50% solved.*par or better1up to 25% over0up to 50% over1.*player-blocked1/);

    await page.locator("tbody a").click();
    await page.getByRole("button", { name: "level2" }).click();
    expect([await text(".note"), await text(".log"), await page.locator("img").count(), await overflow()]).toEqual([
      "Total: 0/30",
      expect.stringContaining(HOSTILE),
      0,
      0,
    ]);
  });
});
