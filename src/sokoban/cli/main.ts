import { main, SHARED_COMMANDS } from "../../shared/cli/main.js";
import { run } from "./check.js";
import { KIT } from "./puzzle.js";

void main(KIT, { ...SHARED_COMMANDS, convert: () => import("./convert.js") }, run);
