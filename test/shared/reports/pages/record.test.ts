import fc from "fast-check";
import { expect, test } from "vitest";
import { referee as ricochetReferee } from "../../../../src/ricochet/referee/referee.js";
import { codec as ricochetShorthand } from "../../../../src/ricochet/ui/replayCodec.js";
import { Source } from "../../../../src/shared/engine/Source.js";
import { playback } from "../../../../src/shared/reports/pages/replay/Replay.js";
import { SOKOBAN } from "../../../../src/sokoban/cli/puzzle.js";
import { Game } from "../../../../src/sokoban/index.js";
import { anyLayout, boardFile, gameOn, tryMove } from "../../../support/ricochet.js";
import { anyMove, anyRows, boardOf, course, playLegal } from "../../../support/sokoban.js";

/** Each frame that a page would show, as its entry and its position, beside each moment that the referee saw. */
function bothViews(puzzle, board, log) {
  const source = new Source("log", log);
  const options = { board: puzzle.referee.readBoard(new Source("board", board)) };
  const judged = [];
  const watcher = ({ game, offset, length }) =>
    judged.push([log.slice(offset, offset + length), `${game}`, game.isSolved]);
  const results = puzzle.referee.judge(source, { ...options, recordsWith: puzzle.codec, watch: () => watcher });
  const recording = JSON.parse(JSON.stringify(results[0].recording));
  const { offsets, lengths, at } = playback(puzzle.codec, recording);
  const shown = offsets.map((offset, frame) => {
    const { game } = at(frame);
    return [recording.text.slice(offset, offset + lengths[frame]), `${game}`, game.isSolved];
  });
  return { judged, shown: results[0].error ? shown.slice(0, -1) : shown, total: recording.total };
}

test("a Sokoban page shows the positions that were judged", () => {
  const moves = fc.array(anyMove, { maxLength: 60, size: "max" });
  fc.assert(
    fc.property(anyRows, moves, fc.array(anyMove, { maxLength: 3 }), (rows, moves, tail) => {
      const board = course(...rows);
      const all = [...playLegal(new Game(boardOf(board)), moves), ...tail, "F"];
      const { judged, shown, total } = bothViews(
        SOKOBAN,
        board,
        `0 ${rows[0].length},${rows.length}\r\n${all.join(" \r\n")}`,
      );
      expect([shown, total]).toEqual([judged, all.length]);
    }),
    { numRuns: 40 },
  );
});

test("a Ricochet page shows the positions that were judged, through undo and revert", () => {
  const move = fc.record({
    robot: fc.constantFrom(..."AB"),
    direction: fc.constantFrom("up", "down", "left", "right"),
  });
  const jumps = fc.array(fc.constantFrom("undo", "undo", "revert", "A up", "a left"), { maxLength: 5 });
  fc.assert(
    fc.property(anyLayout({ side: 6, robots: 2 }), fc.array(move), jumps, (layout, moves, jumps) => {
      const game = gameOn(boardFile(layout));
      const legal = moves.filter((move) => tryMove(game, move)).map(({ robot, direction }) => `${robot} ${direction}`);
      const all = [...legal, ...jumps];
      const puzzle = { referee: ricochetReferee, codec: ricochetShorthand };
      const { judged, shown, total } = bothViews(puzzle, boardFile(layout), `# mine\n${all.join(", ")}`);
      expect([shown, total]).toEqual([judged, all.length]);
    }),
    { numRuns: 60 },
  );
});
