import { type Cancel, together } from "../../../protocol/base/clock";
import { Refusal } from "../../../protocol/base/errors";
import { Signal } from "../../../protocol/base/signal";
import type { Address } from "../../../protocol/solana/address";
import type { NodeBudget } from "../../chain/budget/node-budget";
import { notePoolsOf } from "../../market/coins/coin-state";
import type { CoinStore } from "../../market/coins/coin-store";
import { type PricedCoin, type Prices, requireLive, type TradableCoin } from "../../market/prices/prices";
import type { Portfolio } from "../../positions/portfolio";

export interface AlertPriceParts {
  prices: Prices;
  sidePrices: Prices;
  portfolio: Pick<Portfolio, "holdersOf">;
  nodeBudget: NodeBudget;
  coins: CoinStore;
}

/**
 * The prices that alerts see. A held coin's is followed anyway. Any other is followed apart from held coins', and only
 * while the node budget allows lists' prices.
 */
export class AlertPrices implements Pick<Prices, "peek" | "changed"> {
  readonly changed = new Signal<Address>();
  private readonly holds = new Map<Address, Cancel>();

  constructor(private readonly parts: AlertPriceParts) {}

  get isAffordable(): boolean {
    return this.parts.nodeBudget.allows("listPrices");
  }

  start(): Cancel {
    const { prices, sidePrices } = this.parts;
    return together(
      ...[prices, sidePrices].map(({ changed }) => changed.listen((mint) => this.changed.emit(mint))),
      () => this.followOnly([]),
    );
  }

  isHeld(mint: Address): boolean {
    return this.parts.portfolio.holdersOf(mint).size > 0;
  }

  peek(mint: Address): PricedCoin | undefined {
    const { prices, sidePrices } = this.parts;
    const side = this.isAffordable && !this.isHeld(mint) ? sidePrices.peek(mint) : undefined;
    // A coin that was just sold, or is under a cursor, still has its own price.
    const own = prices.peek(mint);
    return side?.status === "live" || !own ? side : own;
  }

  /** Reads the coin if need be, for an alert that is being set. */
  async current(mint: Address): Promise<TradableCoin> {
    const { prices, sidePrices, coins } = this.parts;
    if (this.isHeld(mint)) return requireLive(await prices.current(mint));
    notePoolsOf(coins.get(mint), sidePrices);
    const coin = await sidePrices.current(mint);
    if (coin.status !== "unavailable") return requireLive(coin);
    throw new Refusal(
      "coin.unsupported",
      "An alert needs a coin that you hold, or that a built-in venue trades for SOL.",
    );
  }

  followOnly(mints: readonly Address[]): void {
    const { sidePrices, coins } = this.parts;
    const wanted = new Set(this.isAffordable ? mints.filter((mint) => !this.isHeld(mint)) : []);
    for (const [mint, release] of this.holds) {
      if (wanted.delete(mint)) continue;
      release();
      this.holds.delete(mint);
    }
    for (const mint of wanted) {
      notePoolsOf(coins.get(mint), sidePrices);
      this.holds.set(mint, sidePrices.hold(mint));
    }
  }
}
