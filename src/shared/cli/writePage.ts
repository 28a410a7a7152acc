import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Puzzle } from "../core/Puzzle.js";
import type { PageData } from "../page/PageData.js";
import { writeJson } from "../reports/json.js";

const files = new Map<string, string>();

/** A file that the build put beside this command's bundle. */
export function installed(name: string): string {
  if (!files.has(name)) files.set(name, readFileSync(join(__dirname, name), "utf8"));
  return files.get(name) as string;
}

/** One self-contained page. Users' text is in it only as JSON, and its policy lets it fetch nothing. */
export function writePage({ command }: Puzzle, data: PageData): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
<title>${command}</title>
<body>
<noscript>This page needs JavaScript.</noscript>
<script id="data" type="application/json">${writeJson(data, 0).replaceAll("<", "\\u003c")}</script>
<script>${installed(`${command}.page.js`)}</script>
</html>
`;
}
