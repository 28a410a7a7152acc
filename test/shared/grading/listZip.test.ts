import fc from "fast-check";
import { expect, test } from "vitest";
import { inMemory, listZip } from "../../../src/shared/system/archives/listZip.js";
import { BEST } from "../../support/lab.js";
import { zipOf } from "../../support/zip.js";

test("a damaged zip gives a GameError or the true bytes, never others", async () => {
  const zip = await zipOf({ "a/level1.txt": BEST, "b/level1.txt": BEST });
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.tuple(fc.nat(zip.length - 1), fc.nat(255)), { minLength: 1, maxLength: 3 }),
      async (edits) => {
        const bytes = Buffer.from(zip);
        for (const [at, value] of edits) bytes[at] = value;
        const refused = (error) => void expect(error.name).toBe("GameError");
        const entries = (await listZip(inMemory(bytes), "a.zip", "", 0).catch(refused)) ?? [];
        for (const entry of entries)
          await entry.read(1000, entry.path).then((read) => expect(Buffer.from(read).toString()).toBe(BEST), refused);
      },
    ),
  );
});
