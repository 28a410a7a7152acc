import { showReplays } from "../../shared/reports/pages/replay/showReplays.js";
import { aimOf } from "../Board.js";
import { BoardView } from "./BoardView.js";
import { codec } from "./replayCodec.js";

showReplays({ codec, Board: BoardView, tally: ({ isSolved, board }) => (isSolved ? "Won" : aimOf(board)) });
