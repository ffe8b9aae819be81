import { LRUCache } from "lru-cache";
import { z } from "zod";
import { type Cancel, type Clock, repeat } from "../../../protocol/base/clock";
import type { Address } from "../../../protocol/solana/address";
import { divideUp, type Lamports, lamports, larger, solToLamports } from "../../../protocol/solana/money";
import { attempt, type Log } from "../../base/log";
import type { Rpc } from "../rpc";
import type { JitoTransport } from "./jito";

const REFRESH_MS = 10_000;
const USABLE_MS = 60_000;
const FOLLOW_MS = 60_000;
const POOLS_WATCHED = 16;
/** A node reports each slot's cheapest fee, which understates what it takes to land, so a high percentile is used. */
const PERCENTILE = 0.9;
const LEAST_PRIORITY_FEE = lamports(10_000n);
const feesSchema = z.array(z.object({ prioritizationFee: z.number().min(0) }));
const tipFloorSchema = z.tuple([z.object({ landed_tips_75th_percentile: z.number().min(0).max(1_000) })]);

interface Reading {
  value: bigint;
  at: number;
}

/** What others are paying to land. It is read only while someone is trading with an automatic fee or tip. */
export class FeeMarket {
  private readonly pools = new LRUCache<Address, true>({ max: POOLS_WATCHED });
  private feesWantedUntil = -Infinity;
  private tipsWantedUntil = -Infinity;
  private unitPrice: Reading | undefined;
  private tipFloor: Reading | undefined;

  constructor(
    private readonly rpc: Rpc,
    private readonly jito: JitoTransport,
    private readonly clock: Clock,
    private readonly log: Log,
  ) {}

  start(): Cancel {
    return repeat(this.clock, REFRESH_MS, async () => {
      const now = this.clock.monotonic();
      await Promise.all([now < this.feesWantedUntil && this.readFees(), now < this.tipsWantedUntil && this.readTips()]);
    });
  }

  followPool(pool: Address): void {
    const now = this.clock.monotonic();
    this.pools.set(pool, true);
    if (now >= this.feesWantedUntil) void this.readFees();
    this.feesWantedUntil = now + FOLLOW_MS;
  }

  followTips(): void {
    const now = this.clock.monotonic();
    if (now >= this.tipsWantedUntil) void this.readTips();
    this.tipsWantedUntil = now + FOLLOW_MS;
  }

  /** Null without a recent reading. */
  priorityFee(computeUnits: number): Lamports | null {
    const price = this.usable(this.unitPrice);
    return price === null
      ? null
      : larger(LEAST_PRIORITY_FEE, lamports(divideUp(price * BigInt(computeUnits), 1_000_000n)));
  }

  tip(): Lamports | null {
    const tip = this.usable(this.tipFloor);
    return tip === null ? null : lamports(tip);
  }

  private usable(reading: Reading | undefined): bigint | null {
    return reading && this.clock.monotonic() - reading.at < USABLE_MS ? reading.value : null;
  }

  private readFees(): Promise<void> {
    const reading = this.rpc
      .call("getRecentPrioritizationFees", [[...this.pools.rkeys()]], feesSchema)
      .then((slots) => {
        const prices = slots
          .map(({ prioritizationFee }) => Math.min(prioritizationFee, Number.MAX_SAFE_INTEGER))
          .sort((a, b) => a - b);
        const price = prices[Math.floor(prices.length * PERCENTILE)];
        if (price !== undefined) this.unitPrice = { value: BigInt(Math.round(price)), at: this.clock.monotonic() };
      });
    return attempt(this.log, "read priority fees", reading);
  }

  private readTips(): Promise<void> {
    const reading = this.jito.tipFloor().then((reply) => {
      const sol = tipFloorSchema.safeParse(reply).data?.[0].landed_tips_75th_percentile;
      if (sol !== undefined) this.tipFloor = { value: solToLamports(sol), at: this.clock.monotonic() };
    });
    return attempt(this.log, "read Jito's tips", reading);
  }
}
