import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { execute, ROOT, workspace } from "../support/cli.js";

const BREACHES = {
  "src/shared/text/a.ts": "../../sokoban/Game.js",
  "src/shared/cli/a.ts": "../../ricochet/Game.js",
  "src/shared/grading/a.ts": "../cli/terminal.js",
  "src/sokoban/cli/a.ts": "../../ricochet/Game.js",
  "src/sokoban/pieces/a.ts": "../Board.js",
  "src/sokoban/moves/a.ts": "../Game.js",
  "src/sokoban/io/a.ts": "../referee/referee.js",
  "src/sokoban/referee/a.ts": "node:fs",
  "src/sokoban/page/a.ts": "../../shared/files/readFile.js",
  "src/ricochet/solver/a.ts": "../ui/coach.js",
};

test("the linter refuses an import against the layers, and process outside the commands", () => {
  const files = Object.fromEntries(
    Object.entries(BREACHES).map(([path, from]) => [path, `import { a } from "${from}";\n\nexport const b = a;\n`]),
  );
  const { folder } = workspace({
    ...files,
    "src/shared/files/b.ts": "export const b = process.pid;\n",
    "src/sokoban/io/fine.ts": 'export { a } from "../Board.js";\n',
    ".biome.json": readFileSync(join(ROOT, ".biome.json")),
    ".gitignore": "dist",
  });
  const { stdout } = execute(join(ROOT, "node_modules/.bin/biome"), ["lint", "--reporter=github", "--colors=off"], {
    cwd: folder,
  });
  expect(stdout.match(/(?<=file=.*)src\/[^,]+/g).sort()).toEqual(
    [...Object.keys(BREACHES), "src/shared/files/b.ts"].sort(),
  );
});
