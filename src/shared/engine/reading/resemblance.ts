// The two resemblances that every notation needs: a word with a typo, and moves that spell somebody's name.

/** Whether a word is the `right` one with a character added, dropped or changed, or with two of them swapped. */
export function isTypoOf(word: string, right: string): boolean {
  if (word === right || Math.abs(word.length - right.length) > 1) return false;
  let at = 0;
  while (word[at] === right[at]) at++;
  const [typed, meant] = [word.slice(at), right.slice(at)];
  const swapped = typed.charAt(1) + typed.charAt(0) + typed.slice(2);
  return [typed.slice(1), swapped].includes(meant) || [typed, typed.slice(1)].includes(meant.slice(1));
}

/** The words of a text of at most four, in lower case. A longer text is a sentence, and gives none. */
export function fewWordsOf(text: string): string[] {
  const words = text.length > 60 ? [] : (text.toLowerCase().match(/[a-z\u00e0-\u1fff]+/g) ?? []);
  return words.length > 4 ? [] : words;
}

/** Whether a text is written as a name or a title is: `Dull`, `Du Lu`; but not `Rrrr`, `rR` or nothing but `words`. */
export function looksLikeName(text: string, words: readonly string[]): boolean {
  const isCapitalised = text.length <= 60 && /^[A-Z][a-z]+(?:,? [A-Z][a-z]+){0,3}$/.test(text);
  return isCapitalised && !/(.)\1\1/i.test(text) && !fewWordsOf(text).every((word) => words.includes(word));
}

/** Whether a line of moves could be a name, perhaps with an id: `Du Lu`, `lu`, `LU 2026`; but not `rR`, `RRR` or `up`. */
export function mayBeName(line: string, words: readonly string[]): boolean {
  const name = line.length > 60 ? line : line.replace(/^(?:\d{4,})?\W*|[ ,(]*\d+\)?$|\.$/g, "");
  const isShort =
    /^(?:[a-z]{2,4}|[A-Z]{2,4})$/.test(name) && !/(.)\1\1/.test(name) && !words.includes(name.toLowerCase());
  return isShort || looksLikeName(name, words);
}
