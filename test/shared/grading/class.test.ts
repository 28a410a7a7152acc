import { describe, expect, test } from "vitest";
import { closeBrowserAfterAll, HOSTILE, hasBrowser, open, PHONE } from "../../support/browser.js";
import { ASSIGNMENT, BEST, HALF, HALVED, ILLEGAL, LONG, lab, ONE_LEVEL } from "../../support/lab.js";
import { zipOf } from "../../support/zip.js";

closeBrowserAfterAll();

const TWO_TRIES = await zipOf({ "level2_a.txt": BEST, "level2_b.txt": HALF });

/** A Canvas download, a gradebook and overrides, with one student for each thing that the pages must show. */
function graded(assignment = HALVED) {
  const space = lab(
    {
      "zexample_101_9001_level1.txt": BEST,
      "zexample_101_9002_level2.txt": LONG,
      "samplebo_LATE_102_9003_level2.txt": LONG.toLowerCase(),
      "samplecy_103_9004_work.zip": TWO_TRIES,
      "sampledi_104_9006_level1.txt": ILLEGAL,
      "sampledi_104_9007_level2.txt": "uurrrD",
      "sampleed_LATE_105_9008_level2.txt": HALF,
    },
    assignment,
  );
  const names = ["Example, Zoë", "Sample, Bo", "Sample, Cy", "Sample, Di", "Sample, Ed", "Sample, Flo"];
  const rows = names.map((name, index) => `"${name}",${101 + index},${index === 5 ? "EX" : ""}`);
  const points = assignment === HALVED ? 30 : 48;
  space.write("export.csv", ["Student,ID,Lab 3 (42)", `Points Possible,,${points}`, ...rows].join("\n"));
  space.write("overrides.csv", "id,level,file,score,reason\n104,level1,,7,shown in the lab\n");
  expect(
    space.check("grade assignment.yaml class --out out --gradebook export.csv --overrides overrides.csv"),
  ).toMatchObject({
    status: 1,
  });
  return space.path;
}

test("249 of 250 is not 100%", async () => {
  const files = Array.from({ length: 250 }, (_, id) => [`s${id}/level1.txt`, id > 0 ? BEST : HALF]);
  const { grade, read } = lab(Object.fromEntries(files), ONE_LEVEL);
  await grade();
  expect(JSON.parse(read("out/index.html")).levels).toMatchObject([
    { solvedShare: "99%", outcomes: [{ count: 249 }, { status: "unfinished", count: 1 }] },
  ]);
});

describe.skipIf(!hasBrowser)("the class page", () => {
  test("names who is held, overridden or alike, and gives every outcome of a level", async () => {
    const { page, text, texts, click } = await open(graded()("out/index.html"));
    expect([await text(".review .who"), await texts(".choice code")]).toEqual([
      "Sample, Cy, level2 103",
      ["a", "a", "b"].map((letter) => `samplecy_103_9004_work.zip/level2_${letter}.txt`),
    ]);
    const decided = await page.locator(".decided .who").textContent();
    expect([decided, await text(".identical li"), await texts("tbody th")]).toEqual([
      "Sample, Di, level1 104",
      "level2, 7 steps: Example, Zoë · Sample, Bo",
      [
        "Example, Zoëidentical",
        "Sample, Bolateidentical",
        "Sample, Cyreview",
        "Sample, Dioverride",
        "Sample, Edlate",
        "Sample, Floexcused",
      ],
    ]);
    // Each level's add up to the five who are not excused.
    expect(await texts(".outcomes li")).toEqual([
      ...["Solved1", "Walked into something1", "Not handed in3"],
      ...["Solved2", "Unfinished1", "Unfinished, and lost1", "Unclear which file counts1"],
    ]);

    const cards = () => texts(".levels h3 > :first-child");
    await page.getByLabel("Order of the levels").selectOption("Easiest first");
    expect(await cards()).toEqual(["level2", "level1"]);
    await page.getByLabel("Order of the levels").selectOption("Hardest first");
    expect(await cards()).toEqual(["level1", "level2"]);

    await click("Not handed in");
    expect(await texts("tbody th a")).toEqual(["Sample, Bo", "Sample, Cy", "Sample, Ed"]);
    await page.locator(".review .who a").first().click();
    expect([await text(".total"), await text("h2")]).toEqual(["Total: no mark yet", "level2 ambiguous no mark yet"]);
  });

  test("finds a name without its accents, and Back finds the table as it was", async () => {
    const { page, texts, click } = await open(graded()("out/index.html"));
    const search = page.getByRole("searchbox");
    for (const typed of ["zoe", "zexample", "101"]) {
      await search.fill(typed);
      expect(await texts("tbody th a")).toEqual(["Example, Zoë"]);
    }
    await search.fill("sample");
    await page.getByLabel("Show").selectOption("Late");
    await click("Total");
    const view = async () => [
      await texts("tbody th a"),
      await search.inputValue(),
      await page.getByLabel("Show").inputValue(),
    ];
    expect(await view()).toEqual([["Sample, Ed", "Sample, Bo"], "sample", "Late"]);
    await page.locator("tbody a").first().click();
    await page.getByRole("link", { name: "level1" }).click();
    await page.goBack();
    expect(await view()).toEqual([["Sample, Ed", "Sample, Bo"], "sample", "Late"]);
  });

  test("with 20 levels on a phone, the name and the total stay in sight", async () => {
    const more = Array.from(
      { length: 18 },
      (_, index) => `  - { name: room${index}, board: levels/room.xsb, points: 1 }\n`,
    );
    const { page, overflow } = await open(graded(ASSIGNMENT + more.join(""))("out/index.html"), PHONE);
    await page.locator(".scroll").evaluate((table) => table.scrollTo(9999, 0));
    const isInSight = await page
      .locator("tbody tr:first-child > *")
      .evaluateAll((cells) =>
        cells.map((cell) => cell.getBoundingClientRect()).map(({ left, right }) => left >= 0 && right <= innerWidth),
      );
    expect([isInSight.slice(0, 4), isInSight.at(-1), await overflow()]).toEqual([[true, true, false, false], true, 0]);

    const across = () => page.locator(".scroll").evaluate((table) => table.scrollLeft);
    const before = await across();
    await page.locator("tbody a").first().click();
    await page.goBack();
    await expect.poll(across).toBe(before);
  });

  test.skipIf(process.platform === "win32")(
    "gives programs' outcomes and times, and leads to their output",
    async () => {
      const programs = {
        "ann/solver.sh": "echo RRRUU",
        "bo/solver.sh": "echo '<img src=x>' >&2; exit 3",
        "cy/solver.sh": "true",
      };
      const secret =
        "  - { name: secret, board: levels/room.xsb, points: 1, hidden: true }\nprogram: { run: sh solver.sh }\n";
      const { check, path, read } = lab(programs, ONE_LEVEL + secret);
      check("grade assignment.yaml class --out out --sandbox none");
      const { page, text, texts, count } = await open(path("out/index.html"));
      expect([
        await texts("td:nth-child(4)"),
        await texts(".card:first-child > .outcomes li"),
        (await texts(".times"))[0],
      ]).toEqual([
        ["10solved", "nonecrashed", "nonegave no answer"].map((start) =>
          expect.stringMatching(`^${start}\\d+\\.\\d\\d s$`),
        ),
        ["Solved1", "Crashed1", "Gave no answer1"],
        expect.stringMatching(/^fastest (.* s), median \1, slowest \1$/),
      ]);
      expect([await texts("thead th"), await count(".levels .is-hidden")]).toEqual([
        ["Student", "Total", "Id", "level1", "secrethidden"],
        1,
      ]);
      await page.getByRole("link", { name: "crashed" }).first().click();
      expect([await text(".output"), await count("img")]).toEqual([expect.stringContaining("<img src=x>"), 0]);
      // The hidden level has the same board and answer, so each would be there twice.
      expect(read("out/feedback/ann.html").match(/RRRUU|#@\$/g)).toEqual(["RRRUU", "#@$"]);
    },
  );

  test("hostile names stay text, here and in feedback", async () => {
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
    const { page, click, text, texts, count, overflow } = await open(path("out/index.html"), PHONE);
    await click("Total");
    expect(await texts("tbody th a")).toEqual([HOSTILE, "cy", "Bo", "di"]);
    await page.getByRole("button", { name: "Total" }).click();
    expect((await texts("tbody th a"))[0]).toBe("di");
    await page.getByRole("searchbox").fill("IMG");
    expect([await texts("tbody th a"), await text("h1"), await count("img"), await overflow()]).toEqual([
      [HOSTILE],
      HOSTILE,
      0,
      0,
    ]);
    expect(await texts(".lengths li")).toEqual([
      "Par or better1",
      "Up to 25% over0",
      "Up to 50% over1",
      "Longer still0",
    ]);

    await page.locator("tbody th a").click();
    expect([await text("h1"), await text(".log"), await count("img"), await overflow()]).toEqual([
      expect.stringContaining(HOSTILE),
      expect.stringContaining(HOSTILE),
      0,
      0,
    ]);
  });
});

describe.skipIf(!hasBrowser)("feedback", () => {
  test.skipIf(process.platform === "win32")("indents a stack trace as a terminal does", async () => {
    const script = "printf 'Oops\\n\\tat A.b(A.java:1)\\n' >&2; exit 1";
    const { check, path } = lab(
      { "ann/s.sh": script, "bo/s.sh": "echo RRRUU" },
      `program: { run: sh s.sh }\n${ONE_LEVEL}`,
    );
    check("grade assignment.yaml class --out out --sandbox none");
    const { text } = await open(path("out/feedback/ann.html"));
    expect(await text(".output")).toMatch(/^\|\s{2,}at A\.b/m);
  });

  test("with scripts off has the marks, the file that counted and the arithmetic", async () => {
    const { text, texts } = await open(graded()("out/feedback/105.html"), { javaScriptEnabled: false });
    expect([await text(".total"), await texts("h2"), await text("article:last-child")]).toEqual([
      "Total: 2.5/30",
      ["level1 missing 0/10", "level2 unfinished 2.5/20"],
      expect.stringMatching(/sampleed_LATE_105_9008_level2\.txt.*late.*20 points.*= 2\.5/s),
    ]);
  });

  test("keeps its controls in place and in view from level to level", async () => {
    const { page, places, text } = await open(graded()("out/feedback/104.html"), {
      viewport: { width: 1100, height: 640 },
    });
    const controls = () => places(".stage");
    const atFirst = await controls();
    expect(await text(".verdict")).toMatch(/illegal 7\/10.*shown in the lab/);
    await page.getByRole("link", { name: "level2" }).click();
    expect([await controls(), atFirst.filter(({ bottom }) => bottom > 640)]).toEqual([atFirst, []]);
  });
});
