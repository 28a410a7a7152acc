import type { Square } from "../../shared/core/Diagnostic.js";
import { button } from "../../shared/page/dom.js";
import type { PlayPage } from "../../shared/page/PageData.js";
import { type Arrow, arrowToward, PageUI } from "../../shared/page/play/PageUI.js";
import type { Game } from "../Game.js";
import { writeCourseLog } from "../io/course/CourseLog.js";
import type { Move } from "../moves/Move.js";
import { PullingMove } from "../moves/PullingMove.js";
import { SteppingMove } from "../moves/SteppingMove.js";
import { Direction } from "../util/Direction.js";
import { drawing } from "./drawing.js";

const DIRECTION_OF = { up: Direction.North, down: Direction.South, left: Direction.West, right: Direction.East };

/** Sokoban in a page. An arrow or a click is one step, which pushes; with Shift it pulls. */
export class BrowserUI extends PageUI<Game, Move> {
  readonly element: HTMLElement;
  /** For a touch screen, which has no Shift. */
  #isPulling = false;

  constructor(game: Game, page: PlayPage) {
    super(game, drawing(game), page);
    const mayPull = page.rules.pulls !== false;
    const toggle = button(
      "Pull crates",
      () => {
        this.#isPulling = !this.#isPulling;
        toggle.setAttribute("aria-pressed", String(this.#isPulling));
      },
      { "aria-pressed": "false" },
    );
    const keys: [string, string][] = mayPull ? [["Shift + arrow", "pull"]] : [];
    const aim = `Put every crate on a diamond${mayPull ? "" : ", by pushing only"}.`;
    this.element = this.mount(aim, [mayPull && toggle], [["Arrows", "walk and push"], ...keys], false);
  }

  protected moveFor(arrow: Arrow, isShifted: boolean): Move {
    return isShifted || this.#isPulling
      ? new PullingMove(DIRECTION_OF[arrow], 1)
      : new SteppingMove(DIRECTION_OF[arrow]);
  }

  protected onSquare(square: Square, isShifted: boolean): void {
    const { board } = this.game;
    this.steer(arrowToward(board.square(board.player), square), isShifted);
  }

  /** With its board, so that the file can be checked wherever it is saved. */
  protected log(moves: readonly Move[]): string {
    return `${this.page.board}\n${writeCourseLog(this.game.board, moves, this.game.isSolved)}\n`;
  }
}
