import type { Features } from "./Cells.js";

/** A position's features, with the two things that make up its disorder. */
export interface Standing extends Features {
  readonly areas: number;
  readonly clutter: number;
}

/** A trip, and the standing after it. */
export interface Candidate extends Standing {
  readonly crate: number;
  readonly stop: number;
  readonly isOneShift: boolean;
  /** What it adds to the distance of the crates from their targets, from -30 to 30. */
  readonly detour: number;
}

/** Scores a trip from a position. Higher is better, and -Infinity is no good at all. */
type Advisor = (trip: Candidate, now: Standing) => number;

/** One number for several, of which each counts for more than all those after it. */
const inOrder = (first: number, second: number, third: number, last: number) =>
  ((first * 64 + second) * 64 + third) * 64 + last;

/** Packs a crate. */
const packer: Advisor = ({ progress, areas, clutter, detour }, now) =>
  progress > now.progress ? inOrder(progress, -areas, -clutter, -detour) : -Infinity;

/** Lets the player into another area. */
const opener: Advisor = ({ progress, areas, clutter, detour }, now) =>
  areas < now.areas && progress >= now.progress ? inOrder(-areas, progress, -clutter, -detour) : -Infinity;

/** Gets a crate out of the way. */
const tidier: Advisor = ({ progress, areas, clutter, detour }, now) =>
  clutter < now.clutter && areas <= now.areas && progress >= now.progress
    ? inOrder(-clutter, progress, -areas, -detour)
    : -Infinity;

/** Brings a crate nearer, and does no harm. */
const carrier: Advisor = ({ progress, areas, clutter, detour }, now) =>
  detour < 0 && clutter <= now.clutter && areas <= now.areas && progress >= now.progress ? -detour : -Infinity;

/** The few trips from a position that are tried before all others: the best by each of four ideas. */
export function advise(trips: readonly Candidate[], now: Standing): (Candidate | undefined)[] {
  return [packer, opener, tidier, carrier].map((advisor) => {
    let best: Candidate | undefined;
    let bestScore = -Infinity;
    for (const trip of trips) {
      const score = advisor(trip, now);
      if (score <= bestScore) continue;
      best = trip;
      bestScore = score;
    }
    return best;
  });
}
