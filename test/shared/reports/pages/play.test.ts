import { describe, expect, test } from "vitest";
import { closeBrowserAfterAll, hasBrowser, open, PHONE } from "../../../support/browser.js";
import { execute, fixture, optionalProgram, workspace } from "../../../support/cli.js";
import { EXAMPLE, file } from "../../../support/ricochet.js";
import { CORRIDOR, course } from "../../../support/sokoban.js";

closeBrowserAfterAll();

/** Opens the page for a board. `report` saves the log, and gives what the command says of it. */
async function pageFor(command, board, flags = "", options = {}) {
  const space = workspace({ "board.txt": board });
  space[command](`page board.txt --output p.html ${flags}`);
  const opened = await open(space.path("p.html"), options);
  const report = async () => {
    await opened.save(space.path("saved.txt"));
    const args = command === "check" ? `saved.txt --board board.txt ${flags}` : "replay board.txt saved.txt";
    return space[command](`${args} --strict`).stderr;
  };
  return {
    ...opened,
    path: space.path("p.html"),
    report,
    says: (words) => expect.poll(() => opened.text(".message"), { timeout: 30_000 }).toBe(words),
  };
}

const ROOM = "######\n#    #\n#@$ .#\n#    #\n######";
const TRAP = "#######\n#. $  #\n#  @ ##\n#######";

describe.skipIf(!hasBrowser)("playing Sokoban", () => {
  test("by keys and pointer saves a log that the command reports in the same words", async () => {
    const { page, text, press, click, report } = await pageFor("check", fixture("sokoban/example.txt"));
    await press("ArrowDown", "Home", "ArrowLeft");
    expect([await text(".counter"), await text(".message")]).toEqual([
      "0 steps",
      "The player would run into the wall at (0,2).",
    ]);
    await press("ArrowDown", "Backspace", "ArrowUp", "ArrowRight");
    await page.locator(".crate").first().click();
    await click("Go down");
    await press("ArrowRight", "Shift+ArrowLeft");
    await click("Pull crates");
    await click("Go left");
    expect([await text(".counter"), await text(".message"), await report()]).toEqual([
      "7 steps, 2 pushes, 2 pulls",
      expect.stringMatching(/^You won in 7 steps\./),
      expect.stringMatching(/^solved: .*, 7 steps, 2 pushes, 2 pulls\n$/),
    ]);
  });

  test("--no-pull forbids the pull", async () => {
    const { text, press } = await pageFor("check", CORRIDOR, "--no-pull");
    await press("ArrowRight", "Shift+ArrowLeft");
    expect([await text(".counter"), await text(".message")]).toEqual([
      "1 step",
      "Pulling is not allowed in this game.",
    ]);
  });

  test("a reload restores the game, and a revert can be taken back, even after one", async () => {
    const { page, text, press, click } = await pageFor("check", CORRIDOR);
    await press("ArrowRight", "ArrowRight");
    await page.reload();
    expect(await text(".counter")).toBe("2 steps, 1 push");
    await click("Revert");
    await click("Revert");
    await press("ArrowRight");
    await page.reload();
    await press("Backspace");
    expect(await text(".counter")).toBe("0 steps");
    await click("Undo");
    expect([await text(".counter"), await text(".message")]).toEqual([
      "2 steps, 1 push",
      "The revert is undone: this is the game from before it.",
    ]);
  });

  test("a win in one tab outlasts a key in another", async () => {
    const one = await pageFor("check", CORRIDOR);
    const other = await open(one.path, { beside: one.page });
    await one.press("ArrowRight", "ArrowRight", "ArrowRight");
    await expect.poll(() => other.text(".counter")).toBe("3 steps, 2 pushes");
    await other.press("ArrowLeft");
    await one.page.reload();
    expect(await one.text(".message")).toMatch(/^You won in 3 steps/);
  });

  test("a tab that is left alone writes nothing back", async () => {
    const one = await pageFor("check", CORRIDOR);
    const countWrites = () => {
      window.writes = 0;
      Storage.prototype.setItem = () => window.writes++;
    };
    const idle = await open(one.path, { beside: one.page, before: (page) => page.addInitScript(countWrites) });
    await one.press("ArrowRight", "ArrowRight", "ArrowRight");
    await expect.poll(() => idle.text(".counter")).toBe("3 steps, 2 pushes");
    expect(await idle.page.evaluate(() => window.writes)).toBe(0);
  });

  test("a double click on Hint does not go back, and Undo takes back a way back", async () => {
    const { page, press, button, click, text } = await pageFor("check", ROOM);
    await press("ArrowDown", "ArrowRight", "ArrowUp", "ArrowRight");
    await button("Hint").dblclick({ delay: 100 });
    await button("Go back").waitFor();
    expect(await text(".counter")).toBe("4 steps, 1 push");
    await click("Go back");
    await click("Undo");
    expect(await text(".counter")).toBe("4 steps, 1 push");
    await click("Hint");
    await click("Go back");
    await page.reload();
    await press("Backspace", "Backspace", "Backspace");
    expect(await text(".counter")).toBe("4 steps, 1 push");
  });

  test("Pull crates is as it was left after a reload", async () => {
    const { page, click, button } = await pageFor("check", CORRIDOR, "--pull");
    await click("Pull crates");
    await page.reload();
    expect(await button("Pull crates").getAttribute("aria-pressed")).toBe("true");
  });

  test("says which rules hold, and with Pull crates on still takes a plain step", async () => {
    const { text, press, click } = await pageFor("check", CORRIDOR, "--pull");
    await click("Pull crates");
    await press("ArrowRight", "ArrowLeft");
    expect([await text(".terms"), await text(".counter")]).toEqual(["pulls are allowed", "2 steps, 1 pull"]);
  });

  test("on an XSB board refuses a pull", async () => {
    const { text, press } = await pageFor("check", CORRIDOR);
    await press("ArrowRight", "Shift+ArrowLeft");
    expect([await text(".terms"), await text(".counter")]).toEqual(["pushes only", "1 step"]);
    expect(await text(".message")).toMatch(/pulling is not allowed/i);
  });

  test("opens a game with pulls that 0.3.0 saved on an XSB board, and says that it has them", async () => {
    const key = JSON.stringify(["board", CORRIDOR.trim(), {}]);
    const games = JSON.stringify([["W(E;1)", "L(W;1)"]]);
    const before = (page) => page.addInitScript(([key, games]) => localStorage.setItem(key, games), [key, games]);
    const { text, press } = await pageFor("check", CORRIDOR, "", { before });
    expect(await text(".counter")).toMatch(/^2 steps, 1 pull\. This saved game has pulls.*--pull$/);
    await press("Backspace");
    expect(await text(".counter")).toBe("1 step");
  });

  // The first two losses are plain to see. The third takes a search: the player can never get behind the crate.
  test.each([
    [ROOM, "Down Right Up Right", "step 3, which pushed the marked crate north to (2,3)", "2 1", "2 steps"],
    [ROOM, "Down Right Up Left Up Right", "step 3, which pushed the marked crate north to (2,3)", "3 1", "2 steps"],
    [TRAP, "Left Up Right Left", "step 3, which pushed the marked crate east to (4,2)", "4 1", "2 steps"],
  ])(
    "a hint in a lost game names the push, marks the crate and goes back: %#",
    async (board, keys, words, crate, left) => {
      const { press, says, click, text, outlined } = await pageFor("check", board, "--no-pull");
      await press(...keys.split(" ").map((key) => `Arrow${key}`));
      await click("Hint");
      await says(`The game was lost at ${words}. Go back to just before it?`);
      expect(await outlined("mark")).toEqual([crate]);
      await click("Go back");
      expect(await text(".counter")).toBe(left);
      await click("Hint");
      await expect.poll(() => text(".message")).toMatch(/^You can win/);
    },
  );

  test("zooms by keys, and a zoom button that can do no more keeps the focus", async () => {
    const { page, press, count, button } = await pageFor(
      "check",
      `${"#".repeat(40)}\n#@$.${" ".repeat(35)}#\n${"#".repeat(40)}`,
    );
    await page.locator(".axis.below span").first().waitFor();
    await press("+", "+", "-");
    expect(await count(".zoomed")).toBe(1);
    await button("Zoom out").focus();
    await press("Enter");
    expect([await count(".zoomed"), await count("[aria-disabled=true]:focus")]).toEqual([0, 1]);
  });

  test("plays on where the browser's storage is damaged or forbidden", async () => {
    const { page, text, press } = await pageFor("check", CORRIDOR);
    await press("ArrowRight");
    await page.evaluate(() => localStorage.setItem(localStorage.key(0), '[["P(N;9)"]]'));
    await page.reload();
    expect(await text(".counter")).toBe("0 steps");
    await page.addInitScript(() => Object.defineProperty(window, "localStorage", { get: () => JSON.parse("no") }));
    await page.reload();
    await press("ArrowRight");
    expect(await text(".counter")).toBe("1 step");
  });

  test("gives hints, says when the level is lost, and marks the crates", async () => {
    const { press, says, outlined } = await pageFor("check", ROOM, "--no-pull");
    await press("?");
    await says("You can win in 2 more steps. Ask again to see how.");
    await press("?");
    await says("Try to push the crate at (2,2) east.");
    expect(await outlined("hint")).toEqual(["2 2"]);
    await press("ArrowDown", "ArrowRight", "ArrowUp");
    await says(
      "The level can no longer be solved: the crate at (2,3) cannot leave the top wall. Hint shows the move that lost.",
    );
    expect([await outlined("mark"), await outlined("hint")]).toEqual([["2 1"], []]);
    await press("Backspace");
    await says("Push every crate onto a diamond.");
  });

  const unzip = optionalProgram("unzip", "playing a pack's page");
  test.skipIf(!unzip)(
    "in a pack with its own notation gives no hints, has par, and saves a log that earns the mark",
    async () => {
      const { check, path, folder } = workspace({
        "a.yaml": `title: Lab
rules: { pulls: false }
notation:
  board: { wall: W, floor: ".", player: K, crate: B, storage: G, storedCrate: "*", storedPlayer: "+" }
  moves: { up: W, down: S, left: A, right: D }
levels: [{ name: hall, board: hall.txt, points: 10, par: 2 }]`,
        "hall.txt": "WWWWWW\nWK.BGW\nWWWWWW",
      });
      check("pack a.yaml --for students --output p.zip");
      execute(unzip, ["-q", "p.zip", "-d", "pack"], { cwd: folder });
      const { press, text, button, save } = await open(path("pack/play/hall.html"));
      await press("?");
      expect([await text(".message"), await button("Hint").count()]).toEqual(["Push every crate onto a diamond.", 0]);
      await press("ArrowRight", "ArrowLeft", "ArrowRight", "ArrowRight");
      expect(await text(".message")).toBe("You won in 4 steps, 2 over the par of 2.");
      await save(path("mine/hall.txt"));
      expect(check("grade a.yaml mine --single --format html --output r.html").stdout).toContain("Total: 10/10");
      const replay = await open(path("r.html"));
      await replay.click("To the end");
      expect(await replay.board()).toContain("not on storage: 0 of 1");
    },
  );

  test("a key after the win does no harm", async () => {
    const { press, says, report } = await pageFor("check", "######\n#@$. #\n######");
    await press("ArrowRight", "ArrowRight", "ArrowLeft", "ArrowUp");
    await says("You won in 1 step. The fewest possible is 1: well played.");
    expect(await report()).toMatch(/^solved: .*: 1 step, 1 push\n$/);
  });

  test("a board with no crates can be finished", async () => {
    const { press, click, text, report } = await pageFor("check", course("O_"));
    await press("ArrowRight");
    await click("Finish");
    expect([await text(".message"), await report()]).toEqual([
      expect.stringMatching(/^You won in 1 step\./),
      expect.stringMatching(/^solved/),
    ]);
  });

  test("on a narrow phone, a long heading and every button are whole", async () => {
    const { check, path } = workspace({ "Laboratory 3, searching by hand, the second level.txt": ROOM });
    check(["page", "Laboratory 3, searching by hand, the second level.txt", "--output", "p.html"]);
    const { cutOff } = await open(path("p.html"), { ...PHONE, viewport: { width: 320, height: 568 } });
    expect(await cutOff("h1, button, .message")).toEqual([]);
  });

  test.each([PHONE.viewport, { width: 667, height: 375 }, { width: 1280, height: 800 }])(
    "at %j every control is in view, and none moves as messages come and go",
    async (viewport) => {
      const { places, press, says, overflow } = await pageFor("check", ROOM, "--no-pull", { ...PHONE, viewport });
      const atFirst = await places();
      expect(atFirst.filter(({ bottom, right }) => bottom > viewport.height || right > viewport.width)).toEqual([]);
      for (const keys of [
        ["ArrowLeft"],
        ["ArrowDown", "ArrowRight", "ArrowUp"],
        ["Home", "ArrowRight", "ArrowRight"],
      ]) {
        await press(...keys);
        expect(await places()).toEqual(atFirst);
      }
      await says("You won in 2 steps. The fewest possible is 2: well played.");
      expect([await places(), await overflow()]).toEqual([atFirst, 0]);
    },
  );
});

describe.skipIf(!hasBrowser)("playing Ricochet", () => {
  test("with a hint saves a log that solves", async () => {
    const { page, press, click, report } = await pageFor("ricochet", EXAMPLE);
    await click("Hint");
    await page.getByText(/You can win in \d more moves/).waitFor();
    await press("ArrowDown", "Control+z", "ArrowRight", "b", "ArrowUp");
    await page.reload();
    await page.locator(".robot", { hasText: "C" }).click();
    await page.locator(".goal").click();
    await page.getByText(/You won in 3 moves\. The fewest possible is/).waitFor();
    expect(await report()).toMatch(/^solved.*3 moves/);
  });

  test("a hint picks its robot for the next arrow", async () => {
    const { press, says, text } = await pageFor("ricochet", file("2 3/-1 -1/A 1 2/D 0 2/* 0 0 D"));
    await press("?");
    await says("You can win in 1 more move. Ask again to see how.");
    await press("?");
    await says("Try D left.");
    await press("ArrowLeft");
    expect(await text(".message")).toMatch(/^You won in 1 move/);
  });

  const CROWDED = file("40 40/-1 -1/A 0 0/B 0 9/C 9 0/D 9 9/E 5 5/* 20 20 A");

  test("a zoomed view follows a revert", async () => {
    const { page, press } = await pageFor("ricochet", CROWDED);
    await page.locator(".axis.below span").first().waitFor();
    await press("+", "+", "+");
    const scrolled = () => page.locator(".frame").evaluate((frame) => frame.scrollTop);
    await press("e", "ArrowDown");
    expect(await scrolled()).toBeGreaterThan(500);
    await press("Home");
    expect(await scrolled()).toBeLessThan(100);
  });

  test("on a phone on its side, the message and the buttons are in sight", async () => {
    const { cutOff } = await pageFor("ricochet", CROWDED, "", { ...PHONE, viewport: { width: 568, height: 280 } });
    expect(await cutOff("button, .message")).toEqual([]);
  });

  test("a move cancels a slow hint, however often that was asked for", async () => {
    const board = file("40 40/-1 -1/A 0 0/B 0 39/C 39 0/D 39 39/* 20 20 A/$");
    const { page, press, text } = await pageFor("ricochet", board);
    await press("?", "?", "?");
    expect(await text(".message")).toBe("Thinking…");
    await press("ArrowDown");
    await page.getByText("1 move", { exact: true }).waitFor();
    expect(await text(".message")).toBe("To win, robot A has to stop on (20,20).");
  });
});
