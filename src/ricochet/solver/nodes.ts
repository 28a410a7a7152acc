import type { Memory } from "../../shared/engine/Solver.js";
import { scratch } from "./Grid.js";

/** Packs the position in `cells` into as few integers as hold it, and back. */
type Packer = ReturnType<typeof createPacker>;

/**
 * `kindOf` gives each robot the index of the first robot that has the same goals. Such robots come together in `cells`,
 * sorted by cell.
 */
export function createPacker(boardCells: number, cells: Int32Array, kindOf: readonly number[]) {
  const robots = cells.length;
  const bits = Math.max(1, 32 - Math.clz32(boardCells - 1));
  const cellsPerWord = Math.floor(32 / bits);
  const words = Math.ceil(robots / cellsPerWord);
  const firstOfKind = scratch(robots).map((_, robot) => kindOf[robot]!);
  const lastOfKind = scratch(robots).map((_, robot) => kindOf.lastIndexOf(kindOf[robot]!));
  const sorted = scratch(robots);

  /** Puts two neighbours in order, without a branch. */
  const order = (slot: number): void => {
    const a = sorted[slot]!;
    const b = sorted[slot + 1]!;
    const shift = (b - a) & ((b - a) >> 31);
    sorted[slot] = a + shift;
    sorted[slot + 1] = b - shift;
  };

  /** Packs the position with the robot `moved` put on `to`. The first of its `words` is never 0. */
  const pack = (moved: number, to: number, into: Int32Array, at: number): void => {
    for (let robot = 0; robot < robots; robot++) sorted[robot] = cells[robot]!;
    sorted[moved] = to;
    // Keeping each kind sorted gives one key to all the positions that differ only in who is who.
    const first = firstOfKind[moved]!;
    const last = lastOfKind[moved]!;
    for (let slot = first; slot < last; slot++) order(slot);
    for (let slot = last - 2; slot >= first; slot--) order(slot);

    for (let word = 0, robot = 0; word < words; word++) {
      let packed = 0;
      for (let shift = 0; shift + bits <= 32 && robot < robots; shift += bits) packed |= sorted[robot++]! << shift;
      // No two robots share a cell, so the first word is never all ones, and inverted it is never 0.
      into[at + word] = ~packed;
    }
  };

  const unpack = (from: Int32Array, at: number): void => {
    for (let word = 0, robot = 0; word < words; word++) {
      const packed = ~from[at + word]!;
      for (let shift = 0; shift + bits <= 32 && robot < robots; shift += bits)
        cells[robot++] = (packed >> shift) & ((1 << bits) - 1);
    }
  };

  return { words, pack, unpack };
}

/** A hash set of keys of `words` integers each, of which the first is never 0. A key is an array and an index. */
function createKeySet(words: number, memory: Memory) {
  // The set is split into shards so that it grows a little at a time: no long pause, and no moment at twice the size.
  const shardBits = 6;
  const firstSlots = 64;
  const masks = scratch(1 << shardBits).fill(firstSlots - 1);
  const sizes = scratch(1 << shardBits);
  const shards = Array.from(masks, () => memory.integers(firstSlots * words));

  const hashOf = (keys: Int32Array, at: number): number => {
    let hash = 0;
    for (let word = 0; word < words; word++) {
      hash = Math.imul(hash ^ keys[at + word]!, 0x9e3779b1);
      hash = Math.imul(hash ^ (hash >>> 15), 0x85ebca6b);
      hash ^= hash >>> 13;
    }
    return hash;
  };

  const insert = (table: Int32Array, mask: number, hash: number, keys: Int32Array, at: number): boolean => {
    for (let slot = hash & mask; ; slot = (slot + 1) & mask) {
      const start = Math.imul(slot, words);
      if (table[start] === 0) {
        for (let word = 0; word < words; word++) table[start + word] = keys[at + word]!;
        return true;
      }
      let same = 0;
      while (same < words && table[start + same] === keys[at + same]) same++;
      if (same === words) return false;
    }
  };

  const grow = (shard: number): void => {
    const old = shards[shard]!;
    const table = memory.integers(2 * old.length);
    const mask = table.length / words - 1;
    for (let at = 0; at < old.length; at += words) {
      if (old[at] !== 0) insert(table, mask, hashOf(old, at), old, at);
    }
    shards[shard] = table;
    masks[shard] = mask;
  };

  /** Reads the slot where a key with this hash belongs. Done for many keys before `add`, their cache misses overlap. */
  const prefetch = (hash: number): number => {
    const shard = hash >>> (32 - shardBits);
    return shards[shard]![Math.imul(hash & masks[shard]!, words)]!;
  };

  /** Adds a key, and says whether it is new. Throws OutOfMemory. */
  const add = (hash: number, keys: Int32Array, at: number): boolean => {
    const shard = hash >>> (32 - shardBits);
    const mask = masks[shard]!;
    if (!insert(shards[shard]!, mask, hash, keys, at)) return false;
    if (++sizes[shard]! > 0.6 * mask) grow(shard);
    return true;
  };

  return { hashOf, prefetch, add };
}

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
