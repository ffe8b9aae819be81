import type { Protection } from "../../../protocol/trading/automation";
import type { ChartUpdate } from "../../../protocol/market/chart";
import { toDisplayNumber, toSol } from "../../../protocol/solana/money";
import type { Order } from "../../../protocol/trading/order";
import type { Position } from "../../../protocol/trading/position";
import { isFixedStop, isTakeProfit, LEVEL_NAMES, slotOf } from "../../../protocol/trading/levels";
import { sol } from "../../state/trading/amount-text";

/** Something that happened, to be drawn at its candle. */
export interface Mark {
  kind: "buy" | "sell" | "creator" | "gap" | "followedBuy" | "followedSale";
  /** Unix seconds. */
  time: number;
  text: string;
}

export interface Level {
  kind: "entry" | "stop" | "target";
  name: string;
  /** Short enough to leave the latest candles in view. */
  tag: string;
  /** In the quote asset, per token. */
  price: number;
}

/** In order of time. A mark goes on the last candle that began at or before it. */
export function marksOf(
  { mint, candles, creatorSales, gaps, trades }: ChartUpdate,
  orders: readonly Order[],
  others: readonly Mark[] = [],
): Mark[] {
  const fills = orders.flatMap(({ mint: traded, status, side, fill, signature, settledAt, createdAt }): Mark[] => {
    if (traded !== mint || status !== "filled" || !fill) return [];
    // The chain's own time is exact, where the trade is recent enough for us to have it.
    const time =
      trades.find((trade) => trade.signature === signature)?.time ?? Date.parse(settledAt ?? createdAt) / 1_000;
    return [{ kind: side, time, text: `${side === "buy" ? "Buy" : "Sell"} ${sol(fill.swapLamports, 2)}` }];
  });
  const marks = [
    ...fills,
    ...others,
    ...creatorSales.map(({ time }): Mark => ({ kind: "creator", time, text: "Dev sold" })),
    ...gaps.map((time): Mark => ({ kind: "gap", time, text: "Gap" })),
  ];
  const snapped = marks.flatMap((mark) => {
    const candle = candles.findLast(([time]) => time <= mark.time);
    return candle ? { ...mark, time: candle[0] } : [];
  });
  return snapped.sort((a, b) => a.time - b.time);
}

/** The average cost of what is still held, fees included, and the exit levels that have not fired. `perSol` is one SOL in the quote asset. */
export function levelsOf(
  position: Position | undefined,
  protection: Protection | undefined,
  perSol: number | null,
): Level[] {
  if (!position || perSol === null) return [];
  const tokens = toDisplayNumber(BigInt(position.balanceRaw) - BigInt(position.unknownCostRaw), position.decimals);
  const entry = tokens > 0 ? (toSol(BigInt(position.costLamports)) / tokens) * perSol : 0;
  const exits = (protection?.levels ?? []).flatMap(({ id, state, priceSOL }): Level[] =>
    state === "fired" || priceSOL === null
      ? []
      : [
          {
            kind: isTakeProfit(id) ? "target" : "stop",
            name: LEVEL_NAMES[id],
            tag: id === "trailing" ? "Trail" : isFixedStop(id) ? "SL" : slotOf(id).toUpperCase(),
            price: priceSOL * perSol,
          },
        ],
  );
  return entry > 0 ? [{ kind: "entry", name: "Cost", tag: "Cost", price: entry }, ...exits] : exits;
}
