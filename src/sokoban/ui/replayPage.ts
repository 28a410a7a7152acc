import { showReplays } from "../../shared/reports/pages/replay/showReplays.js";
import { BoardView, tally } from "./BoardView.js";
import { codec } from "./replayCodec.js";

showReplays({ codec, Board: BoardView, tally });
