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
