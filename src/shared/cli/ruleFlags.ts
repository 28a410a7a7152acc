import type { Puzzle } from "../core/Puzzle.js";
import type { Rules } from "../core/Referee.js";
import { switched } from "./parseArguments.js";

/** The flags that turn a game's rules off, such as `--no-pull`. */
export function ruleOptions({ rules }: Puzzle): object {
  return Object.fromEntries(rules.map(({ flag, describe }) => [flag, switched(describe)]));
}

/** The rules that those flags have turned off. */
export function rulesFrom({ rules }: Puzzle, flags: Readonly<Record<string, unknown>>): Rules {
  return Object.fromEntries(rules.filter(({ flag }) => flags[flag]).map(({ name }) => [name, false]));
}
