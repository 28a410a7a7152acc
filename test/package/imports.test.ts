import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { execute, ROOT, workspace } from "../support/cli.js";

const BREACHES = {
  "src/shared/engine/text/a.ts": 'import { a } from "../../../sokoban/Game.js";',
  "src/shared/engine/a.ts": 'import type {\n  A,\n} from "../reports/Report.js";',
  "src/shared/reports/pages/a.tsx": 'import { a } from "../../system/files/readFile.js";',
  "src/shared/reports/a.ts": 'import { a } from "yaml";',
  "src/shared/cli/a.ts": 'const a = () => import("../../ricochet/Game.js");',
  "src/shared/grading/a.ts": 'export { a } from "../cli/terminal.js";',
  "src/shared/elsewhere/a.ts": "",
  "src/sokoban/cli/a.ts": 'import "../../ricochet/Game.js";',
  "src/sokoban/pieces/a.ts": 'import * as a from "../Board.js";',
  "src/sokoban/moves/a.ts": 'import { a } from "../Game.js";',
  "src/sokoban/io/course/a.ts": 'import { a } from "../../referee/referee.js";',
  "src/sokoban/solver/a.ts": 'import { a } from "../io/Parser.js";',
  "src/sokoban/referee/a.ts": 'const a = require("node:fs");',
  "src/sokoban/referee/b.ts": "const a = (name) => import(name);",
  "src/ricochet/solver/a.ts": 'import { a } from "../ui/coach.js";',
};

test("an import that the table does not allow is refused, however it is written", () => {
  const { folder } = workspace({
    ...BREACHES,
    "src/sokoban/io/fine.ts":
      'import { a } from "../Board.js";\nimport { b } from "../../shared/engine/text/lines.js";',
  });
  const { status, stderr } = execute(process.execPath, [join(ROOT, ".config/layers.js")], { cwd: folder });
  expect([status, stderr.match(/^src\S+/gm).sort()]).toEqual([1, Object.keys(BREACHES).sort()]);
});

test("the linter refuses process outside the commands", () => {
  const { folder } = workspace({
    "src/shared/system/files/a.ts": "export const a = process.pid;\n",
    "src/shared/cli/a.ts": "export const a = process.pid;\n",
    ".biome.json": readFileSync(join(ROOT, ".biome.json")),
    ".gitignore": "dist",
  });
  const { stdout } = execute(join(ROOT, "node_modules/.bin/biome"), ["lint", "--reporter=github", "--colors=off"], {
    cwd: folder,
  });
  expect(stdout.match(/(?<=file=.*)src\/[^,]+/g)).toEqual(["src/shared/system/files/a.ts"]);
});
