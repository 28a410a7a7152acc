import { showPage } from "../../shared/page/showPage.js";
import { play } from "../../shared/play/play.js";
import { countsInWords } from "../../shared/reports/checkReport.js";
import { Game } from "../Game.js";
import { referee } from "../referee/referee.js";
import { BrowserUI } from "./BrowserUI.js";
import style from "./drawing.css";
import { drawing } from "./drawing.js";

showPage("Sokoban", style, {
  referee,
  drawing,
  counts: ({ counts }) => countsInWords(counts),
  play({ board }, page) {
    const game = new Game(board, page.rules);
    const ui = new BrowserUI(game, page);
    void play(game, ui);
    return ui.element;
  },
});
