import { SYSVAR_CLOCK_PUBKEY } from "@solana/web3.js";
import BN from "bn.js";
import type { Clock } from "../../../protocol/base/clock";
import type { ChainAccount } from "../../chain/rpc";
import { toBn } from "../maths";

export const CLOCK_SYSVAR = SYSVAR_CLOCK_PUBKEY.toBase58();
const UNIX_TIME_AT = 32;
const BY_SLOT = 0;
/**
 * Until slots have been timed they are assumed to be slow, which overestimates a falling fee rather than
 * underestimating it.
 */
const SLOT_MS = { least: 200, atFirst: 400 };
const SLOTS_TO_TIME = 25;
/** A state holds whole numbers, so it counts in thousandths. */
const PARTS = 1_000;

/** Its `state` is two numbers: the point now, and the milliseconds that a point takes. */
type ScheduleClock = (() => BN) & { state(): bigint[] };

const wholePoint = (point: number, start: BN): BN => BN.max(start, toBn(Math.floor(point)));

/**
 * Estimates the chain's clock between readings. Meteora's fees fall with that clock, and the machine's own may be
 * wrong.
 */
export class ChainTime {
  /** Added to the monotonic clock, this gives the chain's date. */
  private offsetMs: number;
  private first: { slot: number; at: number } | undefined;
  private slotMs = SLOT_MS.atFirst;

  constructor(private readonly clock: Clock) {
    this.offsetMs = clock.now() - clock.monotonic();
  }

  noteSysvar(account: ChainAccount | null | undefined): void {
    if (!account || account.data.length < UNIX_TIME_AT + 8) return;
    this.offsetMs = Number(account.data.readBigInt64LE(UNIX_TIME_AT)) * 1_000 - this.clock.monotonic();
  }

  /**
   * Returns a function that gives a fee schedule's current point, in slots or seconds. `slot` is the one just read. The
   * point is never before the schedule's start, where the SDKs would give its lowest fee.
   */
  scheduleClock(slot: number, activationType: number, start: BN): ScheduleClock {
    const readAt = this.clock.monotonic();
    const first = (this.first ??= { slot, at: readAt });
    if (slot - first.slot >= SLOTS_TO_TIME)
      this.slotMs = Math.max(SLOT_MS.least, (readAt - first.at) / (slot - first.slot));
    const bySlot = activationType === BY_SLOT;
    const point = (): number => {
      const now = this.clock.monotonic();
      return bySlot ? slot + (now - readAt) / this.slotMs : (now + this.offsetMs) / 1_000;
    };
    const state = (): bigint[] => [point(), bySlot ? this.slotMs : 1_000].map((one) => BigInt(Math.round(one * PARTS)));
    return Object.assign(() => wholePoint(point(), start), { state });
  }
}

export function restoreClock([point, msPerPoint]: readonly bigint[], start: BN, ageMs: () => number): () => BN {
  return () => wholePoint((Number(point) + (ageMs() * PARTS * PARTS) / Number(msPerPoint)) / PARTS, start);
}
