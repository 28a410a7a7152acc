import { GameError, orError } from "../GameError.js";
import { figure, plural } from "../text/words.js";
import type { Coach, Coachable } from "./Hints.js";
import { Hints } from "./Hints.js";
import { History } from "./History.js";
import type { PlayerCommand, Remark, UI, View } from "./UI.js";

/** How a game is to be played. */
interface PlayOptions<M> {
  readonly hasHints: boolean;
  /** The length with which a win is compared. Without it, and with hints, that is the fewest possible. */
  readonly par?: number;
  /** Games to take up again: those that were reverted, and last the one in progress. Every move must be legal. */
  readonly games?: readonly (readonly M[])[];
}

/** Runs a game through a UI until the player leaves, and gives the moves that count. */
export async function play<G extends Coachable<G, M>, M>(
  start: G,
  ui: UI<G, M>,
  coach: Coach<G, M>,
  { hasHints, par, games = [] }: PlayOptions<M>,
): Promise<readonly M[]> {
  const history = new History<G, M>(start);
  const hints = hasHints ? new Hints(coach) : undefined;
  let reverted: (readonly M[])[] = [];
  /** Whether the last command went back to before the move that lost, which undo then takes back. */
  let wentBack = false;
  let position: Pick<View<G, M>, "before" | "ending"> = {};

  const show = (news: Partial<View<G, M>>) =>
    ui.show({ game: history.game, moves: history.moves, reverted, changed: false, ...position, ...news });
  const showNewPosition = (before?: G, remark?: Remark, isResumed?: boolean) => {
    const { game, moves } = history;
    const loss = game.isSolved ? undefined : coach.lossIn?.(game);
    const offer = loss && hints && moves.length > 0 ? " Hint shows the move that lost." : "";
    const ending = game.isSolved
      ? win(coach.lengthOf(moves), coach.unit, par)
      : loss && { ...loss, text: loss.text + offer };
    position = { before, ending };
    show({ changed: true, remark, isResumed });
  };
  const bringBack = () => {
    history.revert();
    for (const move of reverted.pop() ?? []) history.play(move);
  };

  const resume = (games: readonly (readonly M[])[]) => {
    reverted = [...games];
    bringBack();
    showNewPosition(
      undefined,
      history.moves.length > 0 ? { text: "This is the game as you left it." } : undefined,
      true,
    );
  };

  /** Throws a GameError. */
  const carryOut = (command: Exclude<PlayerCommand<M>, { kind: "hint" | "quit" }>) => {
    const hasMoves = history.moves.length > 0;
    const undoesWayBack = wentBack;
    wentBack = false;
    if (command.kind === "move") {
      const before = history.game.clone();
      history.play(command.move);
      showNewPosition(before);
    } else if (command.kind === "resume") {
      resume(command.games);
    } else if (command.kind === "revert") {
      const isKept = hasMoves && ui.mayUndoRevert;
      if (isKept) reverted.push([...history.moves]);
      history.revert();
      showNewPosition(undefined, isKept ? { text: "Back at the start. Undo takes that back." } : undefined);
    } else if (undoesWayBack) {
      bringBack();
      showNewPosition();
    } else if (hasMoves || reverted.length === 0) {
      history.undo();
      showNewPosition();
    } else {
      bringBack();
      showNewPosition(undefined, { text: "The revert is undone: this is the game from before it." });
    }
  };

  /** In a lost game, the first hint names the move that lost, and the second goes back to just before it. */
  const hint = async (hints: Hints<G, M>, signal: AbortSignal) => {
    const { ending } = position;
    if (ending?.backTo !== undefined) {
      reverted.push([...history.moves]);
      wentBack = true;
      while (history.moves.length > ending.backTo) history.undo();
      return showNewPosition(undefined, {
        text: "You are back just before the move that lost. Go another way, or undo that.",
      });
    }
    show({ isThinking: true });
    const remark = ending ? undefined : await hints.next(history.game, signal);
    const blame = ending || remark?.isLost ? coach.blame?.(history.moves) : undefined;
    if (blame) position = { ending: blame };
    show({ remark: blame ? undefined : remark });
  };

  resume(games);
  for await (const command of ui.commands()) {
    if (command.kind === "quit") break;
    const signal = ui.interest ?? new AbortController().signal;
    if (command.kind === "hint") {
      if (hints && !history.game.isSolved) await hint(hints, signal);
      continue;
    }

    // A key that is still held down must not undo a win.
    const refusal = command.kind === "move" && history.game.isSolved ? undefined : orError(() => carryOut(command));
    if (refusal instanceof GameError) show({ refusal: refusal.diagnostic });
    if (!history.game.isSolved || par !== undefined) continue;
    const fewest = await hints?.fewest(start, signal);
    if (fewest === undefined) continue;
    const praise = fewest === coach.lengthOf(history.moves) ? ": well played" : "";
    show({ remark: { text: `The fewest possible is ${figure(fewest)}${praise}.` } });
  }
  return history.moves;
}

function win(length: number, unit: string, par: number | undefined): Remark {
  const won = `You won in ${plural(length, unit)}`;
  if (par === undefined) return { text: `${won}.` };
  if (length === par) return { text: `${won}, which is par: well played.` };
  return {
    text: `${won}, ${figure(Math.abs(length - par))} ${length > par ? "over" : "under"} the par of ${figure(par)}.`,
  };
}
