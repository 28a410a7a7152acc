import type { Puzzle } from "../core/Puzzle.js";
import type { PageData } from "../page/PageData.js";
import { type PageCode, pageHtml } from "../page/pageHtml.js";
import { installedFile } from "./installedFile.js";

let code: Record<PageData["kind"], PageCode> | undefined;

/** One self-contained page, with the code for its kind and no other. */
export function writePage(puzzle: Puzzle, page: PageData): string {
  code ??= JSON.parse(installedFile(`${puzzle.command}.pages.json`)) as Record<PageData["kind"], PageCode>;
  return pageHtml(puzzle, page, code[page.kind]);
}
