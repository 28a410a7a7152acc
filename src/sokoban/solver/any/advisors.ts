import type { Features } from "./FeatureSpace.js";

/** A position's features, with the two things that make up its disorder. */
export interface Standing extends Features {
  readonly areas: number;
  readonly obstruction: number;
}

/** A macro move, and the standing after it. */
export interface Candidate extends Standing {
  readonly crate: number;
  readonly stop: number;
  readonly isOneShift: boolean;
  /** What it adds to the distance of the crates from their targets, from -30 to 30. */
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

/** The few macro moves from a position that are tried before all others: the best by each of four ideas. */
export function advise(macros: readonly Candidate[], now: Standing): (Candidate | undefined)[] {
  return [packer, opener, tidier, carrier].map((advisor) => {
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

/** What a search by features looks for. Levels that defeat one strategy often fall to the other. */
export interface Strategy {
  /** From the crates that are packed as planned, and the sum of the distances that they all have left to go. */
  progress(packed: number, distance: number): number;
  /** From the number of areas that the crates part the floor into, and how much they are in the player's way. */
  disorder(areas: number, obstruction: number): number;
  /** What an unadvised move adds to the weight of all the moves that follow it. */
  readonly weight: 0 | 1;
}

/**
 * Close to the FESS method as it was published: packing and connectivity are the features, and ways with few unadvised
 * moves go first.
 */
export const PACKING: Strategy = {
  progress: (packed) => packed,
  disorder: (areas) => areas,
  weight: 1,
};

/** For levels that take long preparation: to bring crates nearer is progress too, and no way is too roundabout. */
export const NEARING: Strategy = {
  progress: (packed, distance) => 2 * packed - (distance >> 3),
  disorder: (areas, obstruction) => areas + obstruction,
  weight: 0,
};
