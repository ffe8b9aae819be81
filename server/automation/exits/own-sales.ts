import type { Cancel } from "../../../protocol/base/clock";
import type { StoredOrder } from "../../execution/order-store";
import type { Outbox } from "../../execution/outbox";
import type { Prices } from "../../market/prices/prices";
import type { PositionStore } from "../../positions/position-store";
import type { ExitStore } from "./exit-store";
import type { PositionExits } from "./position-exits";

interface Parts {
  exitStore: ExitStore;
  outbox: Outbox;
  positionStore: PositionStore;
  prices: Prices;
}

const MILLION = 1_000_000n;

/** A sale lowers the price of what is left. A trailing stop's peak is lowered with it, so that only the market counts. */
export class OwnSales {
  constructor(private readonly parts: Parts) {}

  start(): Cancel {
    const { outbox, exitStore } = this.parts;
    return outbox.updated.listen((order) => {
      const guard = order.action === "sell" ? exitStore.of(order.wallet_id ?? "", order.mint) : undefined;
      if (guard?.memory.peak === undefined) return;
      const { [order.trade_id]: impact, ...others } = guard.memory.saleImpacts ?? {};
      if (order.status === "pending") {
        return exitStore.remember(guard, { saleImpacts: { ...others, [order.trade_id]: this.impactOf(order, guard) } });
      }
      const left = order.status === "filled" && impact !== undefined ? BigInt(impact) : MILLION;
      exitStore.remember(guard, {
        saleImpacts: others,
        peak: ((BigInt(guard.memory.peak) * left) / MILLION).toString(),
      });
    });
  }

  /** Measured before the sale, so that a fall in the market while it is in flight is not taken for ours. */
  private impactOf({ amount_in }: StoredOrder, { wallet, mint }: PositionExits): number {
    const held = this.parts.positionStore.get(wallet.id, mint).position?.bought ?? 0n;
    const [sold, pool] = [BigInt(amount_in ?? 0), this.parts.prices.peek(mint)?.pool];
    const whole = pool?.quote("sell", held).amountOut ?? 0n;
    if (!pool || whole === 0n || sold >= held) return Number(MILLION);
    const rest = whole - pool.quote("sell", sold).amountOut;
    return Number((rest * held * MILLION) / (whole * (held - sold)));
  }
}
