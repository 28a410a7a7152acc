import { expect, test } from "vitest";
import { searchTest } from "../../../../src/shared/reports/pages/browser.js";

test.each([
  ["zoe", "Zoë Example", true],
  ["ZOË", "zoe", true],
  ["zoë".normalize("NFD"), "Zoë", true],
  ["example, zoe", "Zoë Example", true],
  ["lukasz soren strauss", "Łukasz Søren Strauß", true],
  ["o’neil", "O'Neil", true],
  ["明", "王小明", true],
  ["", "anyone", true],
  ["zoe other", "Zoë Example", false],
  ["z.e", "Zoë", false],
])("searching for %j in %j gives %j", (typed, text, isFound) => expect(searchTest(typed)(text)).toBe(isFound));
