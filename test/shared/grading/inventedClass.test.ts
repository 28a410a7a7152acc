import { rmSync } from "node:fs";
import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { expect, test } from "vitest";
import { lab, TIMED } from "../../support/lab.js";
import { anyClass, invent } from "./inventedClass.js";

test("in any class, every student is right or held, none is lost or merged, and nobody is held without cause", async () => {
  const { grade, write, path, read } = lab({}, TIMED);
  write("on-time.csv", "id,level,file,score,reason,code\n,,,accept,,unclear-lateness\n");
  const seen = { right: 0, held: 0 };
  await fc.assert(
    fc.asyncProperty(anyClass, async (invented) => {
      const { files, sheet, layout, present, people } = await invent(invented);
      fc.pre(present.length > 2);
      for (const name of ["class", "out"]) rmSync(path(name), { recursive: true, force: true });
      for (const [name, content] of files) write(name, content);

      // Where the download cannot tell who was late, the instructor says that nobody was.
      const overrides = "on-time.csv";
      let graded = await grade({ sheet, overrides });
      if (layout && graded.refusal) {
        expect(graded.refusal).toContain(`--layout '${layout}'`);
        graded = await grade({ sheet, overrides, layout });
      }
      const { refusal, totals, results } = graded;
      expect(refusal).toBeUndefined();
      const expected = sheet ? people : present;
      expect(Object.keys(totals).sort()).toEqual(expected.map(({ id }) => id).sort());

      const held = new Set(results.review.map(({ id }) => id));
      const rows = sheet && parse(read("out/gradebook.csv"), { from_line: 2 });
      for (const { id, total, mayBeHeld } of expected) {
        const isHeld = held.delete(id);
        seen[isHeld ? "held" : "right"]++;
        expect([id, totals[id]]).toEqual([id, isHeld && mayBeHeld ? null : total]);
        const row = rows?.find((cells) => cells.some((cell) => cell.replace("Participant ", "") === id));
        if (rows) expect(row?.at(invented.site === "moodle" ? -2 : -1)).toBe(isHeld ? undefined : String(total));
      }
      expect([...held]).toEqual([]);
    }),
  );
  expect(Math.min(seen.right, seen.held)).toBeGreaterThan(0);
});
