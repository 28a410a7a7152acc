/** Two boards side by side, with a caret under each square that differs. */
export function boardDifference(expected: string, actual: string): string {
  const left = expected.split("\n");
  const right = actual.split("\n");
  const width = Math.max("expected".length, ...left.map((line) => line.length)) + 4;
  const lines = [`${"expected".padEnd(width)}actual`];
  for (let row = 0; row < Math.max(left.length, right.length); row++) {
    const [a = "", b = ""] = [left[row], right[row]];
    lines.push(a.padEnd(width) + b);
    if (a === b) continue;
    const length = Math.max(a.length, b.length);
    const carets = Array.from({ length }, (_, at) => (a[at] === b[at] ? " " : "^")).join("");
    lines.push(carets.slice(0, a.length).padEnd(width) + carets.slice(0, b.length));
  }
  return lines.map((line) => line.trimEnd()).join("\n");
}
