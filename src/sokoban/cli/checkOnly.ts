// The tool less its commands, which is much less to load. `bin/check` runs this when no command can be meant.
import { main } from "../../shared/cli/main.js";
import { run } from "./check.js";
import { SOKOBAN } from "./puzzle.js";

void main(SOKOBAN, {}, run);
