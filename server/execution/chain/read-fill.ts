import { venueTraits } from "../../../protocol/market/venue-traits";
import type { Address } from "../../../protocol/solana/address";
import { type Lamports, lamports, NO_TOKENS, rawTokens, smaller, sum } from "../../../protocol/solana/money";
import { TOKEN_PROGRAMS } from "../../../protocol/solana/programs";
import { associatedAccount } from "../../chain/encoding/addresses";
import type { ChainTransaction } from "../../chain/encoding/transaction";
import { type Fill, NO_COSTS } from "../../positions/ledger";
import { EventDecoder } from "../../venues/decoding";
import { wrappedSolOf } from "../../venues/token-instructions";
import type { PendingOrder } from "../order-store";

export function feeOnlyFill({ signature }: PendingOrder, slot: number, networkFee: Lamports, at: string): Fill {
  return { kind: "fee", signature, slot, tokens: NO_TOKENS, ...NO_COSTS, networkFee, at };
}

/**
 * What a confirmed transaction did to the wallet, read from its balances. The parts always add up to the wallet's
 * change in SOL, whatever the venue's events say. The events only split it into swap, fee and other costs.
 */
export function readFill(order: PendingOrder, wallet: Address, tx: ChainTransaction, at: string): Fill {
  const feeOnly = feeOnlyFill(order, tx.slot, lamports(tx.fee), at);
  if (tx.fault !== null || order.action === "transfer") return feeOnly;

  const gainOf = (address: Address): bigint => {
    const { before = 0n, after = 0n } = tx.lamports.get(address) ?? {};
    return after - before;
  };
  const holdings = TOKEN_PROGRAMS.map((program) => associatedAccount(wallet, order.mint, program));
  // Only the token account is ever closed again. What other new accounts take is a cost.
  const deposits = sum(holdings.map(gainOf));
  if (order.action === "close") {
    // Cashback that is claimed along with the rent is a fee coming back, so it is a negative cost.
    const cashback = gainOf(wallet) + gainOf(wrappedSolOf(wallet)) + tx.fee + deposits;
    return { ...feeOnly, rent: lamports(deposits), otherCost: lamports(-cashback) };
  }

  const heldIn = (balances: ChainTransaction["tokensAfter"]): bigint =>
    sum(balances.filter(({ account }) => holdings.includes(account)).map(({ amount }) => amount));
  const isBuy = order.action === "buy";
  const direction = isBuy ? 1n : -1n;
  // Wrapped SOL that the wallet already had is unwrapped by a pool swap, and is no part of the trade.
  const spent = -(gainOf(wallet) + gainOf(wrappedSolOf(wallet))) - tx.fee - deposits;

  // An aggregator's route may pass through a venue that we decode, but that venue's figures are only one leg of it.
  const events = venueTraits(order.venue).readable ? new EventDecoder().fromTransaction(tx) : [];
  const trades = events.flatMap((event) =>
    event.kind === "trade" && event.mint === order.mint && event.trader === wallet ? event : [],
  );
  const moved = (spent - BigInt(order.tip_lamports) - BigInt(order.platform_fee_lamports)) * direction;
  // What a buy cost beyond its amount went into accounts along its route, and is no part of its price.
  const fromBalances = isBuy ? smaller(moved, BigInt(order.amount_in ?? moved)) : moved;
  const swap = trades.length > 0 ? sum(trades.map(({ traderQuote }) => traderQuote)) : fromBalances;
  return {
    ...feeOnly,
    kind: order.action,
    tokens: rawTokens((heldIn(tx.tokensAfter) - heldIn(tx.tokensBefore)) * direction),
    swap: lamports(swap > 0n ? swap : 0n),
    venueFee: lamports(sum(trades.map(({ fee }) => fee))),
    otherCost: lamports(spent - (swap > 0n ? swap : 0n) * direction),
    rent: lamports(deposits),
  };
}
