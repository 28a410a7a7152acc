/** The colours that reports use. The command layer decides whether they show. */
export type Paint = Record<"red" | "green" | "yellow" | "cyan" | "bold" | "dim" | "inverse", (text: string) => string>;

const same = (text: string) => text;

/** No colour at all. */
export const PLAIN: Paint = { red: same, green: same, yellow: same, cyan: same, bold: same, dim: same, inverse: same };
