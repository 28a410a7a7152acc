/** The most that one game may spend, which keeps it under about half a second. */
const GAME_TURNS = 160;
const CLASS_TURNS = 30;

/**
 * The searching that a run may do to find lost moves, in turns of a `Search`. Make one for the run, and give it to
 * every call of `judge`. No clock is read, so the same logs in the same order give the same results.
 */
export class LostBudget {
  /** For each starting board, what searches have said of its positions. A game's referee picks the keys. */
  readonly verdicts = new WeakMap<object, Map<string, "solvable" | "unsolvable" | "unknown">>();

  private constructor(
    private turnsLeft: number,
    private readonly isForClass = false,
  ) {}

  /** For games that someone has asked about. The first few get all that one game may have. */
  static forGames(): LostBudget {
    return new LostBudget(10 * GAME_TURNS);
  }

  /** For a whole class, to which it adds little time. */
  static forClass(): LostBudget {
    return new LostBudget(CLASS_TURNS, true);
  }

  /** What the next game may spend. One hard game leaves something for the rest. */
  get allowance(): number {
    return Math.min(GAME_TURNS, this.turnsLeft / 2);
  }

  /** Whether the next game gets less than it would if it were checked alone. A class's budget is meant to be small. */
  get isRunningLow(): boolean {
    return !this.isForClass && this.allowance < GAME_TURNS;
  }

  spend(turns: number): void {
    this.turnsLeft -= turns;
  }
}
