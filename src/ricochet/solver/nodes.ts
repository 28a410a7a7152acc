import type { Memory } from "../../shared/engine/search/Memory.js";
import { scratch } from "./integers.js";
import { createKeySet } from "./keySet.js";
import type { Packer } from "./packer.js";

/**
 * A node is these integers. `From` and `To` share one, for the move that led to it; its packed position starts at
 * `Key`.
 */
export enum Field {
  Parent,
  Depth,
  FromAndTo,
  Key,
}

/** How many offers are looked up together. */
export const BATCH = 64;

/** The positions that the search has reached, each once, numbered in the order reached. */
export function createNodes({ words, pack, unpack }: Packer, memory: Memory) {
  const { hashOf, prefetch, add } = createKeySet(words, memory);
  const stride = Field.Key + words;
  // Nodes are kept in chunks, so that there is never a second copy of them.
  const chunkBits = 13;
  const chunkMask = (1 << chunkBits) - 1;
  const chunks: Int32Array[] = [];
  const offers = scratch(BATCH * stride);
  const hashes = scratch(BATCH);
  /** What is prefetched is stored only so that the read is not optimised away. */
  const prefetched = scratch(BATCH);
  let size = 0;

  const startOf = (node: number): number => Math.imul(node & chunkMask, stride);
  const read = (node: number, field: Field): number => chunks[node >> chunkBits]![startOf(node) + field]!;

  /** Unpacks a node's position. */
  const load = (node: number): void => unpack(chunks[node >> chunkBits]!, startOf(node) + Field.Key);

  /**
   * Makes the offer with this index in the batch: the loaded position, once `robot` has gone `from` one cell `to`
   * another.
   */
  const offer = (index: number, robot: number, from: number, to: number, parent: number, depth: number): void => {
    const at = Math.imul(index, stride);
    offers[at + Field.Parent] = parent;
    offers[at + Field.Depth] = depth;
    offers[at + Field.FromAndTo] = (from << 16) | to;
    pack(robot, to, offers, at + Field.Key);
    hashes[index] = hashOf(offers, at + Field.Key);
  };

  /** Adds those of the first `count` offers that are new, and gives the number of nodes. Throws OutOfMemory. */
  const settle = (count: number): number => {
    for (let index = 0; index < count; index++) prefetched[index] = prefetch(hashes[index]!);
    for (let index = 0, at = 0; index < count; index++, at += stride) {
      if (!add(hashes[index]!, offers, at + Field.Key)) continue;
      const node = size++;
      if ((node & chunkMask) === 0) chunks.push(memory.integers(stride << chunkBits));
      const chunk = chunks[node >> chunkBits]!;
      for (let field = 0, start = startOf(node); field < stride; field++) chunk[start + field] = offers[at + field]!;
    }
    return size;
  };

  return { read, load, offer, settle };
}
