/** Control characters, line and text-direction controls, non-characters and halves of surrogate pairs. */
export const UNPRINTABLE =
  // biome-ignore lint/suspicious/noControlCharactersInRegex: finding them is the point
  /[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufffe\uffff\ud800-\udfff]/gu;

/** The start of a command to a CI runner: GitHub's `##[`, Azure's `##vso[` and TeamCity's `##teamcity[`. */
export const RUNNER_COMMAND = /(##[a-z]*)\[/gi;

const SHORT: Record<string, string> = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };

/** A character as a `\u` escape. */
export function unicodeEscape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/**
 * Makes one line of users' text harmless to print: to a terminal, to an XML reader, and to a CI runner, which obeys
 * `::` at the start of a line and a `RUNNER_COMMAND` anywhere.
 */
export function printable(text: string): string {
  return text
    .replace(UNPRINTABLE, (character) => SHORT[character] ?? unicodeEscape(character))
    .replace(RUNNER_COMMAND, "$1\\[")
    .replace(/^(\s*)::/, "$1\\::");
}

/** The same for text of several lines. A tab, such as indents a stack trace, becomes spaces. */
export function printableLines(text: string): string {
  return text.replaceAll("\t", "    ").split(/\r?\n/).map(printable).join("\n");
}

/** A user's text as our own tables hold it: with no control character, and no start that makes it a formula. */
export function asCellText(text: string): string {
  return printable(text).replace(/^'*[=+\-@\uff1d\uff0b\uff0d\uff20]/, "'$&");
}

/** The text that `asCellText` was given, if that had no control character. */
export function fromCellText(cell: string): string {
  return asCellText(cell.slice(1)) === cell ? cell.slice(1) : cell;
}
