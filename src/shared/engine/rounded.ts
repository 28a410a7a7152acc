/** A mark rounded to 2 decimals, half up. The error of binary fractions is dropped first, so that 1.005 gives 1.01. */
export function rounded(value: number): number {
  return Math.round(Number((100 * value).toPrecision(13))) / 100;
}
