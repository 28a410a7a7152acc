import { showReplays } from "../../shared/page/replay/showReplays.js";
import { aimOf } from "../Board.js";
import { drawing } from "./drawing.js";
import { shorthand } from "./shorthand.js";

showReplays({ shorthand, drawing, tally: ({ isSolved, board }) => (isSolved ? "Won" : aimOf(board)) });
