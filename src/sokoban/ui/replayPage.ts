import { showReplays } from "../../shared/page/replay/showReplays.js";
import { drawing } from "./drawing.js";
import { shorthand } from "./shorthand.js";
import { tally } from "./tally.js";

showReplays({ shorthand, drawing, tally });
