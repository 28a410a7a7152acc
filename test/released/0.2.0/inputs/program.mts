import * as sokoban from "sokoban-check";
import * as ricochet from "sokoban-check/ricochet";
import { checkInvalid, checkValid } from "sokoban-check/testing";

const { Direction, FinishingMove, Game, GameError, Parser, Position, check, writeBoard } = sokoban;
const { AbstractMove, PullingMove, PushingMove, SteppingMove, WalkingMove } = sokoban;
const facts = [];

const start = new Parser("|O|_|X|+|_|").board();
const game = new Game(start, { pulls: true });
const made = [new WalkingMove(Direction.East, 1), new PushingMove(Direction.East, 2), new PullingMove(Direction.West, 1)];
for (const move of [...made, new SteppingMove(Direction.West)]) facts.push(game.play(move).kind);
facts.push(game.counts, game.isSolved, game.clone().play(new FinishingMove()).kind, made[0] instanceof AbstractMove);
facts.push(writeBoard(game.board), String(game.board.player), game.board.equals(start), start.looseCrates);
facts.push(start.at(new Position(2, 0)) instanceof sokoban.CratePiece, start.contains(new Position(0, 0).toward(Direction.North)));
facts.push(start.find((piece) => piece instanceof sokoban.StorablePiece).map(String));
facts.push(writeBoard(new Parser("A\n#####\n#@$.#\n#####\n\nB\n####\n#@*#\n####").board("B"), "xsb"));
facts.push(new Parser("2 8,8\nW(N;3)\nF").moves().map(({ kind, steps }) => [kind, steps]));
try {
  new Parser("1 8,8\n W(N)").moves();
} catch (error) {
  if (error instanceof GameError) facts.push(error.name, error.code, error.line, error.column);
}
for (const options of [{}, { pulls: false }, { strict: true }]) {
  const [{ verdict, counts, error, warnings }] = check("9 4,1 P(E;1) L(W;1)", { board: "|O|X|+|_|", ...options });
  facts.push(verdict, counts.steps, error?.code ?? null, warnings.map(({ code }) => code));
}
checkValid("1 3,1 W(E;1)", "|O|_|#|", "|_|O|#|");
checkInvalid("1 3,1 W(E;2)", "|O|_|#|", "player-blocked");

const text = "2 3\n-1 -1\nA 0 0\n* 1 2 A\n$";
const board = ricochet.parseBoard(text);
facts.push(board.rows, board.columns, board.robots, board.goals, board.hasWall({ row: 0, column: 0 }, "up"));
facts.push(ricochet.replay(text, "A right\nA down").verdict);
const { status, moves, lowerBound } = await ricochet.solve(board, { timeout: 30, maxMemory: 64, onProgress: (bound) => bound.toFixed() });
facts.push(status, moves.length, lowerBound);
const history = new ricochet.History(new ricochet.Game(board));
history.play({ robot: "a", direction: "right" });
history.play({ robot: "A", direction: "down" });
facts.push(history.game.isSolved);
history.undo();
facts.push([...history.moves], ricochet.drawGame(history.game));
history.revert();
facts.push(history.game.robots);

const levels = new Parser("One\n#####\n#@$.#\n#####\n\nTwo\n######\n#@ $.#\n######").levels();
facts.push(levels.map(({ number, title, board }) => [number, title, String(board)]));
const steps = new Parser("Path: right\n; nearly\nright").moves(levels[1].board);
facts.push(steps.map(String), sokoban.writeLog(levels[1].board, steps, "lurd"), sokoban.writeLog(levels[1].board, steps));
const search = new Game(levels[1].board, { pulls: false });
facts.push(search.legalMoves().map(String), search.canPlay(steps[0]), search.key() === search.clone().key());
facts.push(made[1] instanceof sokoban.StraightMove, made[1].canApply(start));
const solution = await sokoban.solve(levels[1].board, { pulls: false, any: false, timeout: 30, maxMemory: 64 });
facts.push(solution.status, solution.steps, solution.shortest, solution.lowerBound, solution.moves.map(String));
const undoable = new sokoban.History(search);
undoable.play(steps[0]);
undoable.undo();
facts.push(String(undoable));
const [paired] = check("Two\nrR", { board: "One\n#####\n#@$.#\n#####\n\nTwo\n######\n#@ $.#\n######" });
facts.push(paired.verdict, paired.level, check("r", { board: "#####\n#@$ #\n#  .#\n#####" })[0].lost?.move);
const robots = new ricochet.Game(board);
facts.push(robots.legalMoves().map(String), robots.canPlay({ robot: "A", direction: "up" }), String(robots));

console.log(JSON.stringify(facts));
