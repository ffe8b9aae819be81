import { type Cancel, type Clock, repeat, together } from "../../../protocol/base/clock";
import { backOffMs } from "../../../protocol/base/back-off";
import { ChainTip } from "../nodes/chain-tip";
import type { Subscriptions } from "./node-socket";

const CHECK_MS = 500;
const QUIET_MS = 2_000;
const SILENCE_MS = 5_000;
/** A socket counts as late when it lags by more than `late` slots, and recovers within `onTime`. */
export const LAG_SLOTS = { late: 10, onTime: 5 };
/** Reconnecting may not help and always leaves a gap, so the pause between reconnections grows. */
const REPLACE_MS = { first: 3_000, most: 60_000 };
const ASK_AGAIN_MS = 2_000;
/** A node that shows no new slot for this long has stalled. */
const MOST_STALL_MS = 5_000;

interface Options {
  tip?: ChainTip;
  /** Reads the slot over HTTP. Without it, lag shows only when something else is read. */
  askSlot?: () => Promise<void>;
  /** How far a reply may be behind the socket's slots and still be the present state. */
  mostLagSlots?: number;
}

/** Judges a socket by its slots. One that reports none is dead, and one that reports old ones is late. */
export class Heartbeat {
  slot: number | null = null;
  private beatAt: number | null = null;
  private lateSince: number | null = null;
  private refused = false;
  private readonly tip: ChainTip;
  private readonly madeAt: number;

  constructor(
    private readonly subscriptions: Subscriptions,
    private readonly clock: Clock,
    private readonly options: Options = {},
  ) {
    this.tip = options.tip ?? new ChainTip(clock);
    this.madeAt = clock.monotonic();
  }

  /** How old the socket's data is, including its lag. Null until the first slot arrives. */
  get ageMs(): number | null {
    if (this.beatAt === null) return null;
    return Math.max(this.silentMs, this.late ? Math.round(this.slotsBehind * this.tip.slotMs) : 0);
  }

  get alive(): boolean {
    return this.silentMs < SILENCE_MS;
  }

  /** Unlike `!alive`, this is false while the first connection is being made. */
  get dead(): boolean {
    return !this.alive && this.clock.monotonic() - this.madeAt >= SILENCE_MS;
  }

  get late(): boolean {
    return this.lateSince !== null && this.alive;
  }

  /** Whether the socket is healthy enough that its silence means that nothing has changed. */
  get sound(): boolean {
    return this.silentMs <= QUIET_MS && this.lateSince === null;
  }

  /** Whether a reply at this slot is well behind another: by default, the newest that is known. */
  isBehind(slot: number, other = Math.max(this.slot ?? 0, this.tip.slot ?? 0)): boolean {
    return slot < other - (this.options.mostLagSlots ?? Infinity);
  }

  /**
   * Whether a fresh reply at this slot shows the present state. A stalled node also answers promptly, but with an old
   * slot.
   */
  isCurrent(slot: number): boolean {
    return !this.isBehind(slot) && (this.tip.ageMs ?? 0) < MOST_STALL_MS;
  }

  start(): Cancel {
    const { subscriptions, clock } = this;
    let connectedAt = clock.monotonic();
    let askedAt = -Infinity;
    let replacements = 0;
    const stopListening = subscriptions.subscribe({
      method: "slotSubscribe",
      params: [],
      onActive: () => {
        connectedAt = clock.monotonic();
        this.refused = false;
      },
      onRefused: () => (this.refused = true),
      onResult: (result) => this.beat((result as { slot?: unknown } | null)?.slot),
    });
    const stopChecking = repeat(clock, CHECK_MS, () => {
      const now = clock.monotonic();
      const connectedMs = now - connectedAt;
      if (this.sound && this.slotsBehind > LAG_SLOTS.late && now - askedAt >= ASK_AGAIN_MS) {
        askedAt = now;
        void this.options.askSlot?.().then(() => this.sound && this.judgeLag());
      }
      if (this.sound && connectedMs > REPLACE_MS.most) replacements = 0;
      const replaceMs = backOffMs(REPLACE_MS, replacements);
      const dead = !this.alive && connectedMs >= (this.refused ? REPLACE_MS.most : SILENCE_MS);
      const late = this.late && Math.min(connectedMs, now - (this.lateSince ?? now)) >= replaceMs;
      if (!dead && !late) return;
      if (late) replacements++;
      connectedAt = now;
      subscriptions.restart();
    });
    return together(stopListening, stopChecking);
  }

  private get silentMs(): number {
    return this.clock.monotonic() - (this.beatAt ?? -Infinity);
  }

  /** An estimate from the pace of slots: enough to prompt a check over HTTP, but not proof of lag. */
  private get slotsBehind(): number {
    return (this.tip.expectedSlot ?? Infinity) - (this.slot ?? 0);
  }

  private beat(slot: unknown): void {
    if (typeof slot !== "number" || slot === this.slot) return;
    this.slot = slot;
    this.beatAt = this.clock.monotonic();
    this.judgeLag();
  }

  private judgeLag(): void {
    if ((this.tip.slot ?? 0) - (this.slot ?? 0) > LAG_SLOTS.late) this.lateSince ??= this.clock.monotonic();
    else if (this.slotsBehind <= LAG_SLOTS.onTime) this.lateSince = null;
  }
}
