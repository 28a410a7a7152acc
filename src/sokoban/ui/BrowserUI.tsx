import type { Square } from "../../shared/engine/GameError.js";
import type { Scene } from "../../shared/reports/pages/BoardFrame.js";
import { stored } from "../../shared/reports/pages/browser.js";
import { Button } from "../../shared/reports/pages/controls.js";
import type { PlayPage } from "../../shared/reports/pages/PageData.js";
import { type Arrow, arrowToward, type Extras, PageUI } from "../../shared/reports/pages/play/PageUI.js";
import type { Board } from "../Board.js";
import type { Game } from "../Game.js";
import { pullForbidden } from "../Game.js";
import { writeCourseLog } from "../io/course/CourseLog.js";
import { FinishingMove } from "../moves/FinishingMove.js";
import type { Move } from "../moves/Move.js";
import { PullingMove } from "../moves/PullingMove.js";
import { SteppingMove } from "../moves/SteppingMove.js";
import { Direction } from "../util/Direction.js";
import { BoardView, tally } from "./BoardView.js";
import { coachFor } from "./coach.js";
import { codec } from "./replayCodec.js";

const DIRECTION_OF = { up: Direction.North, down: Direction.South, left: Direction.West, right: Direction.East };

/** Sokoban in a page. An arrow or a click is one step, which pushes; with Shift it pulls. */
export class BrowserUI extends PageUI<Game, Move> {
  /** For a touch screen, which has no Shift. */
  #isPulling = stored.get(`${this.page.storageKey} pulls`) === "true" && this.page.rules.pulls === true;
  readonly #hasCrates: boolean;

  constructor(page: PlayPage) {
    // A saved game opens whole, even if it has pulls that this page does not allow. So it is `moveFor` that refuses them.
    const game = codec.readGame(page.start, { ...page.rules, pulls: true });
    super(game, coachFor(game, page.rules), page, codec);
    this.#hasCrates = game.board.crateCells().length > 0;
  }

  protected extras(): Extras {
    if (!this.#hasCrates) {
      return {
        aim: "This board has no crates. Walk where you like, and then finish.",
        controls: <Button onPress={() => this.#finish()}>Finish</Button>,
        keys: [
          ["Arrows", "walk"],
          ["F", "finish"],
        ],
      };
    }
    const walking = ["Arrows", "walk and push"] as const;
    if (!this.page.rules.pulls)
      return { aim: "Push every crate onto a diamond.", rules: "pushes only", keys: [walking] };
    const toggle = () => {
      this.#isPulling = !this.#isPulling;
      stored.set(`${this.page.storageKey} pulls`, String(this.#isPulling));
      this.redraw();
    };
    return {
      aim: "Push or pull every crate onto a diamond.",
      rules: "pulls are allowed",
      controls: (
        <Button isPressed={this.#isPulling} onPress={toggle}>
          Pull crates
        </Button>
      ),
      keys: [walking, ["Shift + arrow", "pull"]],
    };
  }

  protected draw(scene: Scene<Game>) {
    return <BoardView {...scene} />;
  }

  protected moveFor(arrow: Arrow, isShifted: boolean): Move {
    const direction = DIRECTION_OF[arrow];
    if (!isShifted && !this.#isPulling) return new SteppingMove(direction);
    // With no crate behind the player it is a plain step. Only the board that it is played on can tell.
    const on = (board: Board): Move => {
      if (!this.page.rules.pulls) throw pullForbidden();
      const hasCrate = board.hasCrate(board.playerCell - board.step(direction));
      return hasCrate ? new PullingMove(direction, 1) : new SteppingMove(direction);
    };
    return {
      kind: "pull",
      steps: 1,
      apply: (board) => on(board).apply(board),
      canApply: (board) => on(board).canApply(board),
      upToObstacle: (board) => on(board).upToObstacle(board),
    };
  }

  protected onSquare(square: Square, isShifted: boolean): void {
    const { board } = this.game;
    this.steer(arrowToward(board.square(board.player), square), isShifted);
  }

  protected onOtherKey(key: string): void {
    if (!this.#hasCrates && key.toUpperCase() === "F") this.#finish();
  }

  protected tally(): string {
    const breaksRules = this.game.counts.pulls > 0 && !this.page.rules.pulls;
    return tally(this.game) + (breaksRules ? ". This saved game has pulls, so its log is legal only with --pull" : "");
  }

  /** With its board, so that the file can be checked wherever it is saved. */
  protected log(moves: readonly Move[]): string {
    return `${this.page.board}\n${writeCourseLog(this.game.board, moves, this.game.isSolved)}\n`;
  }

  #finish(): void {
    this.send({ kind: "move", move: new FinishingMove() });
  }
}
