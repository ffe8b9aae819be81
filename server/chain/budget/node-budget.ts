import { type Cancel, type Clock, repeat, together } from "../../../protocol/base/clock";
import { Signal } from "../../../protocol/base/signal";
import { MARKET_WORK, type MarketWork, type NodeBudgetStatus } from "../../../protocol/instance/node-budget";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "../../base/durations";
import { attempt, type Log } from "../../base/log";
import type { RpcTransport } from "../nodes/nodes";
import type { HourOfUse, NodeUsage } from "./node-usage";

/** Helius's prices, in credits. */
const PRICE = { call: 1, getProgramAccounts: 10, byte: 20 / 1e6 };
/** The longest month, plus the one day's allowance that may be saved up when the month begins. */
const DAYS_PAID_FOR = 32;
/** Each kind of work stops when less than this share of a day's allowance is left. */
const STOPS_BELOW: Record<MarketWork, number> = { figures: 0.2, listPrices: 0.05, launches: 0 };
/** Work that only saves time stops far sooner, so that a working day's figures never pay for it. */
const SPARE_ABOVE = 0.7;
/** Recording stops below this share, or once the allowance has gone a day without filling up. */
const SURPLUS = { above: 0.3, fullFrom: 0.95 };
/** Work resumes only with this much more allowance, so that it does not keep stopping and starting. */
const RESUME_MARGIN = 0.05;
const PROJECTED_FROM_MS = 7 * DAY_MS;
const TICK_MS = 1_000;

const total = (hours: HourOfUse[], field: "credits" | "ranMs"): number =>
  hours.reduce((sum, hour) => sum + hour[field], 0);

/**
 * Counts the node's credits, and paces the market's share of them. The allowance fills evenly and holds one day's worth,
 * so a trader can spend a day's credits in one sitting, and no month overspends, whichever day the plan renews on.
 */
export class NodeBudget {
  /** Emitted when a kind of market work stops or resumes. */
  readonly changed = new Signal();
  /** Whether there are credits for work that only saves time. */
  hasSpare = true;
  /** Whether there are credits for recording. It lives on those that would otherwise go unused. */
  hasSurplus = true;
  private sinceFullMs = 0;
  private readonly perDay: number;
  private allowance: number;
  private uncounted = 0;
  private countedAt: number;
  private givenUp: MarketWork[] = [];

  constructor(
    /** 0 for no limit. */
    private readonly creditsPerMonth: number,
    private readonly usage: NodeUsage,
    private readonly clock: Clock,
    private readonly log: Log,
  ) {
    this.perDay = creditsPerMonth / DAYS_PAID_FOR;
    this.allowance = this.perDay;
    this.countedAt = clock.monotonic();
    this.replayUsage();
    this.decide();
  }

  get unlimited(): boolean {
    return this.creditsPerMonth === 0;
  }

  start(): Cancel {
    const { clock, log } = this;
    return together(
      repeat(clock, TICK_MS, () => this.count()),
      repeat(clock, MINUTE_MS, () => attempt(log, "save the node's usage", this.save())),
    );
  }

  allows(work: MarketWork): boolean {
    return !this.givenUp.includes(work);
  }

  /** Counts each call, and never holds one back. */
  metered(transport: RpcTransport): RpcTransport {
    return (method, ...rest) => {
      this.uncounted += method === "getProgramAccounts" ? PRICE.getProgramAccounts : PRICE.call;
      return transport(method, ...rest);
    };
  }

  noteSocketBytes(bytes: number): void {
    this.uncounted += bytes * PRICE.byte;
  }

  save(): Promise<void> {
    this.count();
    return this.usage.save(this.clock.now());
  }

  status(): NodeBudgetStatus {
    const now = new Date(this.clock.now());
    const recent = this.usage.since(now.getTime() - PROJECTED_FROM_MS);
    const ranMs = total(recent, "ranMs");
    const credits = Math.round((total(recent, "credits") / ranMs) * 30 * DAY_MS);
    return {
      creditsPerMonth: this.unlimited ? null : this.creditsPerMonth,
      usedThisMonth: Math.round(total(this.usage.since(Date.UTC(now.getUTCFullYear(), now.getUTCMonth())), "credits")),
      projected: ranMs < MINUTE_MS ? null : { credits, hours: ranMs / HOUR_MS },
      allowanceLeft: this.unlimited ? null : Math.max(0, this.allowance / this.perDay),
      givenUp: this.givenUp,
    };
  }

  /** The allowance is not stored. It follows from the usage, also after the limit has been changed. */
  private replayUsage(): void {
    const now = this.clock.now();
    let reached = 0;
    for (const { startMs, credits } of this.usage.since(0)) {
      const endMs = Math.max(startMs, Math.min(now, startMs + HOUR_MS));
      this.spend(0, startMs - reached);
      this.spend(credits, endMs - startMs);
      reached = endMs;
    }
    this.spend(0, Math.max(0, now - reached));
  }

  /** Orders and exits spend credits even when none are left. Up to a day of that debt is paid back first. */
  private spend(credits: number, overMs: number): void {
    const balance = this.allowance + (this.perDay * overMs) / DAY_MS - credits;
    this.allowance = Math.max(-this.perDay, Math.min(this.perDay, balance));
    this.sinceFullMs = this.allowance >= SURPLUS.fullFrom * this.perDay ? 0 : this.sinceFullMs + overMs;
  }

  private count(): void {
    const elapsedMs = this.clock.monotonic() - this.countedAt;
    this.countedAt += elapsedMs;
    this.spend(this.uncounted, elapsedMs);
    // A long pause means that the machine slept. Counting it as running time would make the projection too low.
    this.usage.add(this.clock.now(), this.uncounted, Math.min(elapsedMs, MINUTE_MS));
    this.uncounted = 0;
    this.decide();
  }

  private decide(): void {
    if (this.unlimited) return;
    this.hasSpare = this.allowance / this.perDay >= SPARE_ABOVE + (this.hasSpare ? 0 : RESUME_MARGIN);
    const isLow = this.allowance / this.perDay < SURPLUS.above + (this.hasSurplus ? 0 : RESUME_MARGIN);
    this.hasSurplus = !isLow && this.sinceFullMs < DAY_MS;
    const needed = (work: MarketWork): number => STOPS_BELOW[work] + (this.allows(work) ? 0 : RESUME_MARGIN);
    const givenUp = MARKET_WORK.filter((work) => this.allowance / this.perDay < needed(work));
    if (givenUp.length === this.givenUp.length) return;
    this.givenUp = givenUp;
    this.log.info({ givenUp }, "the node budget changed what is read");
    this.changed.emit();
  }
}
