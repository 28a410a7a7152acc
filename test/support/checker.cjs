// A checker of the course's format, written apart from the product. Its first argument names a fault to have.
const { readFileSync } = require("node:fs");

const [fault, boardFile, movesFile] = process.argv.slice(2);
const lines = readFileSync(boardFile, "utf8").trimEnd().split("\n");
const rows = lines.slice(0, -1).map((line) => line.split("|").slice(1, -1));
const storage = rows.map((row) => row.map((glyph) => "+*@".includes(glyph)));
const at = ([x, y]) => rows[y]?.[x] ?? "#";
const put = ([x, y], plain, stored) => {
  rows[y][x] = storage[y][x] ? stored : plain;
};
function refuse() {
  console.log("GameError: no");
  process.exit(1);
}

const top = rows.findIndex((row) => row.some((glyph) => "O@".includes(glyph)));
let player = [rows[top].findIndex((glyph) => "O@".includes(glyph)), top];
let isFinished = false;
for (const [letter, , direction, , steps] of readFileSync(movesFile, "utf8").trim().split("\n").slice(1)) {
  if (isFinished || fault === "refuses-all" || (letter === "F" && rows.flat().includes("X"))) refuse();
  isFinished = letter === "F";
  for (let step = 0; step < Number(steps); step++) {
    const [dx, dy] = { N: [0, -1], S: [0, 1], E: [1, 0], W: [-1, 0] }[direction];
    const ahead = (count) => [player[0] + count * dx, player[1] + count * dy];
    const crate = { P: ahead(1), L: ahead(-1) }[letter];
    const free = fault === "walks-through-walls" && letter === "W" ? "_+#" : "_+";
    if ((crate && !"X*".includes(at(crate))) || !free.includes(at(ahead(letter === "P" ? 2 : 1)))) refuse();
    for (const square of crate ? [crate, player] : [player]) put(square, "_", "+");
    if (crate) put(ahead(letter === "P" ? 2 : 0), "X", "*");
    player = ahead(1);
    put(player, "O", "@");
  }
}
console.log([...rows.map((row, y) => `${rows.length - 1 - y}|${row.join("|")}|`), lines.at(-1)].join("\r\n"));
