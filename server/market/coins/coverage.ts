/** About a minute: longer than the node's socket ever lags behind its other answers. */
const SLOTS_REMEMBERED = 300;
const TRIM_ABOVE = 2_000;

/** Which of a coin's transactions have been counted, so that a gap can be filled with none counted twice. */
export class Coverage {
  /** The slot from which transactions may be missing. */
  gapFrom: number | null = null;
  /** Goes up with each gap, so that a catch-up that began earlier does not close a later gap. */
  gapsOpened = 0;
  private readonly counted = new Map<string, number>();
  private lastSlot = 0;
  /** Before this slot, what was counted is no longer known. */
  private floor = 0;
  private trimAt = TRIM_ABOVE;

  get size(): number {
    return this.counted.size;
  }

  /** False once a gap reaches back further than we remember. */
  get fillable(): boolean {
    return this.gapFrom === null || this.gapFrom >= this.floor;
  }

  has(signature: string): boolean {
    return this.counted.has(signature);
  }

  /** Returns false if it has been counted already. */
  count(signature: string, slot: number): boolean {
    if (this.counted.has(signature)) return false;
    this.counted.set(signature, slot);
    if (slot > this.lastSlot) this.lastSlot = slot;
    if (this.counted.size > this.trimAt) {
      this.forgetBefore(this.lastSlot - SLOTS_REMEMBERED);
      this.trimAt = this.counted.size + TRIM_ABOVE;
    }
    return true;
  }

  open(slot = this.lastSlot): void {
    this.gapFrom = Math.min(slot, this.gapFrom ?? slot);
    this.gapsOpened++;
  }

  /** Frees memory for a coin that has been quiet for a while, since a gap could now begin only at its last slot. */
  rest(): void {
    this.forgetBefore(this.gapFrom ?? this.lastSlot);
  }

  private forgetBefore(slot: number): void {
    if (slot <= this.floor) return;
    this.floor = slot;
    for (const [signature, at] of this.counted) if (at < slot) this.counted.delete(signature);
  }
}
