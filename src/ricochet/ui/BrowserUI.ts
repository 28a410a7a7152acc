import type { Square } from "../../shared/core/Diagnostic.js";
import { button, html } from "../../shared/page/dom.js";
import type { PlayPage } from "../../shared/page/PageData.js";
import { type Arrow, arrowToward, PageUI } from "../../shared/page/play/PageUI.js";
import { type Robot, robotNamed, sameCell } from "../Board.js";
import type { Game, Move } from "../Game.js";
import { writeMoveLog } from "../io/moveLog.js";
import { aimOf } from "../referee/referee.js";
import { colourOf, drawing } from "./drawing.js";

/** Ricochet in a page. Pick a robot by its letter or a click, then send it with an arrow or a click that way. */
export class BrowserUI extends PageUI<Game, Move> {
  readonly element: HTMLElement;
  readonly #select: (robot: Robot | undefined) => void;
  #selected = "";

  constructor(game: Game, page: PlayPage) {
    const board = drawing(game);
    super(game, board, page);
    const chips = game.robots.map((robot) =>
      button(robot.name, () => this.#select(robot), {
        class: "chip",
        style: `background: ${colourOf(game.board, robot.name)}`,
        "aria-label": `Robot ${robot.name}`,
      }),
    );
    this.#select = (robot) => {
      this.#selected = robot?.name ?? this.#selected;
      board.select(this.#selected);
      for (const chip of chips) chip.setAttribute("aria-pressed", String(chip.textContent === this.#selected));
    };
    this.#select(game.robots[0]);
    document.addEventListener(
      "keydown",
      ({ key, ctrlKey, metaKey }) => ctrlKey || metaKey || this.#select(robotNamed(game.robots, key)),
    );

    const keys: [string, string][] = [
      ["Letter", "pick a robot"],
      ["Arrows", "slide it"],
    ];
    this.element = this.mount(
      `To win, ${aimOf(game.board)}.`,
      [html("div", { class: "controls" }, chips)],
      keys,
      page.hasHints,
    );
  }

  protected moveFor(direction: Arrow): Move {
    return { robot: this.#selected, direction };
  }

  protected onSquare(square: Square): void {
    const { robots } = this.game;
    const clicked = robots.find((robot) => sameCell(robot, square));
    if (clicked) this.#select(clicked);
    else this.steer(arrowToward(robotNamed(robots, this.#selected) as Robot, square), false);
  }

  protected log(moves: readonly Move[]): string {
    return writeMoveLog(moves);
  }
}
