import type { Square } from "../../shared/engine/GameError.js";
import type { View } from "../../shared/engine/play/UI.js";
import { plural } from "../../shared/engine/text/words.js";
import type { Scene } from "../../shared/reports/pages/BoardFrame.js";
import { Button } from "../../shared/reports/pages/controls.js";
import type { PlayPage } from "../../shared/reports/pages/PageData.js";
import type { Arrow, Extras } from "../../shared/reports/pages/play/PageUI.js";
import { arrowToward, PageUI } from "../../shared/reports/pages/play/PageUI.js";
import type { Robot } from "../Board.js";
import { aimOf, robotNamed, sameCell } from "../Board.js";
import type { Game, Move } from "../Game.js";
import { writeMoveLog } from "../io/moveLog.js";
import { BoardView } from "./BoardView.js";
import { COACH, colourOf, hintedRobot } from "./coach.js";
import { codec } from "./replayCodec.js";

/** Ricochet in a page. Pick a robot by its letter or a click, then send it with an arrow or a click that way. */
export class BrowserUI extends PageUI<Game, Move> {
  #selected: string;

  constructor(page: PlayPage) {
    super(codec.readGame(page.start), COACH, page, codec);
    this.#selected = this.game.robots[0]?.name ?? "";
  }

  override show(view: View<Game, Move>): void {
    this.#selected = hintedRobot(view)?.name ?? this.#selected;
    super.show(view);
  }

  protected extras(): Extras {
    const { board, robots } = this.game;
    return {
      aim: `To win, ${aimOf(board)}.`,
      controls: robots.map((robot) => (
        <Button
          class={`chip ${colourOf(board, robot.name)}`}
          label={`Robot ${robot.name}`}
          isPressed={robot.name === this.#selected}
          onPress={() => this.#select(robot)}
        >
          {robot.name}
        </Button>
      )),
      keys: [
        ["Letter", "pick a robot"],
        ["Arrows", "slide it"],
      ],
    };
  }

  protected draw(scene: Scene<Game>) {
    return <BoardView {...scene} selected={this.#selected} />;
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

  protected onOtherKey(key: string): void {
    this.#select(robotNamed(this.game.robots, key));
  }

  protected tally(moves: readonly Move[]): string {
    return plural(moves.length, "move");
  }

  protected log(moves: readonly Move[]): string {
    return writeMoveLog(moves);
  }

  #select(robot: Robot | undefined): void {
    this.#selected = robot?.name ?? this.#selected;
    this.redraw();
  }
}
