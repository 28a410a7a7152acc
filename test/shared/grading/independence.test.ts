import fc from "fast-check";
import { expect, test } from "vitest";
import { readAssignment } from "../../../src/shared/grading/assignment/readAssignment.js";
import { grader } from "../../../src/shared/grading/marking/gradeStudent.js";
import { findStudents } from "../../../src/shared/grading/sites/findStudents.js";
import { inMemory, listZip } from "../../../src/shared/grading/submissions/listZip.js";
import { SOKOBAN } from "../../../src/sokoban/cli/puzzle.js";
import { BEST, BOARD, HALF, ILLEGAL, LONG, lab } from "../../support/lab.js";
import { zipOf } from "../../support/zip.js";

const PATHS = [
  (id, name) => `s${id}/${name}`,
  (id, name) => `s${id}/old/${name}`,
  (id, name) => `s_${id}_90_${name}`,
  (id, name) => `s_LATE_${id}_91_${name}`,
  (id, name) => `S_${id}_assignsubmission_file_/${name}`,
  (id, name) => `Lab 3_u${id}_attempt_2026-03-01-10-00-00_${name}`,
  (id, name) => `Lab 3_u${id}_attempt_2026-03-02-10-00-00_${name}`,
];
const anyFile = fc.record({
  id: fc.integer({ min: 1, max: 3 }),
  path: fc.constantFrom(...PATHS),
  name: fc.constantFrom("level1.txt", "level2.txt", "Level 2.sol", "level1-1.txt", "notes.md", "work.zip"),
  text: fc.constantFrom(BEST, LONG, HALF, ILLEGAL, BOARD, "", "\0"),
});

test("a student's mark depends neither on the others nor on the order of files", async () => {
  const grade = grader(SOKOBAN, readAssignment(SOKOBAN, lab().path("assignment.yaml"), true));
  const marksOf = async (files) => {
    const entries = files.map(({ id, path, name, text }) => ({
      path: path(id, name),
      isFolder: false,
      depth: 0,
      read: async () => Buffer.from(text),
    }));
    const { students } = await findStudents(entries, "Lab 3");
    return Promise.all(students.map(async (student) => (await grade(student, [])).marks));
  };
  const anyClass = fc.uniqueArray(anyFile, {
    selector: ({ id, path, name }) => path(id, name),
    minLength: 1,
    maxLength: 16,
    size: "max",
  });
  await fc.assert(
    fc.asyncProperty(
      anyClass.chain((files) => fc.tuple(fc.constant(files), fc.shuffledSubarray(files, { minLength: files.length }))),
      async ([files, shuffled]) => {
        const together = await marksOf(shuffled);
        for (const alone of await marksOf(files.filter(({ id }) => id === files[0].id)))
          expect(together).toContainEqual(alone);
      },
    ),
  );
});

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
