/** The end of a stream, of which the rest is only counted. */
export class Tail {
  /** All that the stream has given. */
  bytes = 0;
  #kept = 0;
  readonly #chunks: Buffer[] = [];

  constructor(readonly size: number) {}

  add(chunk: Buffer): void {
    this.bytes += chunk.length;
    this.#kept += chunk.length;
    this.#chunks.push(chunk);
    while (this.#kept - (this.#chunks[0]?.length ?? 0) >= this.size) this.#kept -= this.#chunks.shift()?.length ?? 0;
  }

  toString(): string {
    return Buffer.concat(this.#chunks).subarray(-this.size).toString();
  }
}
