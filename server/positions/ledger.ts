import type { Address } from "../../protocol/solana/address";
import {
  type Lamports,
  lamports,
  larger,
  NO_LAMPORTS,
  NO_TOKENS,
  type RawTokens,
  rawTokens,
  smaller,
} from "../../protocol/solana/money";
import { WRAPPED_SOL } from "../../protocol/solana/programs";
import { contextAfterBuy, NO_CONTEXT, type TradeContext } from "./trade-context";

/** One change to what a wallet holds of a mint. Fills are only ever added. */
export interface Fill {
  /**
   * "received" and "removed" happened outside Mintwire. The last three move no tokens: after a restore, "costLost" makes
   * the cost of bought tokens unknown, and "costSet" gives tokens of unknown cost the cost in `swap`.
   */
  kind: "buy" | "sell" | "received" | "removed" | "fee" | "costLost" | "costSet";
  signature: string | null;
  slot: number;
  tokens: RawTokens;
  /** Paid to or received from the venue, its fee included. */
  swap: Lamports;
  venueFee: Lamports;
  networkFee: Lamports;
  otherCost: Lamports;
  /** Rent paid into the token account. It is negative when rent is recovered. */
  rent: Lamports;
  at: string;
  /** From its order. */
  context?: TradeContext;
}

export interface OpenPosition {
  id: string;
  openedAt: string;
  /** When the first of its bought tokens arrived. */
  boughtAt: string | null;
  /** Tokens that were bought here, and so have a cost. */
  bought: RawTokens;
  unknown: RawTokens;
  /** Tokens that it has sold and not bought back. */
  soldTokens: RawTokens;
  /** What `bought` cost, with every fee. */
  cost: Lamports;
  /** The same without network fees and tips: what triggers compare against. */
  entryCost: Lamports;
  invested: Lamports;
  sold: Lamports;
  realised: Lamports;
  rent: Lamports;
  context: TradeContext;
}

/** One wallet's account in one mint: the result of applying all of its fills. */
export interface Book {
  walletId: string;
  mint: Address;
  fillCount: number;
  lastSlot: number;
  /** The slot of the last buy or sale. An earlier price does not include that trade, so it must not fire an exit. */
  lastTradeSlot: number;
  /** The slot at which tokens were last found to have come or gone outside Mintwire. */
  lastOutsideSlot: number;
  position: OpenPosition | null;
  /** Over every position, with the fees of failed orders. */
  realised: Lamports;
  /** What the fills did to the wallet's SOL, deposits included. */
  solChange: bigint;
  /** The rent that was last paid into the token account, until it is recovered. */
  deposit: bigint;
  /** The ordinal of the sale that ended the last position, while no other has opened. */
  soldOutAt: number | null;
}

export const NO_COSTS = {
  swap: NO_LAMPORTS,
  venueFee: NO_LAMPORTS,
  networkFee: NO_LAMPORTS,
  otherCost: NO_LAMPORTS,
  rent: NO_LAMPORTS,
};

export function emptyBook(walletId: string, mint: Address): Book {
  return {
    walletId,
    mint,
    fillCount: 0,
    lastSlot: 0,
    lastTradeSlot: 0,
    lastOutsideSlot: 0,
    position: null,
    realised: NO_LAMPORTS,
    solChange: 0n,
    deposit: 0n,
    soldOutAt: null,
  };
}

export function balanceOf(position: OpenPosition | null): RawTokens {
  return position ? rawTokens(position.bought + position.unknown) : NO_TOKENS;
}

function opened({ walletId, mint, fillCount }: Book, openedAt: string): OpenPosition {
  const none = NO_LAMPORTS;
  const money = { cost: none, entryCost: none, invested: none, sold: none, realised: none, rent: none };
  return {
    id: `${walletId}:${mint}:${fillCount}`,
    openedAt,
    boughtAt: null,
    bought: NO_TOKENS,
    unknown: NO_TOKENS,
    soldTokens: NO_TOKENS,
    ...money,
    context: NO_CONTEXT,
  };
}

/** Takes tokens out at their average cost. The last token takes whatever rounding has left. */
function without(position: OpenPosition, bought: bigint, unknown: bigint): OpenPosition {
  const left = (cost: Lamports): Lamports =>
    bought === 0n ? cost : lamports(cost - (cost * bought) / position.bought);
  return {
    ...position,
    bought: rawTokens(position.bought - bought),
    unknown: rawTokens(position.unknown - smaller<bigint>(unknown, position.unknown)),
    cost: left(position.cost),
    entryCost: left(position.entryCost),
  };
}

function advance(position: OpenPosition, fill: Fill): OpenPosition {
  const { kind, tokens, swap, networkFee, otherCost, at, context = NO_CONTEXT } = fill;
  const extras = networkFee + otherCost;
  switch (kind) {
    case "buy":
      return {
        ...position,
        boughtAt: position.bought === 0n ? at : position.boughtAt,
        bought: rawTokens(position.bought + tokens),
        soldTokens: rawTokens(position.soldTokens - smaller(tokens, position.soldTokens)),
        cost: lamports(position.cost + swap + extras),
        entryCost: lamports(position.entryCost + swap),
        invested: lamports(position.invested + swap + extras),
        context: contextAfterBuy({ tokens: position.bought, context: position.context }, { tokens, context }),
      };
    case "sell": {
      // Bought tokens go first. Proceeds from the others are not counted as profit, since their cost is unknown.
      const bought = smaller(tokens, position.bought);
      const proceeds = tokens === 0n ? -extras : ((swap - extras) * bought) / tokens;
      const rest = without(position, bought, tokens - bought);
      const gain = proceeds - (position.cost - rest.cost);
      const soldTokens = rawTokens(position.soldTokens + tokens);
      return {
        ...rest,
        soldTokens,
        sold: lamports(position.sold + proceeds),
        realised: lamports(position.realised + gain),
      };
    }
    case "received":
      return { ...position, unknown: rawTokens(position.unknown + tokens) };
    case "removed": {
      // What they were sold for elsewhere is unknown, so they leave at cost, with neither gain nor loss.
      const unknown = smaller(tokens, position.unknown);
      const rest = without(position, smaller<bigint>(tokens - unknown, position.bought), unknown);
      return { ...rest, invested: lamports(position.invested - (position.cost - rest.cost)) };
    }
    case "fee":
      return { ...position, realised: lamports(position.realised - extras) };
    case "costLost": {
      const rest = without(position, tokens, 0n);
      const invested = lamports(position.invested - (position.cost - rest.cost));
      return { ...rest, unknown: rawTokens(position.unknown + tokens), invested };
    }
    case "costSet":
      return advance(without(position, 0n, tokens), {
        ...fill,
        kind: "buy",
        context: { ...position.context, marketCapUsd: null },
      });
  }
}

function solChangeOf({ kind, swap, networkFee, otherCost, rent }: Fill): bigint {
  return (kind === "sell" ? swap : 0n) - (kind === "buy" ? swap : 0n) - networkFee - otherCost - rent;
}

export function applyFill(book: Book, fill: Fill): Book {
  const before = book.position ?? opened(book, fill.at);
  const after = { ...advance(before, fill), rent: lamports(before.rent + fill.rent) };
  const open = balanceOf(after) > 0n;
  return {
    ...book,
    fillCount: book.fillCount + 1,
    lastSlot: Math.max(book.lastSlot, fill.slot),
    lastTradeSlot: fill.kind === "buy" || fill.kind === "sell" ? fill.slot : book.lastTradeSlot,
    lastOutsideSlot: fill.kind === "received" || fill.kind === "removed" ? fill.slot : book.lastOutsideSlot,
    position: open ? after : null,
    // Transfers of SOL are booked under wrapped SOL, and their fees are not part of trading P&L.
    realised: book.mint === WRAPPED_SOL ? book.realised : lamports(book.realised + after.realised - before.realised),
    solChange: book.solChange + solChangeOf(fill),
    deposit: fill.rent === 0n ? book.deposit : larger<bigint>(0n, fill.rent),
    soldOutAt: open ? null : fill.kind === "sell" ? book.fillCount : book.soldOutAt,
  };
}
