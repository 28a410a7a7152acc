import { NEVER } from "./Maze.js";
import type { Meter } from "./Meter.js";

/** An entry is a key, a node and two more integers. */
const WIDTH = 4;

/** What is waiting to be tried, lowest key first. */
export class Heap {
  /**
   * The entry that `pop` took. For a macro move from the node, the two integers are the index of its crate and its
   * stop.
   */
  node = 0;
  first = 0;
  second = 0;
  size = 0;
  private entries: Int32Array;

  constructor(private readonly meter: Meter) {
    this.entries = meter.integers(4 * WIDTH);
  }

  /** The key of the entry that `pop` would take, or NEVER. */
  get leastKey(): number {
    return this.size > 0 ? this.entries[0]! : NEVER;
  }

  /** Throws OutOfMemory. */
  push(key: number, node: number, first = 0, second = 0): void {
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
    entries[at * WIDTH + 2] = first;
    entries[at * WIDTH + 3] = second;
    this.meter.work += 3;
  }

  /** Takes an entry, and says whether there was one. */
  pop(): boolean {
    if (this.size === 0) return false;
    const { entries } = this;
    this.node = entries[1]!;
    this.first = entries[2]!;
    this.second = entries[3]!;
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

  /** Forgets the worse half of the entries. */
  halve(): void {
    const { entries, size } = this;
    const keys = Int32Array.from({ length: size }, (_, at) => entries[at * WIDTH]!).sort();
    const middle = keys[size >> 1]!;
    let ties = (size >> 1) - keys.indexOf(middle);
    this.size = 0;
    // The heap grows again from the front, and so never reaches the entries that are still to be read.
    for (let at = 0; at < size * WIDTH; at += WIDTH) {
      const key = entries[at]!;
      if (key < middle || (key === middle && ties-- > 0))
        this.push(key, entries[at + 1]!, entries[at + 2]!, entries[at + 3]!);
    }
    this.meter.work += 4 * size;
  }

  private copy(from: number, to: number): void {
    const { entries } = this;
    for (let field = 0; field < WIDTH; field++) entries[to * WIDTH + field] = entries[from * WIDTH + field]!;
  }
}
