import type { Clock } from "../../../protocol/base/clock";

/** Mainnet's pace is only the first guess. The bounds keep one odd reading from doing harm. */
const SLOT_MS = { guess: 200, least: 100, most: 600 };
const PACE_SPAN_MS = 20_000;
/** The newest slot is dropped as wrong if replies keep rising but none has passed it for this long. */
const DOUBT_MS = 10_000;

interface Reading {
  slot: number;
  at: number;
}

/** The newest slot that the nodes' replies have shown, and how fast slots pass. It makes no call of its own. */
export class ChainTip {
  slotMs = SLOT_MS.guess;
  private newest: Reading | undefined;
  private spanStart: Reading | undefined;
  private lastSlot = 0;

  constructor(private readonly clock: Clock) {}

  get slot(): number | null {
    return this.newest?.slot ?? null;
  }

  /** The time since a reply last showed a new slot. */
  get ageMs(): number | null {
    return this.newest ? this.clock.monotonic() - this.newest.at : null;
  }

  /** Where the chain should be by now. */
  get expectedSlot(): number | null {
    return this.newest ? this.newest.slot + Math.floor((this.ageMs ?? 0) / this.slotMs) : null;
  }

  note(slot: number): void {
    const rising = slot > this.lastSlot;
    this.lastSlot = slot;
    if (slot <= (this.slot ?? -1) && !(rising && (this.ageMs ?? 0) > DOUBT_MS)) return;
    const reading = (this.newest = { slot, at: this.clock.monotonic() });
    const start = (this.spanStart ??= reading);
    if (reading.at - start.at < PACE_SPAN_MS) return;
    this.spanStart = reading;
    if (slot > start.slot)
      this.slotMs = Math.max(SLOT_MS.least, Math.min(SLOT_MS.most, (reading.at - start.at) / (slot - start.slot)));
  }
}
