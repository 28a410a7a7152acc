// How to tell a course move, well typed or not, where text is expected. Taking it for a title would drop it in silence.

/** A whole move, anywhere: `1. W(E;1)`. */
const MOVE = /(?<![a-z])[wpl] ?\( ?[nsewlurd] ?[;,] ?\d+ ?\)/i;

/** Whether a line that stands where titles do is rather a course move, well typed or not. */
export function resemblesCourseMove(line: string): boolean {
  const start = line.slice(0, 200);
  return (
    /^(f$|[wpl][([{]|.{0,3}[nsew][;,]\d\))/i.test(start.replace(/\s/g, "")) ||
    (!start.startsWith(";") && MOVE.test(start))
  );
}

/** The same where there is no header to expect, so that a note such as "P (c) 2020" is not taken for one. */
export function isStrayCourseMove(line: string): boolean {
  const hasParts = /^f$|^[^;#/].*([;,]\s*\d|\d\s*[)\]}])/i.test(line.slice(0, 200));
  return (hasParts && resemblesCourseMove(line)) || /^[wpl] +[nsew] +\d$/i.test(line);
}

/** Whether a line is course moves and nothing else. */
export function isCourseMoves(line: string): boolean {
  return /^[wpl]\([nsew][;,]\d\)[wplf,;\s(\dnse)]*$/i.test(line);
}

/** Whether a text has the start of a course move anywhere. `Small (easy)` has none. */
export function holdsCourseMove(text: string): boolean {
  return /(?<![a-z])[wpl]\s*\(\s*[nsew](?![a-z])/i.test(text);
}
