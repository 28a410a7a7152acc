/** Letters whose stroke or ligature Unicode does not count as an accent, and apostrophes as phones type them. */
const PLAIN: Readonly<Record<string, string>> = {
  ß: "ss",
  æ: "ae",
  œ: "oe",
  þ: "th",
  ø: "o",
  ł: "l",
  đ: "d",
  ð: "d",
  ħ: "h",
  ı: "i",
  "’": "'",
};

/** "Zoë Øst" gives "zoe ost". */
function folded(text: string): string {
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\p{M}/gu, "")
    .replace(/[^ -~]/g, (letter) => PLAIN[letter] ?? letter);
}

/** The test of a search box: each word typed must be in the text, in any order, whatever its case and accents. */
export function searchTest(typed: string): (text: string) => boolean {
  const words = folded(typed).split(/[\s,]+/);
  return (text) => {
    const plain = folded(text);
    return words.every((word) => plain.includes(word));
  };
}

/**
 * Says which names of logs fit a search. A number must be a whole number in the name. After the word "level", or alone
 * where logs have levels, it must be the log's level. So "level 12" finds neither level 120 nor a log of 12 steps.
 */
export function logMatches(typed: string, names: readonly string[]): boolean[] {
  const wordsOf = (text: string): string[] => folded(text).match(/\p{N}+|\p{L}+/gu) ?? [];
  const levelIn = (words: readonly string[]) => words.find((word, at) => words[at - 1] === "level" && /\d/.test(word));
  const [wanted, all] = [wordsOf(typed), names.map(wordsOf)];
  const isLoneNumber = /^\s*\d+\s*$/.test(typed) && all.some(levelIn);
  const level = isLoneNumber ? wanted[0] : levelIn(wanted);
  return all.map(
    (words) =>
      (level === undefined || levelIn(words) === level) &&
      wanted.every((sought) => words.some((word) => (/\d/.test(sought) ? word === sought : word.includes(sought)))),
  );
}
