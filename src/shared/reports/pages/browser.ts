// What a page asks of the browser.

/** Whether a key is meant for something else than the page: for a field, or for the browser. */
export function isForOthers({ target, altKey, ctrlKey, metaKey }: KeyboardEvent): boolean {
  return altKey || ctrlKey || metaKey || (target instanceof HTMLInputElement && target.type === "search");
}

/** What `pageHtml` gave the script. */
export function pageData<T>(): T {
  return JSON.parse(document.getElementById("data")?.textContent ?? "") as T;
}

/** The page's `main`, emptied of what it shows with scripts off. */
export function emptiedMain(): HTMLElement {
  const main = document.querySelector("main") as HTMLElement;
  main.replaceChildren();
  document.body.classList.add("scripted");
  return main;
}

/** Puts the state of the view after the `#` of the address, where Back and a reload find it again. */
export function setFragment(text: string): void {
  try {
    history.replaceState(null, "", `#${text}`);
  } catch {
    // In a course site's frame the page has no address of its own, and then nothing is lost but this.
  }
}

/** The browser's storage. Where it is forbidden or full, a page goes on without it. */
export const stored = {
  get(key: string): string | null {
    try {
      return localStorage.getItem(key);
    } catch {
      return null;
    }
  },
  set(key: string, value: string): void {
    try {
      localStorage.setItem(key, value);
    } catch {
      // Only a reload will miss it.
    }
  },
};

/** Saves a text as a file. */
export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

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
