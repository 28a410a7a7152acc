/** Thrown when the search would pass its limit on memory. */
export class OutOfMemory extends Error {}

/** Allocating a small table costs more than filling it, so small tables are cut from one larger slab. */
const SMALL = 512;
let slab = new ArrayBuffer(0);
let used = 0;

function cutFromSlab(length: number): Int32Array {
  if (used + 4 * length > slab.byteLength) [slab, used] = [new ArrayBuffer(64 * SMALL), 0];
  used += 4 * length;
  return new Int32Array(slab, used - 4 * length, length);
}

/** Counts what the search allocates. Outgrown tables still count, as nobody knows when they will be collected. */
export class Memory {
  constructor(protected bytesLeft: number) {}

  /** Whether there is room for an optional table. It may take at most half of the memory that is left. */
  canSpare(bytes: number): boolean {
    return 2 * bytes <= this.bytesLeft;
  }

  /** Counts bytes that are about to be allocated. Throws OutOfMemory. */
  spend(bytes: number): void {
    if (bytes > this.bytesLeft) throw new OutOfMemory();
    this.bytesLeft -= bytes;
  }

  /** Zeroed integers. Throws OutOfMemory, also when the system has less to give than the limit allows. */
  integers(length: number): Int32Array {
    this.spend(4 * length);
    try {
      return length <= SMALL ? cutFromSlab(length) : new Int32Array(length);
    } catch {
      throw new OutOfMemory();
    }
  }
}
