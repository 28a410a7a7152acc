import type { Meter } from "./Meter.js";

/** An entry is a key, and the three integers that it holds. */
const WIDTH = 4;

/** Trips that are waiting to be tried, lowest key first. */
export class Heap {
  /** The trip that `pop` took: the node that it starts from, the index of the crate, and its stop. */
  node = 0;
  crate = 0;
  stop = 0;
  size = 0;
  private entries: Int32Array;

  constructor(private readonly meter: Meter) {
    this.entries = meter.integers(16 * WIDTH);
  }

  /** Throws OutOfMemory. */
  push(key: number, node: number, crate: number, stop: number): void {
    if (this.size * WIDTH === this.entries.length) {
      const larger = this.meter.integers(2 * this.entries.length);
      larger.set(this.entries);
      this.entries = larger;
    }
    const { entries } = this;
    let at = this.size++;
    for (; at > 0 && entries[((at - 1) >> 1) * WIDTH]! > key; at = (at - 1) >> 1) this.copy((at - 1) >> 1, at);
    entries[at * WIDTH] = key;
    entries[at * WIDTH + 1] = node;
    entries[at * WIDTH + 2] = crate;
    entries[at * WIDTH + 3] = stop;
    this.meter.work += 3;
  }

  /** Takes a trip, and says whether there was one. */
  pop(): boolean {
    if (this.size === 0) return false;
    const { entries } = this;
    this.node = entries[1]!;
    this.crate = entries[2]!;
    this.stop = entries[3]!;
    const last = --this.size;
    let at = 0;
    for (let child = 1; child < last; child = 2 * at + 1) {
      if (child + 1 < last && entries[(child + 1) * WIDTH]! < entries[child * WIDTH]!) child++;
      if (entries[child * WIDTH]! >= entries[last * WIDTH]!) break;
      this.copy(child, at);
      at = child;
    }
    this.copy(last, at);
    this.meter.work += 20;
    return true;
  }

  private copy(from: number, to: number): void {
    const { entries } = this;
    for (let field = 0; field < WIDTH; field++) entries[to * WIDTH + field] = entries[from * WIDTH + field]!;
  }
}
