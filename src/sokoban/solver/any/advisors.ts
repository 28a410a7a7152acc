import type { Features } from "./FeatureSpace.js";

/** A position's features, with the three things that its disorder may be made of. */
export interface Standing extends Features {
  readonly areas: number;
  readonly obstruction: number;
  /** How many crates are on hotspots, or 0 if the strategy does not count them. */
  readonly heat: number;
}

/** A macro move, and the standing after it. */
export interface Candidate extends Standing {
  readonly crate: number;
  readonly stop: number;
  readonly isOneShift: boolean;
  /** What it adds to the distance of the crates from their targets, from -30 to 30, with a little noise. */
  readonly detour: number;
}

/** Scores a macro move from a position. Higher is better, and -Infinity is no good at all. */
type Advisor = (macro: Candidate, now: Standing) => number;

/** One number for several, of which each counts for more than all those after it. */
const inOrder = (first: number, second: number, third: number, last: number) =>
  ((first * 64 + second) * 64 + third) * 64 + last;

/** Packs a crate. */
const packer: Advisor = ({ progress, areas, obstruction, detour }, now) =>
  progress > now.progress ? inOrder(progress, -areas, -obstruction, -detour) : -Infinity;

/** Lets the player into another area. */
const opener: Advisor = ({ progress, areas, obstruction, detour }, now) =>
  areas < now.areas && progress >= now.progress ? inOrder(-areas, progress, -obstruction, -detour) : -Infinity;

/** Gets a crate out of the way. */
const tidier: Advisor = ({ progress, areas, obstruction, detour }, now) =>
  obstruction < now.obstruction && areas <= now.areas && progress >= now.progress
    ? inOrder(-obstruction, progress, -areas, -detour)
    : -Infinity;

/** Brings a crate nearer, and does no harm. */
const carrier: Advisor = ({ progress, areas, obstruction, detour }, now) =>
  detour < 0 && obstruction <= now.obstruction && areas <= now.areas && progress >= now.progress ? -detour : -Infinity;

/** Gets a crate out of another's way. */
const cooler: Advisor = ({ progress, areas, obstruction, heat, detour }, now) =>
  heat < now.heat && areas <= now.areas && progress >= now.progress
    ? inOrder(-heat, -areas, -obstruction, -detour)
    : -Infinity;

/** The few macro moves from a position that are tried before all others: the best by each of five ideas. */
export function advise(macros: readonly Candidate[], now: Standing): (Candidate | undefined)[] {
  return [packer, opener, tidier, carrier, cooler].map((advisor) => {
    let best: Candidate | undefined;
    let bestScore = -Infinity;
    for (const macro of macros) {
      const score = advisor(macro, now);
      if (score <= bestScore) continue;
      best = macro;
      bestScore = score;
    }
    return best;
  });
}
