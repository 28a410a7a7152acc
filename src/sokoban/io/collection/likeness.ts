import { QUOTES, type Spelling } from "../lurd/Spelling.js";

/**
 * How much some text that cannot be read as steps looks like them:
 * `strong` is surely moves with a slip, and `fair` may be. `faint` may be only where there are moves beside it, and
 * `faint-word` only where those are words.
 */
export type Likeness = "strong" | "fair" | "faint" | "faint-word" | "none";

/** What may stand around steps, and so says nothing either way. */
const NEUTRAL = `()[]{}*, \t${QUOTES}`;
const BETWEEN_WORDS = /[\s,;]+/;
const AROUND_WORDS = new RegExp(`[()[\\]${QUOTES}]`, "g");
/** The other words of `go right twice, then push the box up`. */
const FILLER =
  /^(?:.|\d+x?|x\d+|go|went|move[sd]?|push(?:e[sd])?|walk(?:ed)?|steps?|squares?|cells?|tiles?|spaces?|times|once|twice|one|two|three|four|five|first|last|final|then|next|and|again|finally|the|to|it|box|crate)$/;
/** Steps in letters that were not declared: `ddsa`, `EEEN`, `rRRR`, `^^<v`, `→→↑`. */
const OTHER_LETTERS = /^(?:[wasd]{2,}|[nsew]{2,}|[lurd]{2,}|[\^v<>]{2,}|[←-↓]+)$/i;
/** `Run 1`, `ID 7`, `2nd` */
const COUNTED = /^(?:(?:[A-Z][a-z]{1,3}|ID) \d+|2nd)$/;
/** A last word of two to four letters, but for those that are English and LURD alike. */
const LAST_FEW = / (?!(?:dull|lull|dud|url|dll|lurd)$)([a-z]{2,4})$/i;
/** Of a longer line, the rest is not searched for words. */
const SAMPLE = 1000;

/** Whether text is written as names and titles are: `Dull`, `Du Lu`, but not `Rrrr` or `rR`. */
export function isNameLike(text: string): boolean {
  return /^[A-Z][a-z]+(?: [A-Z][a-z]+){0,9}$/.test(text) && !/(.)\1\1/i.test(text.slice(0, SAMPLE));
}

/** Whether a word is a run of steps that no language has: `rR`, `uuu`, `ldrur`, but not `dull` or `URL`. */
export function isRunOfSteps(word: string, spelling: Spelling): boolean {
  const letters = word.replace(/\d/g, "");
  const isOdd = letters.length > 4 || /[a-z][A-Z]|(.)\1\1/.test(letters);
  return isOdd && areLetters(letters, spelling);
}

/** How much a line that was taken apart looks like steps: it may have a run of them anywhere, or be words for them. */
export function likenessOfAnyPart(line: string, spelling: Spelling): Likeness {
  return holdsSteps(line, spelling) ? "fair" : likenessOfWords(wordsOf(line), spelling);
}

/** Whether, whatever marks part them, a word is a run of steps or most words are steps: `cost=4,rRRR`, `<r.R.R>`. */
function holdsSteps(text: string, spelling: Spelling): boolean {
  const words = text.slice(0, SAMPLE).match(/[a-z][a-z\d]*/gi) ?? [];
  const steps = words.filter((word) => spelling.isLetter(word) || spelling.words.includes(word.toLowerCase())).length;
  return (steps > 2 && 2 * steps >= words.length) || words.some((word) => isRunOfSteps(word, spelling));
}

/** How much the text looks like steps. */
export function likeness(text: string, spelling: Spelling): Likeness {
  let letters = 0;
  let others = 0;
  for (const character of text) {
    if (spelling.isLetter(character)) letters++;
    else if (!NEUTRAL.includes(character) && !(spelling.hasCounts && character >= "0" && character <= "9")) others++;
  }
  // `r[l]r`, `rlrlxrr`
  if (letters > 0 && (others === 0 || (letters >= 5 && letters >= 4 * others))) return "strong";
  // `RIR`, `Luc`
  if (letters > 0 && others === 1 && !COUNTED.test(text)) return "fair";

  const words = wordsOf(text);
  const [first = ""] = words;
  const isPronounceable = /^[A-Z]?[a-z]+\W?$/.test(first) && /[aeioy]/.test(first) && !/(.)\1\1/.test(first);
  // `rRxRRy`, but not `Hurdle`
  if (words.length === 1 && letters >= 2 * others && letters > 0 && !isPronounceable) return "fair";
  // `I think rRRR works`
  if (holdsSteps(text, spelling)) return "fair";
  const joined = words.join("");
  if (OTHER_LETTERS.test(joined) && !isNameLike(words.join(" "))) return "fair";

  const inWords = likenessOfWords(words, spelling);
  if (inWords !== "none") return inWords;
  // `rr and so on`, `R and so on`, but not `Dr Dull`
  const startsWithSteps = /^[^aeio\d]+$/i.test(first) && areLetters(first, spelling);
  if (startsWithSteps && !isNameLike(first) && first !== "LURD") {
    // One letter may be the `d)` of a list, which is followed by a sentence.
    if (first.length > 1 || words.length <= 5) return first.length > 1 ? "fair" : "faint";
  }
  // `Here is my answer uu`, which a line break may have parted from the rest
  const [, last] = LAST_FEW.exec(text.slice(-6)) ?? [];
  if (last && areLetters(last, spelling) && !isNameLike(last)) return "faint";
  // `x` and `3x`, which may be all that a slip left of a line
  return others <= 1 && /^(?:.|\d+[a-z])$/i.test(joined) ? "faint" : "none";
}

function areLetters(word: string, spelling: Spelling): boolean {
  return [...word].every((letter) => spelling.isLetter(letter));
}

function wordsOf(text: string): string[] {
  return text.slice(0, SAMPLE).replace(AROUND_WORDS, "").split(BETWEEN_WORDS).filter(Boolean);
}

/** `go right`, `then R`, `right rigth right`, and at a pinch `rigth` alone; but not `the crate on the right comes last`. */
function likenessOfWords(written: readonly string[], spelling: Spelling): Likeness {
  let exact = 0;
  let near = 0;
  let letters = 0;
  let others = 0;
  for (const each of written) {
    const word = each.toLowerCase();
    const bare = word.replace(/(?<=.)[.!]$/, "");
    const rest = spelling.withoutWords(bare);
    // The last word of `Crates left: 0` is no step.
    if (rest !== bare && rest.length <= 1 && !bare.endsWith(":")) exact++;
    else if (/^[^\W\d]{1,4}$/.test(bare) && areLetters(bare, spelling) && !isNameLike(each)) letters++;
    else if (FILLER.test(bare.replace(/(?<=.):$/, ""))) continue;
    else if (spelling.words.some((direction) => isOneSlipFrom(word, direction))) near++;
    else if (3 * ++others > written.length) return "none";
  }
  if (exact > 0 || (letters > 0 && written.length > letters && others + near === 0)) return "fair";
  return near > 0 && others === 0 ? "faint-word" : "none";
}

/** Whether a word has one character added, dropped or changed, or two of them swapped. */
function isOneSlipFrom(word: string, right: string): boolean {
  if (Math.abs(word.length - right.length) > 1) return false;
  let at = 0;
  while (at < word.length && word[at] === right[at]) at++;
  const [typed, meant] = [word.slice(at), right.slice(at)];
  const swapped = typed.charAt(1) + typed.charAt(0) + typed.slice(2);
  return [typed.slice(1), swapped].includes(meant) || [typed, typed.slice(1)].includes(meant.slice(1));
}
