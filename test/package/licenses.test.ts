import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { noticesFor } from "../../.config/licenses.js";
import { ROOT, workspace } from "../support/cli.js";

test("every bundled package's notice ships", () => {
  const notices = readFileSync(join(ROOT, "dist/LICENSES"), "utf8").split("\n\n----\n\n");
  expect(notices.some((notice) => notice.startsWith("saxes "))).toBe(true);
  expect(notices.filter((notice) => !/permission/i.test(notice))).toEqual([]);
});

test("a package with no licence text fails the build", () => {
  const { path } = workspace({ "node_modules/bare/package.json": '{ "name": "bare", "license": "MIT" }' });
  expect(() => noticesFor([path("node_modules/bare/index.js")])).toThrow("bare comes with no licence text");
});
