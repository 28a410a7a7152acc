import { describe, expect, test } from "vitest";
import { HOSTILE, hasBrowser, open } from "../../support/browser.js";
import { ASSIGNMENT, BEST, HALF, ILLEGAL, LONG, lab } from "../../support/lab.js";

describe.skipIf(!hasBrowser)("the class page", () => {
  test("the dashboard sorts, filters and leads to feedback, on a phone, and hostile names stay text", async () => {
    const metadata = JSON.stringify({
      submission_1: { ":submitters": [{ ":name": HOSTILE, ":sid": HOSTILE }] },
      submission_2: { ":submitters": [{ ":name": "Bo", ":sid": "2" }] },
      cy: { ":submitters": [{ ":name": "cy" }] },
      di: { ":submitters": [{ ":name": "di" }] },
    });
    const files = {
      "submission_metadata.yml": metadata,
      "submission_1/level2.txt": `${ILLEGAL.trim()} // ${HOSTILE}<!--`,
      "submission_2/level2.txt": LONG,
      "cy/level2.txt": HALF,
      "di/level2.txt": BEST,
    };
    const { check, path } = lab(
      files,
      ASSIGNMENT.replace("Lab 3", `'${HOSTILE}'`).replace("name: level1", `name: '${HOSTILE}'`),
    );
    check("grade assignment.yaml class --out out");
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
    await page.getByRole("link", { name: "level2" }).click();
    expect([await text(".total"), await text(".log"), await page.locator("img").count(), await overflow()]).toEqual([
      "Total: 0/30",
      expect.stringContaining(HOSTILE),
      0,
      0,
    ]);
  });
});
