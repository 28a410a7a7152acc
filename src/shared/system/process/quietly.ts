import { errorCode } from "../files/system.js";

/** Gives undefined if the system refuses: a running program's processes and files may be gone at any moment. */
export function quietly<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (errorCode(error) === undefined) throw error;
    return undefined;
  }
}
