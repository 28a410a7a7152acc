import type { Memory } from "../../shared/engine/search/Memory.js";
import { scratch } from "./integers.js";

/** A hash set of keys of `words` integers each, of which the first is never 0. A key is an array and an index. */
export function createKeySet(words: number, memory: Memory) {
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
