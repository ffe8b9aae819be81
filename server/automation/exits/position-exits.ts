import type { Cancel, Clock } from "../../../protocol/base/clock";
import type { Address } from "../../../protocol/solana/address";
import type { Override } from "../../../protocol/trading/automation";
import { type ExitLevels, type Level, levelsOf } from "../../../protocol/trading/strategy";
import type { OpenPosition } from "../../positions/ledger";
import { saleValue } from "../../venues/sale-cap";
import type { Pool } from "../../venues/venue";
import type { TradingWallet } from "../../wallets/wallets";
import { Tries, type Try } from "../tries";
import type { Strategies } from "./strategies";
import { hasSameTrigger, isSameLevel, isTakeProfit, type PassedLevel, type Reading } from "./triggers";

/** What must outlive a restart and cannot be read from the position's orders. */
export interface GuardMemory {
  override?: Override;
  overriddenAt?: string;
  /** Fired levels that the user has set afresh, each as "try:level". */
  rearmed?: string[];
  /** The retries of every sale before this one were called off. */
  calledOffBefore?: number;
  /** Failures before this try belong to an exit that is no longer due. */
  countFrom?: number;
  /** Stops that were found due, until the try that sells them is stored. */
  unsent?: { levels: PassedLevel[]; forTry: number; invested: string };
  /** How many tries had settled when the user last changed a strategy. */
  settledAtEdit?: number;
  /** For each of our own sales in flight, what it leaves of the rest's sale price, in millionths. */
  saleImpacts?: Record<string, number>;
  /** The three below belong to the run of buys that began at this time. */
  boughtAt?: string | null;
  /** The highest sale price, in lamports per `PRICE_SCALE` raw tokens. */
  peak?: string;
  creatorWatchedFrom?: number;
  creatorSold?: boolean;
  /** The wallets that the coin's launch names. A node may not keep the launch for long. */
  launchedBy?: Address[];
}

export type FiredLevel = PassedLevel & { firedAt: string | null; name: string; number: number };

const PRICE_SCALE = 10n ** 24n;
const levelsIn = ({ plan }: Try): PassedLevel[] => (plan ? (JSON.parse(plan) as PassedLevel[]) : []);
const parsedLevels = new WeakMap<ExitLevels, Level[]>();

/** The exit levels of one open position, and what has become of them. */
export class PositionExits {
  readonly tries: Tries;
  memory: GuardMemory = {};
  /** Set from the decision to sell until the order is stored or refused. */
  sending = false;
  /** Why the last decision to sell could not even be sent. */
  obstacle: string | null = null;
  /** Why the creator's sale would go unnoticed. */
  creatorProblem: string | null = null;
  obstructedAt = -Infinity;
  /** When a level was first seen passed while another order of this wallet was in flight. */
  doubtedSince: number | null = null;
  wake: { at: number; cancel: Cancel } | undefined;
  /** Stored dates, each placed on the monotonic clock when it was first seen. */
  private readonly moments = new Map<string, number>();

  constructor(
    readonly id: string,
    readonly wallet: TradingWallet,
    readonly mint: Address,
    private readonly strategies: Strategies,
  ) {
    this.tries = new Tries(id);
  }

  /** How long ago a stored date was, even if the machine's clock has been set back since. */
  ageOf(date: string, clock: Clock): number {
    const moment = this.moments.get(date) ?? clock.monotonic() - Math.max(0, clock.now() - Date.parse(date));
    this.moments.set(date, moment);
    return clock.monotonic() - moment;
  }

  /** A position whose own strategy has been deleted follows its wallet again. */
  plan(): { source: Override["source"]; strategyId: string | null; levels: Level[] } {
    const { override = { source: "wallet" } } = this.memory;
    if (override.source === "none") return { source: "none", strategyId: null, levels: [] };
    const own = override.source === "strategy" ? this.strategies.get(override.strategyId) : undefined;
    const strategy =
      override.source === "levels"
        ? undefined
        : (own ?? this.strategies.get(this.strategies.idForWallet(this.wallet.id)));
    const fields = override.source === "levels" ? override.levels : strategy;
    const levels = fields ? (parsedLevels.get(fields) ?? levelsOf(fields)) : [];
    if (fields) parsedLevels.set(fields, levels);
    return {
      source: override.source === "levels" ? "levels" : own ? "strategy" : "wallet",
      strategyId: strategy?.id ?? null,
      levels,
    };
  }

  /**
   * A sale of everything ends the position. If the position is still here, more was bought or freed while that sale
   * was on its way, and its levels stand guard over the rest.
   */
  fired(): FiredLevel[] {
    return this.tries.all
      .filter(({ status, unsold }) => status === "filled" && unsold === 0n)
      .flatMap((sale) => {
        const levels = levelsIn(sale).filter(({ sellPercent }) => sellPercent < 100);
        return levels.map((level) => ({
          ...level,
          firedAt: sale.settledAt,
          name: `${sale.number}:${level.id}`,
          number: sale.number,
        }));
      })
      .filter(({ name }) => !this.memory.rearmed?.includes(name));
  }

  /** A fired level's slot is armed again only by a trigger further out, and never by an edit made while it was selling. */
  armed(): Level[] {
    const [{ levels }, fired] = [this.plan(), this.fired()];
    const isSpentBy = (level: Level, old: FiredLevel): boolean => {
      if (hasSameTrigger(level, old)) return true;
      const replaced =
        old.number < (this.memory.settledAtEdit ?? 0) || levels.some((other) => hasSameTrigger(other, old));
      return level.id === old.id && !(replaced && level.trigger > old.trigger);
    };
    return levels.filter((level) => !fired.some((old) => isSpentBy(level, old)));
  }

  /** The levels of a sale that is in flight, did not fill, or sold only what the pool could pay for. */
  tried(): PassedLevel[] {
    const { last } = this.tries;
    if (!last || last.number < (this.memory.calledOffBefore ?? 0)) return [];
    if (last.status !== "filled") return levelsIn(last);
    return last.unsold > 0n ? levelsIn(last).map((level) => ({ ...level, owed: last.unsold.toString() })) : [];
  }

  /** The levels that have been found due and have not sold. They outlive their strategy. */
  unfinished(): PassedLevel[] {
    const [tried, { unsent }] = [this.tried(), this.memory];
    if (unsent?.forTry !== this.tries.all.length) return tried;
    return [...tried, ...unsent.levels.filter((level) => !tried.some((other) => isSameLevel(level, other)))];
  }

  /** No order records a sale that is not yet sent, and its stops must not be lost to a price that recovers. */
  withDue(due: PassedLevel[], position: OpenPosition): GuardMemory {
    const tried = this.tried();
    const stops = due.filter((level) => !isTakeProfit(level.id) && !tried.some((old) => isSameLevel(level, old)));
    return this.withUnsent(stops, position);
  }

  /** A further buy moves the entry, and a level that is set differently speaks for itself. */
  withoutOvertaken(position: OpenPosition): GuardMemory {
    const { unsent } = this.memory;
    if (unsent?.forTry !== this.tries.all.length || position.invested > BigInt(unsent.invested))
      return { unsent: undefined };
    const isReplaced = (old: Level): boolean =>
      this.plan().levels.some(
        ({ id, trigger, sellPercent }) => id === old.id && (trigger !== old.trigger || sellPercent !== old.sellPercent),
      );
    return this.withUnsent(
      unsent.levels.filter((level) => !isReplaced(level)),
      position,
    );
  }

  private withUnsent(levels: PassedLevel[], { invested }: OpenPosition): GuardMemory {
    const unsent =
      levels.length > 0 ? { levels, forTry: this.tries.all.length, invested: String(invested) } : undefined;
    return JSON.stringify(unsent) === JSON.stringify(this.memory.unsent) ? {} : { unsent };
  }

  failures(): Try[] {
    return this.tries.failures(Math.max(this.memory.calledOffBefore ?? 0, this.memory.countFrom ?? 0));
  }

  read({ bought, entryCost, boughtAt }: OpenPosition, pool: Pool, now: number): Reading {
    const value = saleValue(pool, bought);
    const unpaid = bought > (pool.mostSold ?? bought) ? pool.quote("sell", bought).amountOut - value : 0n;
    const peakValue = (BigInt(this.memory.peak ?? 0) * bought) / PRICE_SCALE;
    const heldMs = boughtAt === null ? 0 : now - Date.parse(boughtAt);
    return {
      value,
      unpaid,
      entryCost,
      peakValue: peakValue > value ? peakValue : value,
      creatorSold: this.memory.creatorSold ?? false,
      heldMs,
    };
  }

  /** The peak after this reading. */
  peakAfter({ value }: Reading, { bought }: OpenPosition): string {
    const price = (value * PRICE_SCALE) / bought;
    return price > BigInt(this.memory.peak ?? -1) ? price.toString() : (this.memory.peak ?? "0");
  }

  calledOff(): GuardMemory {
    return { calledOffBefore: this.tries.all.length, unsent: undefined };
  }

  /** A fired level is armed again only if the user gives it another trigger, or sets it with a new buy. */
  withOverride(override: Override, at: string, withBuy: boolean): GuardMemory {
    const next = new PositionExits(this.id, this.wallet, this.mint, this.strategies);
    next.memory = { override };
    const unchanged = (old: Level): boolean => next.plan().levels.some((level) => hasSameTrigger(level, old));
    const replaced = (old: Level): boolean =>
      next.plan().levels.some((level) => level.id === old.id) && !unchanged(old);
    const rearmed = this.fired().flatMap((level) => (withBuy || replaced(level) ? level.name : []));
    return {
      override,
      // It never goes back with the clock, or a restart would bring back the levels of an earlier buy.
      overriddenAt: [at, this.memory.overriddenAt ?? at].sort()[1],
      rearmed: [...(this.memory.rearmed ?? []), ...rearmed],
      ...(override.source === "none" && this.calledOff()),
    };
  }
}
