import { occurrences, preferring } from "../../../engine/lists.js";

/** One way to read `NAME_[LATE_]USER_ATTACHMENT_file`. */
export interface CanvasName {
  /** The student's or the group's. Empty under anonymous marking. */
  readonly name: string;
  readonly id: string;
  readonly isAnonymous: boolean;
  readonly isLate: boolean;
  /** A text entry or a link has none. */
  readonly attachment: string | undefined;
  /** The student's own name for the file. */
  readonly file: string;
}

/** `anon_a7Xk2_90003_level1.txt`, perhaps after `LATE_`. */
const ANONYMOUS = /^(LATE_)?anon_([A-Za-z\d]+)_(?:(\d+)_(.+)|((?:text|link)\.html))$/s;
/** From USER on: `3143_207797_level1.txt`, a quiz's `3143_question_12_207797_level1.txt`, or `3143_text.html`. */
const FROM_USER = /^([1-9]\d*)_(?:(?:question_\d+_)?([1-9]\d*)_(.+)|((?:text|link)\.html))$/s;
/** `ada_2026_10_11_final.zip` has a date in it, and no user. */
const DATE = /^20\d\d_[0-3]?\d_|^[0-3]?\d_[0-3]?\d_20\d\d[_.]/;

/** Every way to read a name as Canvas's. NAME and the file may hold numbers too, so there may be several. */
export function splitsOf(written: string): CanvasName[] {
  const [, late, anonymousId, attachment, file, typed] = ANONYMOUS.exec(written) ?? [];
  if (anonymousId)
    return [{ name: "", id: anonymousId, isAnonymous: true, isLate: !!late, attachment, file: file ?? typed ?? "" }];

  const parts = written.slice(0, 1000).split("_");
  const splits = parts.flatMap((part, index): CanvasName | [] => {
    if (!/^\d+$/.test(part)) return [];
    const rest = parts.slice(index).join("_");
    const [, id, attachment, file, typed] = FROM_USER.exec(rest) ?? [];
    if (!id || DATE.test(rest) || DATE.test(`${parts[index - 1]}_${rest}`)) return [];
    const isLate = /^late$/i.test(parts[index - 1] ?? "") && (index > 1 || parts[0] === "LATE");
    const name = parts.slice(0, isLate ? index - 1 : index).join("_");
    return { name, id, isAnonymous: false, isLate, attachment, file: file ?? typed ?? "" };
  });
  const marked = splits.find(({ isLate }) => isLate);
  return marked ? [marked] : splits;
}

/**
 * Narrows down the readings of each name: to those whose USER is on the roster, and then to the one with numbers of
 * the same size as in the other names. Where that settles nothing, several are left.
 */
export function narrowSplits(names: readonly CanvasName[][], roster: ReadonlySet<string>): CanvasName[][] {
  const enrolled = names.map((splits) => preferring(splits, ({ id }) => roster.has(id)));
  // No two files have one ATTACHMENT, so `team_3_3104_90003_a.txt` and `team_3_3104_90004_b.txt` are not user 3's.
  const uses = occurrences(enrolled.flat().map(({ attachment }) => attachment));
  const unique = enrolled.map((splits) => preferring(splits, ({ attachment }) => uses.get(attachment) === 1));

  const sure = unique.flatMap((splits) => (splits.length === 1 ? splits : []));
  const [users, attachments] = [rangeOf(sure.map(({ id }) => id)), rangeOf(sure.map(({ attachment }) => attachment))];
  const distance = ({ id, attachment }: CanvasName) => users(id) + attachments(attachment);
  return unique.map((splits) => {
    const nearest = Math.min(...splits.map(distance));
    return splits.filter((split) => distance(split) < nearest + 1);
  });
}

/** Makes the function that says by how many powers of ten a number lies outside the range of these. */
function rangeOf(numbers: readonly (string | undefined)[]): (number: string | undefined) => number {
  const size = (number: string | undefined) => Math.log10(Number(number));
  const sizes = numbers
    .map(size)
    .filter(Number.isFinite)
    .sort((a, b) => a - b);
  return (number) => Math.max(0, Number(sizes[0]) - size(number), size(number) - Number(sizes.at(-1))) || 0;
}

/** Whether NAME is made of a student's names, as `doejane` is of "Doe, Jane". A group's name is not. */
export function isNameOf(written: string, student: string): boolean {
  // Canvas has at times kept the é of José, and at times dropped it.
  return (["NFKD", "NFC"] as const).some((form) => {
    const wordsOf = (text: string) =>
      text
        .normalize(form)
        .toLowerCase()
        .replace(form === "NFC" ? /[^\0-~]/g : /\p{M}/gu, "")
        .match(/[\p{L}\p{N}]+/gu) ?? [];
    const words = wordsOf(student).toSorted((a, b) => b.length - a.length);
    const name = wordsOf(written).join("");
    return (name !== "" || written === "") && words.reduce((rest, word) => rest.replace(word, ""), name) === "";
  });
}
