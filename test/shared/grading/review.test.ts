import { describe, expect, test } from "vitest";
import { closeBrowserAfterAll, HOSTILE, hasBrowser, open, PHONE } from "../../support/browser.js";
import { ASSIGNMENT, BEST, HALF, ILLEGAL, LONG, lab, ONE_LEVEL } from "../../support/lab.js";

closeBrowserAfterAll();

/** Its first line is played as two steps, and without that it solves. */
const SIGNED = "Lu\nRRRUU\n";
const CLASS = {
  ...Object.fromEntries(
    ["ann", "bo", "cy"].flatMap((id) => [
      [`${id}/level1.txt`, SIGNED],
      [`${id}/level2.txt`, BEST],
    ]),
  ),
  "di/level1.txt": BEST,
  "di/level2_a.txt": BEST,
  "di/level2_b.txt": HALF,
  "ed/level1.txt": BEST,
  "ed/level2.pdf": "%PDF-1.4\n\0",
};
const STATUS = ".saving [role=status]";

/** Grades a class and opens its page. `regrade` saves the decisions, and grades again with them. */
async function reviewOf(files, { assignment = ASSIGNMENT, flags = "", ...options } = {}) {
  const space = lab({ "flo/level1.txt": LONG, ...files }, assignment);
  space.write("earlier.csv", "id,level,file,score,reason\nflo,level1,,3,copied\n");
  space.check(`grade assignment.yaml class --out out --overrides earlier.csv ${flags}`);
  const opened = await open(space.path("out/index.html"), options);
  const save = () => opened.save(space.path("decisions.csv"), "Save decisions");
  const regrade = async () => {
    await save();
    return space.grade({ overrides: "decisions.csv" });
  };
  return { ...space, ...opened, save, regrade, form: (id) => opened.page.locator(`form[data-id=${id}]`) };
}

describe.skipIf(!hasBrowser)("the review list", () => {
  test("shows the text in question, and the mark beside the best case with its replay, also with scripts off", async () => {
    const { page, form, text, count } = await reviewOf(CLASS, { javaScriptEnabled: false });
    expect([
      await form("ann").locator(".meant").textContent(),
      await form("ann").locator(".choice:visible .score").allTextContents(),
      await count("input"),
    ]).toEqual(["Lu\n", ["0/10", "10/10"], 0]);
    await form("ann").getByText("Replay").last().click();
    await page.waitForURL(/ann.html/);
    expect(await text("article:target h2")).toBe("level1, best case solved ");
  });

  test("has help beside each form that names no other way to decide", async () => {
    const { texts } = await reviewOf(CLASS);
    const forms = await texts("form[data-id]");
    expect([forms.length > 0, forms.filter((text) => /review\.csv|--overrides/.test(text))]).toEqual([true, []]);
  });

  test("takes each kind of decision, keeps them over a reload, and saves a file that settles the class", async () => {
    const { page, form, text, regrade, click } = await reviewOf(CLASS);
    await form("cy").getByLabel("As marked").check();
    await form("ann").getByLabel("Best case").check();
    await form("ann").getByLabel("Reason").fill('- a name, "Lu"');
    await form("ann").getByText("Same for all").click();
    await click("Change 1");
    await form("di").getByLabel("Count this file").last().check();
    await form("ed").getByLabel("out of 20").pressSequentially("7.5");
    await form("ed").getByLabel("Reason").fill(HOSTILE);
    await page.reload();
    await expect.poll(() => text(STATUS)).toBe("5 of 5 decisions made. All is decided.");
    const { totals, held, results } = await regrade();
    expect([totals, held]).toEqual([{ ann: 30, bo: 30, cy: 20, di: 15, ed: 17.5, flo: 3 }, []]);
    const reasons = results.students.map(({ levels }) => levels.map(({ override }) => override).join(""));
    expect(reasons).toEqual(['- a name, "Lu"', '- a name, "Lu"', "", "", HOSTILE, "copied"]);
  });

  test("says whom Same for all will change, keeps to one cause, and can undo it", async () => {
    const { form, text, click } = await reviewOf(CLASS);
    await form("ann").getByLabel("Best case").check();
    await form("ann").getByText("Same for all").click();
    expect(await form("ann").getByRole("status").textContent()).toBe("This will change: bo, level1; cy, level1.");
    await click("Change 2");
    expect(await text(STATUS)).toMatch(/^3 of 5/);
    await click("Undo");
    expect(await text(STATUS)).toMatch(/^1 of 5/);
  });

  test("copies no score to a level with no work", async () => {
    const files = { "ann/level1.txt": ILLEGAL, "ann/a.md": "x", "bo/level1.txt": ILLEGAL, "bo/a.md": "x" };
    const { form } = await reviewOf({ ...files, "cy/a.md": "x" }, { assignment: ONE_LEVEL });
    await form("ann").getByLabel("out of 10").fill("4");
    await form("ann").getByText("Same for all").click();
    expect(await form("ann").getByRole("status").textContent()).toBe("This will change: bo, level1.");
  });

  test("counts no score above the points, and scrolls under the wheel", async () => {
    const { page, form, text, regrade } = await reviewOf(CLASS);
    const field = form("ann").getByLabel("out of 10");
    await field.fill("11");
    await field.hover();
    const scrolled = () => page.locator(".questions").evaluate(({ scrollTop }) => scrollTop);
    const top = await scrolled();
    await page.mouse.wheel(0, 200);
    await expect.poll(scrolled).toBeGreaterThan(top);
    expect([await field.inputValue(), await text("[role=alert]"), await text(STATUS)]).toEqual([
      "11",
      expect.stringContaining("0 to 10"),
      "0 of 5 decisions made.",
    ]);
    expect((await regrade()).held).toHaveLength(5);
  });

  test("lets an earlier decision be changed", async () => {
    const { page, form, regrade } = await reviewOf(CLASS);
    await page.getByText("Decided before").click();
    await form("flo").getByLabel("out of 10").fill("6");
    expect((await regrade()).totals.flo).toBe(6);
  });

  test("settles a class of 200 with 30 holds, over two downloads", async () => {
    const troubles = [
      { "level1.txt": SIGNED },
      { "level1.txt": "P(E;3" },
      { "level1.txt": ILLEGAL, "README.md": "Hello" },
    ];
    const files = Array.from({ length: 200 }, (_, id) =>
      Object.entries({ "level1.txt": BEST, ...(id < 30 && troubles[id % 3]) }).map(([name, text], index) => [
        `s_${id + 1}_${1000 + 2 * id + index}_${name}`,
        text,
      ]),
    );
    const { check, write, path, read } = lab(Object.fromEntries(files.flat()), `late: 0.5\n${ONE_LEVEL}`);
    const grade = (more = "") => check(`grade assignment.yaml class --out out ${more}`).status;
    expect(grade()).toBe(1);
    const { page, text, save } = await open(path("out/index.html"));
    const decideAll = async (label) => {
      for (const group of await page.locator(".questions > .group").all()) {
        const first = group.locator("form").first();
        await first.getByLabel(label).check();
        if ((await group.locator("form").count()) === 1) continue;
        await first.getByText("Same for all").click();
        await first.getByRole("button", { name: "Change" }).click();
      }
      const status = await text(STATUS);
      await save(path("decisions.csv"), "Save decisions");
      return [status, grade("--overrides decisions.csv")];
    };
    expect(await decideAll("Best case")).toEqual(["30 of 30 decisions made. All is decided.", 0]);

    // One who was held hands in worse work, and one who was not hands in a typo.
    write("class/s_LATE_1_2000_level1-1.txt", ILLEGAL);
    write("class/s_99_2001_level1-1.txt", "P(E;3");
    expect(grade("--overrides decisions.csv")).toBe(1);
    await page.reload();
    expect(await decideAll("As marked")).toEqual(["2 of 2 decisions made. All is decided.", 0]);
    const { students } = JSON.parse(read("out/results.json"));
    expect(students.filter(({ score }) => score !== 10)).toMatchObject([
      { id: "1", score: 0 },
      { id: "99", score: 0 },
    ]);
  });

  test.skipIf(process.platform === "win32")(
    "names rival programs by their paths, and runs the one that is chosen",
    async () => {
      const files = {
        "ann/old/solver.sh": "echo RRR",
        "ann/new/solver.sh": "echo RRRUU",
        "flo/solver.sh": "echo RRRUU",
      };
      const assignment = `${ONE_LEVEL}program: { requires: [solver.sh], run: sh solver.sh }\n`;
      const { form, texts, regrade } = await reviewOf(files, { assignment, flags: "--sandbox none" });
      expect(await texts(".choice code")).toEqual(["ann/new/solver.sh", "ann/old/solver.sh"]);
      await form("ann").getByLabel("Count this file").first().check();
      expect((await regrade()).totals).toEqual({ ann: 10, flo: 3 });
    },
  );

  test("is found as it was left after a replay, on a phone", async () => {
    const many = Object.fromEntries(Array.from({ length: 12 }, (_, id) => [`s${id}/level1.txt`, SIGNED]));
    const { page, form, overflow } = await reviewOf(many, { ...PHONE, assignment: ONE_LEVEL });
    const link = form("s8").getByText("Replay").last();
    await link.scrollIntoViewIfNeeded();
    const before = await link.boundingBox();
    await link.click();
    await page.locator(".position").waitFor();
    await page.goBack();
    await expect.poll(() => link.boundingBox()).toEqual(before);
    expect(await overflow()).toBe(0);
  });
});
