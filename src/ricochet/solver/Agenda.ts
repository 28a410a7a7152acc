import type { Memory } from "../../shared/engine/search/Memory.js";

/** How many integers a chunk holds. Stacks grow by chunks, which they hand on to each other as they empty. */
const CHUNK = 4096;
const NO_CHUNK = new Int32Array(0);

/** The moves that are waiting to be tried at one cost, last in first out. Each is two integers: a node and a slide. */
export class Agenda {
  /** The move that `pop` took. */
  node = 0;
  slide = 0;
  private readonly full: Int32Array[] = [];
  private top: Int32Array = NO_CHUNK;
  private size = 0;

  constructor(
    private readonly spare: Int32Array[],
    private readonly memory: Memory,
  ) {}

  /** Throws OutOfMemory. */
  push(node: number, slide: number): void {
    if (this.size === this.top.length) this.extend();
    const { top, size } = this;
    top[size] = node;
    top[size + 1] = slide;
    this.size = size + 2;
  }

  /** Takes a move, and says whether there was one. */
  pop(): boolean {
    if (this.size === 0 && !this.shrink()) return false;
    this.size -= 2;
    this.node = this.top[this.size]!;
    this.slide = this.top[this.size + 1]!;
    return true;
  }

  private extend(): void {
    if (this.top !== NO_CHUNK) this.full.push(this.top);
    this.top = this.spare.pop() ?? this.memory.integers(CHUNK);
    this.size = 0;
  }

  private shrink(): boolean {
    if (this.top !== NO_CHUNK) this.spare.push(this.top);
    this.top = this.full.pop() ?? NO_CHUNK;
    this.size = this.top.length;
    return this.size > 0;
  }
}
