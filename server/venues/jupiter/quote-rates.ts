import { LRUCache } from "lru-cache";
import type { Clock } from "../../../protocol/base/clock";
import { Signal } from "../../../protocol/base/signal";
import type { Address } from "../../../protocol/solana/address";
import { attempt, type Log } from "../../base/log";
import type { Mint } from "../../chain/tokens";
import type { Purpose } from "./allowance";
import { type Jupiter, MOST_PRICED_AT_ONCE } from "./client";

interface Entry {
  askedAt: number;
  /** Lamports per raw unit. */
  last?: { price: number; at: number };
  /** Jupiter's last answer left it out. */
  unpriced?: boolean;
}

const EVERY_MS = 10_000;
/** Long enough that one lost answer holds up no stop. */
const FRESH_MS = 25_000;
const ENTRIES_KEPT = 2_000;

/** What the assets that coins are quoted in, such as USDC, are worth in SOL. One request prices all of them. */
export class QuoteRates {
  readonly changed = new Signal();
  private readonly entries = new LRUCache<Address, Entry>({ max: ENTRIES_KEPT });
  private asking: Promise<void> | undefined;

  constructor(
    private readonly jupiter: Jupiter,
    private readonly clock: Clock,
    private readonly log: Log,
  ) {}

  read({ address }: Mint): { price: number; fresh: boolean } | undefined {
    const last = this.entries.get(address)?.last;
    return last && { price: last.price, fresh: this.clock.monotonic() - last.at <= FRESH_MS };
  }

  isUnpriced({ address }: Mint): boolean {
    return this.entries.get(address)?.unpriced ?? false;
  }

  /** Asks for all of these if any is due, and the allowance has room. Resolves once no request is under way. */
  poll(assets: Mint[], purpose: Purpose): Promise<void> | undefined {
    const askedAt = ({ address }: Mint): number => this.entries.get(address)?.askedAt ?? -Number.MAX_VALUE;
    const everyMs = Math.max(EVERY_MS, this.jupiter.allowance.paceOf(purpose));
    const isDue = (asset: Mint): boolean => this.clock.monotonic() - askedAt(asset) >= everyMs;
    if (this.asking || !assets.some(isDue) || !this.jupiter.allowance.allows(purpose)) return this.asking;
    const oldest = assets.toSorted((a, b) => askedAt(a) - askedAt(b)).slice(0, MOST_PRICED_AT_ONCE);
    const asking = attempt(this.log, "read the prices of quote assets", this.ask(oldest, purpose));
    return (this.asking = asking.finally(() => (this.asking = undefined)));
  }

  private async ask(assets: Mint[], purpose: Purpose): Promise<void> {
    const at = this.clock.monotonic();
    for (const { address } of assets) this.entries.set(address, { ...this.entries.get(address), askedAt: at });
    const prices = await this.jupiter.prices(assets, purpose);
    for (const { address } of assets) {
      const price = prices.get(address);
      const last = price === undefined ? this.entries.get(address)?.last : { price, at };
      this.entries.set(address, { askedAt: at, last, unpriced: price === undefined });
    }
    this.changed.emit();
  }
}
