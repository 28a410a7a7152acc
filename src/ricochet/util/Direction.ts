/** The ways a robot slides, in an order that puts each beside its opposite. */
export const DIRECTIONS = ["up", "down", "left", "right"] as const;

/** A way to slide. */
export type Direction = (typeof DIRECTIONS)[number];
