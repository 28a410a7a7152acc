/** What follows the `#` in the address of one log of a page. */
export function logId(index: number): string {
  return `log-${index + 1}`;
}
