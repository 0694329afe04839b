/** Milliseconds' worth of bytes that an idle line may take at once. */
const BURST = 50;

/** The bandwidth that downloads share. */
export class Line {
  readonly #bytesPerSecond: number;
  #freeAt = 0;

  constructor(bytesPerSecond: number) {
    this.#bytesPerSecond = bytesPerSecond;
  }

  /** Books bytes that have come, and returns the milliseconds to wait before reading more. They took `elapsed` to come. */
  take(bytes: number, elapsed = BURST): number {
    const now = performance.now();
    this.#freeAt = Math.max(this.#freeAt, now - elapsed) + (1000 * bytes) / this.#bytesPerSecond;
    return this.#freeAt - now;
  }
}
