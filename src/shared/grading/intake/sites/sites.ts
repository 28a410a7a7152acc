import { blackboard } from "./blackboard.js";
import { canvas } from "./canvas.js";
import { gradescope } from "./gradescope.js";
import { moodle } from "./moodle.js";
import type { Site } from "./Site.js";

/** The course sites. Where two claim the same names the earlier wins, so the loosest stands last. */
export const SITES: readonly Site[] = [moodle, blackboard, gradescope, canvas];
