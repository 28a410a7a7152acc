/** The rules by which agents' environments, and some courses, forgive what is otherwise illegal. */
export interface Leniency {
  /** A blocked step or slide changes nothing and is no error. A longer move goes as far as it can. */
  readonly skipBlocked?: boolean;
  /** The game ends at the first move that solves it, and whatever follows is not played. */
  readonly stopAtWin?: boolean;
}
