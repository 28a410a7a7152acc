import type { Assignment } from "../assignment/Assignment.js";
import { ownPathTest } from "../assignment/assignmentFiles.js";
import { packLayout } from "../assignment/packLayout.js";
import { ignorer } from "./fileKinds.js";
import type { StudentFile } from "./Student.js";

/** Why a file plays no part in a mark. */
export const NO_WORK = {
  own: "it is the assignment's own",
  ignored: 'the assignment\'s "ignore" names it',
  board: "it holds a board and no moves",
} as const;

/** Makes the function that says why a file is no work, if it is the assignment's own, its pack's, or ignored. */
export function fileSkipper(assignment: Assignment): (file: StudentFile) => string | undefined {
  const isOwnPath = ownPathTest(assignment);
  const isIgnored = ignorer(assignment);
  // A student may write their moves into the pack's README or below one of its boards, so those are known by content.
  const { readme, boards, suite, ...others } = packLayout(assignment);
  const packed = new Set(
    [Object.values(others), assignment.hasSuite ? suite : [], assignment.program ? boards : []].flat(2),
  );
  return ({ item, name, folders }) => {
    if (isOwnPath(item.realPath) || packed.has(name) || packed.has(`${folders.at(-1)}/${name}`)) return NO_WORK.own;
    return isIgnored([...folders, name].join("/")) ? NO_WORK.ignored : undefined;
  };
}
