import { LIMITS } from "../../core/limits.js";
import { decode } from "../../files/decode.js";
import type { Item } from "../submissions/Item.js";
import type { Person } from "../submissions/Student.js";

/**
 * Splits each of Blackboard's `Title_username` into its student. Either half may hold `_`, so the split is taken from a
 * receipt, or else from the assignment's title, or else from what the names have in common.
 */
export async function blackboardUsers(receipts: ReadonlyMap<string, Item | undefined>, title: string) {
  const split = [...receipts.keys()].map((stem) => stem.split("_"));
  const [some = []] = split;
  let common = 1;
  while (split.every((parts) => parts.length > common + 1 && parts[common] === some[common])) {
    if (++common > some.length) break;
  }

  const users = new Map<string, Person>();
  for (const [stem, receipt] of receipts) {
    const text = await receipt
      ?.read(LIMITS.gradedFileBytes, receipt.path)
      .then((bytes) => decode(receipt.path, bytes).text)
      .catch(() => undefined);
    const [, name, user] = /^Name:\s*(.*?) \((\S+)\)\s*$/m.exec(text?.slice(0, 500) ?? "") ?? [];
    const guess = stem.startsWith(`${title}_`) ? stem.slice(title.length + 1) : stem.split("_").slice(common).join("_");
    const isTyped = /^Submission Field:\s+(?!There is no|Comments:|Files:)\S/m.test(text ?? "");
    const doubt = isTyped ? `typed something into ${receipt?.path}, which is not graded` : undefined;
    users.set(
      stem,
      name && user && stem.endsWith(`_${user}`) ? { id: user, name, doubt } : { id: guess, name: guess, doubt },
    );
  }
  return users;
}
