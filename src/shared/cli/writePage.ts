import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Puzzle } from "../core/Puzzle.js";
import type { PageData } from "../page/PageData.js";
import { type PageCode, pageHtml } from "../page/pageHtml.js";

/** A file that the build put beside this command's bundle. */
export function installed(name: string): string {
  return readFileSync(join(__dirname, name), "utf8");
}

let code: Record<PageData["kind"], PageCode> | undefined;

/** One self-contained page, with the code for its kind and no other. */
export function writePage(puzzle: Puzzle, page: PageData): string {
  code ??= JSON.parse(installed(`${puzzle.command}.pages.json`)) as Record<PageData["kind"], PageCode>;
  return pageHtml(puzzle, page, code[page.kind]);
}
