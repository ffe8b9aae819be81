import { LRUCache } from "lru-cache";
import type { Clock } from "../../../protocol/base/clock";
import { obtain } from "../../../protocol/base/obtain";
import { Signal } from "../../../protocol/base/signal";
import type { Address } from "../../../protocol/solana/address";
import { growingTo } from "../../base/cache-limit";
import { attempt, type Log } from "../../base/log";
import type { Mint } from "../../chain/tokens";
import type { Pool } from "../venue";
import { type Jupiter, MOST_PRICED_AT_ONCE } from "./client";
import { polledPool } from "./polled-pool";

/** Tokens that a wallet bought, and what Jupiter last offered for them. */
interface Holding {
  wallet: Address;
  tokens: bigint;
  /** False for a paper holding, which must never make a real one's price late. */
  onChain: boolean;
  askedAt: number;
  offer?: { tokens: bigint; lamports: bigint; at: number };
}

interface Spot {
  dueAt: number;
  /** Lamports per raw token. */
  last?: { price: number; at: number };
}

interface PolledPrice {
  pool: Pool;
  pricedAt: number;
  fresh: boolean;
}

const FRESH_MS = 15_000;
const ANSWER_MS = 2_000;
const EVERY_MS = { valuation: 3_000, spot: 10_000, unpriced: 300_000 };
const SPOTS_KEPT = 20_000;
const NEVER = -Number.MAX_VALUE;

/**
 * Prices the coins that only Jupiter trades. A bought holding gets a quote for its sale, since exits depend on it.
 * Every other coin, airdrops included, shares one request for spot prices.
 */
export class Polls {
  /** Carries the mint. */
  readonly changed = new Signal<Address>();
  private readonly holdings = new Map<Address, Map<string, Holding>>();
  private readonly spots = new LRUCache<Address, Spot>(growingTo(SPOTS_KEPT));
  private readonly nextAt = { valuation: 0, prices: 0 };
  private askingSpots: Promise<void> | undefined;

  constructor(
    private readonly jupiter: Jupiter,
    private readonly clock: Clock,
    private readonly log: Log,
  ) {}

  /** Takes the bought tokens of every position, whatever its venue. A deleted wallet has no address. */
  noteHolding(walletId: string, wallet: Address | undefined, mint: Address, tokens: bigint, onChain: boolean): void {
    const holders = this.holdings.get(mint) ?? new Map<string, Holding>();
    const known = holders.get(walletId);
    if (!wallet || tokens === 0n) holders.delete(walletId);
    else if (known?.tokens !== tokens)
      holders.set(walletId, { wallet, tokens, onChain, askedAt: NEVER, offer: known?.offer });
    if (holders.size > 0) this.holdings.set(mint, holders);
    else this.holdings.delete(mint);
  }

  isBought(mint: Address): boolean {
    return this.holdings.has(mint);
  }

  read(mint: Address): PolledPrice | undefined {
    const isRecent = (at: number): boolean => this.clock.monotonic() - at <= FRESH_MS;
    const holdings = this.quotedOf(mint);
    const offers = holdings.flatMap(({ offer }) => offer ?? []);
    const spot = this.spots.get(mint)?.last;
    const [first] = offers;
    const offered = first && Number(first.lamports) / Number(first.tokens);
    const price = spot && isRecent(spot.at) ? spot.price : (offered ?? spot?.price);
    if (price === undefined) return undefined;

    const pool = polledPool(mint, price, (side, amountIn) => {
      if (side === "buy") return price > 0 ? BigInt(Math.floor(Number(amountIn) / price)) : 0n;
      const distance = ({ tokens }: { tokens: bigint }): number => Math.abs(Number(tokens - amountIn));
      const [nearest] = [...offers].sort((a, b) => distance(a) - distance(b));
      return nearest ? (nearest.lamports * amountIn) / nearest.tokens : BigInt(Math.floor(Number(amountIn) * price));
    });
    const answeredAt = first ? Math.min(...offers.map(({ at }) => at)) : (spot?.at ?? 0);
    // After a holder's own trade, the price is not fresh until the new amount has been quoted.
    return {
      pool,
      pricedAt: this.clock.now() - (this.clock.monotonic() - answeredAt),
      fresh: isRecent(answeredAt) && holdings.every(({ tokens, offer }) => offer?.tokens === tokens),
    };
  }

  /** Starts whichever requests are due for these coins. */
  poll(mints: Mint[]): void {
    this.pollHoldings(mints);
    if (this.clock.monotonic() >= this.nextAt.prices) void this.pollSpots(mints);
  }

  /** Polls one coin for a waiting caller. It asks only if the coin is due, and the allowance has room. */
  async pollNow(mint: Mint): Promise<void> {
    if (!this.isDue(mint)) return;
    await this.askingSpots;
    await this.pollSpots([mint]);
  }

  /** Where a real wallet holds the coin, its quote serves the paper ones too. */
  private quotedOf(mint: Address): Holding[] {
    const all = [...(this.holdings.get(mint)?.values() ?? [])];
    return all.some(({ onChain }) => onChain) ? all.filter(({ onChain }) => onChain) : all;
  }

  private isDue({ address }: Mint): boolean {
    return (this.spots.get(address)?.dueAt ?? 0) <= this.clock.monotonic();
  }

  private pollHoldings(mints: Mint[]): void {
    const now = this.clock.monotonic();
    const { allowance } = this.jupiter;
    if (now < this.nextAt.valuation) return;
    const paceMs = allowance.paceOf("valuation");
    const waiting = mints
      .flatMap(({ address: mint }) => this.quotedOf(mint).map((holding) => ({ mint, holding })))
      .sort((a, b) => a.holding.askedAt - b.holding.askedAt);
    const real = waiting.filter(({ holding }) => holding.onChain);
    const canWaitATurn = real.every(
      ({ holding }, at) => now + (at + 1) * paceMs + ANSWER_MS <= holding.askedAt + FRESH_MS,
    );
    const [next] = canWaitATurn ? waiting : real;
    if (!next || now - next.holding.askedAt < EVERY_MS.valuation || !allowance.allows("valuation")) return;
    const { mint, holding } = next;
    [holding.askedAt, this.nextAt.valuation] = [now, now + paceMs];
    const asking = this.jupiter.build(
      { side: "sell", mint, wallet: holding.wallet, amountIn: holding.tokens },
      "valuation",
    );
    const noting = asking.then(({ outAmount }) => {
      if (now > (holding.offer?.at ?? NEVER)) holding.offer = { tokens: holding.tokens, lamports: outAmount, at: now };
      this.changed.emit(mint);
    });
    void attempt(this.log, "value a holding through Jupiter", noting);
  }

  private pollSpots(mints: Mint[]): Promise<void> | undefined {
    const dueAt = ({ address }: Mint): number => this.spots.get(address)?.dueAt ?? 0;
    const due = mints.filter((mint) => this.isDue(mint)).sort((a, b) => dueAt(a) - dueAt(b));
    if (this.askingSpots || due.length === 0 || !this.jupiter.allowance.allows("prices")) return this.askingSpots;
    this.nextAt.prices = this.clock.monotonic() + this.jupiter.allowance.paceOf("prices");
    const asking = attempt(this.log, "read Jupiter's prices", this.askSpots(due.slice(0, MOST_PRICED_AT_ONCE)));
    return (this.askingSpots = asking.finally(() => (this.askingSpots = undefined)));
  }

  private async askSpots(mints: Mint[]): Promise<void> {
    const at = this.clock.monotonic();
    for (const { address } of mints) this.spots.set(address, { ...this.spots.get(address), dueAt: at + EVERY_MS.spot });
    const prices = await this.jupiter.prices(mints);
    for (const { address } of mints) {
      const price = prices.get(address);
      const spot = obtain(this.spots, address, () => ({ dueAt: at }));
      if (price === undefined) {
        if (!spot.last) spot.dueAt = at + EVERY_MS.unpriced;
        continue;
      }
      spot.last = { price, at };
      this.changed.emit(address);
    }
  }
}
