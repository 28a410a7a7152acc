import { showPage } from "../../shared/page/showPage.js";
import { play } from "../../shared/play/play.js";
import { Game } from "../Game.js";
import { aimOf, referee } from "../referee/referee.js";
import { BrowserUI } from "./BrowserUI.js";
import { COACH } from "./coach.js";
import style from "./drawing.css";
import { drawing } from "./drawing.js";

showPage("Ricochet Robots", style, {
  referee,
  drawing,
  counts: ({ isSolved, board }) => (isSolved ? "Won" : aimOf(board)),
  play({ board }, page) {
    const game = new Game(board);
    const ui = new BrowserUI(game, page);
    void play(game, ui, page.hasHints ? COACH : undefined);
    return ui.element;
  },
});
