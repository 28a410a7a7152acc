// The search's parts are closures over typed arrays rather than classes. V8 compiles a closure's constants into its
// code, the arrays' addresses and lengths among them, where it would read an object's fields again at every use.

/**
 * Zeroed working space. It has a buffer of its own, as V8 keeps a small array in its heap, where it has no fixed
 * address.
 */
export function scratch(length: number): Int32Array {
  return new Int32Array(new ArrayBuffer(4 * length));
}

/**
 * The lesser of two small integers. `Math.min` would branch, and in the search the processor cannot guess which way.
 */
export const least = (a: number, b: number): number => (b + ((a - b) & ((a - b) >> 31))) | 0;

/** All ones if two small natural numbers are equal, and otherwise 0; also without a branch. */
export const ifEqual = (a: number, b: number): number => ((a ^ b) - 1) >> 31;
