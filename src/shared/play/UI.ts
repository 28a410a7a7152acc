import type { Diagnostic } from "../core/Diagnostic.js";

/** What a player can ask for. */
export type Command<M> =
  | { readonly kind: "move"; readonly move: M }
  | { readonly kind: "undo" }
  | { readonly kind: "revert" }
  | { readonly kind: "hint" }
  | { readonly kind: "quit" };

/** What a UI is to show. It is data, and holds only until the next command. */
export interface View<G, M> {
  readonly game: G;
  /** The moves that count. */
  readonly moves: readonly M[];
  /** Whether the position is new. If not, only the message or the refusal is. */
  readonly changed: boolean;
  readonly message?: string;
  /** Why the last command was not carried out. */
  readonly refusal?: Diagnostic;
}

/** A player's side of a game: a stream of commands, and a place to show what came of them. */
export interface UI<G, M> {
  /** The game goes on until this ends, or gives `quit`. */
  commands(): AsyncIterable<Command<M>>;
  show(view: View<G, M>): void;
  /** Aborts when the player no longer wants the answer to the last command. */
  readonly interest: AbortSignal;
}
