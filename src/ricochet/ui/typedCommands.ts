import type { PlayerCommand } from "../../shared/engine/play/UI.js";
import { printable } from "../../shared/engine/text/printable.js";
import { quoted } from "../../shared/engine/text/words.js";
import type { Move } from "../Game.js";
import { MOVE_HELP, parseEntry, splitEntries } from "../io/moveLog.js";

/** The reply to `help`. */
export const HELP = `A robot slides until a wall or another robot stops it. You win when one stops on its goal, *.
  A right   slide robot A; up, down, left, right or a compass point, or just AR
  undo      take back the last move
  revert    start again
  hint      how many moves are left; ask again for the next one
  quit      leave`;

/** The commands on a typed line. If any part is wrong, or asks for help, it gives what to reply instead. */
export function typedCommands(line: string): PlayerCommand<Move>[] | string {
  const commands: PlayerCommand<Move>[] = [];
  let reply: string | undefined;
  splitEntries(line, (written) => {
    const command = /^hint$/i.test(written) ? ({ kind: "hint" } as const) : parseEntry(written);
    if (command) commands.push(command);
    else if (/^(help|\?)$/i.test(written)) reply = HELP;
    else reply = printable(`${quoted(written)} is not a command; ${MOVE_HELP}, or type help`);
    return command !== undefined;
  });
  const isBlank = commands.length === 0 && !line.trimStart().startsWith("#");
  return reply ?? (isBlank ? `${MOVE_HELP}; type help for the other commands` : commands);
}
