import type { Commands } from "./main.js";

/** The commands that work for any game. */
export const SHARED_COMMANDS: Commands = {
  batch: () => import("./batch.js"),
  test: () => import("./test.js"),
  grade: () => import("./grade.js"),
  pack: () => import("./pack.js"),
  page: () => import("./page.js"),
};
