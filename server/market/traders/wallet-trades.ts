import type { Address } from "../../../protocol/solana/address";
import { sum } from "../../../protocol/solana/money";
import type { ChainTransaction } from "../../chain/encoding/transaction";
import { venueOfProgram } from "../../venues";
import { EventDecoder } from "../../venues/decoding";
import { MONEY } from "../../venues/quote-mints";
import { CALL_LINE, LOG_TRUNCATED } from "../../venues/raw-events";
import type { MarketEvent, Traded } from "../../venues/venue";

/** What a wallet held of one coin, before and after a transaction. */
export interface HoldingChange {
  before: bigint;
  after: bigint;
}

/** All that one wallet bought, or sold, of one coin in one transaction. */
export interface WalletTrade extends Pick<Traded, "mint" | "side" | "quoteMint" | "traderQuote" | "unixTime"> {
  /** Absent from a buy that was read from logs alone. */
  holding?: HoldingChange;
}

const decoder = new EventDecoder();
const tradesAmong = (events: MarketEvent[]): Traded[] =>
  events.flatMap((event) => (event.kind === "trade" && !MONEY.includes(event.mint) ? event : []));

/** A router may split one trade between several pools. */
function joined(trades: Traded[]): WalletTrade[] {
  const firsts = trades.filter((trade) => trade === trades.find(({ mint }) => mint === trade.mint));
  return firsts.map(({ mint, side, quoteMint, unixTime }) => {
    const parts = trades.filter((part) => part.mint === mint && part.quoteMint === quoteMint);
    return { mint, side, quoteMint, unixTime, traderQuote: sum(parts.map(({ traderQuote }) => traderQuote)) };
  });
}

export function holdingChangeIn(transaction: ChainTransaction, wallet: Address, mint: Address): HoldingChange {
  const total = (balances: ChainTransaction["tokensAfter"]): bigint =>
    sum(balances.filter((one) => one.owner === wallet && one.mint === mint).map(({ amount }) => amount));
  return { before: total(transaction.tokensBefore), after: total(transaction.tokensAfter) };
}

/** The wallet's trades, where a successful transaction's logs tell them. Undefined if it must be fetched. */
export function walletTradesInLogs(logs: readonly string[], wallet: Address): WalletTrade[] | undefined {
  const called = logs.flatMap((line) => venueOfProgram(CALL_LINE.exec(line)?.[1] ?? "") ?? []);
  // A pool's logs do not name its coin, and no logs tell what share of a holding was sold.
  if (logs.includes(LOG_TRUNCATED) || called.some(({ stage, tradesInLogs }) => stage === "pool" || !tradesInLogs))
    return undefined;
  const trades = tradesAmong(decoder.fromLogs(logs));
  return trades.every(({ trader, side }) => trader === wallet && side === "buy") ? joined(trades) : undefined;
}

/**
 * A trade is the wallet's if the venue names it, or if it signed for a router that traded from an account of its own.
 * Its holding must have moved the same way, which leaves out a coin that a route only passed through.
 */
export function walletTradesIn(transaction: ChainTransaction, wallet: Address): WalletTrade[] {
  const { signers } = transaction;
  const own = tradesAmong(decoder.fromTransaction(transaction)).filter(({ trader, mint, side }) => {
    const { before, after } = holdingChangeIn(transaction, wallet, mint);
    const isRouted = signers.includes(wallet) && !signers.includes(trader);
    return (trader === wallet || isRouted) && (side === "buy" ? after > before : after < before);
  });
  return joined(own).map((trade) => ({ ...trade, holding: holdingChangeIn(transaction, wallet, trade.mint) }));
}

/** How much of a holding went, such as "50%". Only the whole of it is "100%". */
export function shareText({ before, after }: HoldingChange): string {
  const tenths = Number(((before - after) * 2_000n + before) / (2n * before));
  return tenths === 0 ? "under 0.1%" : `${(after === 0n ? tenths : Math.min(tenths, 999)) / 10}%`;
}
