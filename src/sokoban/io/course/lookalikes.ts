// How to tell a course move, well typed or not, where text is expected. Taking it for a title would drop it in silence.

/** Whether a line that stands where titles do is rather a course move, well typed or not. */
export function resemblesCourseMove(line: string): boolean {
  return /^(f$|[wpl][([{]|.{0,3}[nsew][;,]\d\))/i.test(line.slice(0, 200).replace(/\s/g, ""));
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

/** Whether a text has the start of a course move anywhere. */
export function holdsCourseMove(text: string): boolean {
  return /[wpl]\s*\(\s*[nsew]/i.test(text);
}
