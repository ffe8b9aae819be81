import { Refusal } from "../../protocol/base/errors";
import { type Lamports, lamports, larger, lessSlippage, NO_LAMPORTS, smaller } from "../../protocol/solana/money";
import type { TradeCaps } from "../accounts/caller";
import { networkFee } from "../chain/encoding/template";
import type { FeeMarket } from "../chain/senders/fee-market";
import type { Execution } from "../execution/execution";
import { followFees, isBundle, type Landing, priceLanding } from "../execution/landing";
import type { Outbox } from "../execution/outbox";
import type { PlatformFees } from "../execution/platform-fees";
import type { ArmedSwap, SwapTerms } from "../execution/swap";
import type { TradableCoin } from "../market/prices/prices";
import type { PositionStore } from "../positions/position-store";
import { payablePart } from "../venues/sale-cap";
import type { Pool } from "../venues/venue";
import type { TradingWallet } from "../wallets/wallets";
import type { SwapIntent } from "./intent";
import { type SaleSize, tokensToSell } from "./sizing";
import { poolFor } from "../wallets/balances";

/** A swap that is built, with the pool that it is to be quoted against. */
export interface Ready {
  wallet: TradingWallet;
  coin: TradableCoin;
  swap: ArmedSwap;
}

export interface TermsParts {
  positionStore: PositionStore;
  outbox: Outbox;
  execution: Pick<Execution, "balancesOf">;
  feeMarket: FeeMarket;
  platformFees: PlatformFees;
}

export function saleAmount(
  { positionStore, outbox }: TermsParts,
  size: SaleSize,
  { wallet, coin }: { wallet: TradingWallet; coin: Pick<TradableCoin, "mint" | "pool"> },
  costs: Lamports,
): bigint {
  const mint = coin.mint.address;
  const { position } = positionStore.get(wallet.id, mint);
  if (position) return tokensToSell(size, position, outbox.reservedTokens(wallet.id, mint), coin.pool, costs);
  const buying = outbox.pendingOf(wallet.id, mint).some(({ action }) => action === "buy");
  throw new Refusal(
    "position.none",
    buying ? "The buy is still confirming." : `${wallet.name} holds none of this coin.`,
  );
}

/** The fast sender is worth its tip only to an order this many times as large. */
const LEAST_ORDER_IN_TIPS = 10n;

/** All that an order's figures depend on, apart from the order. */
export interface TermsFacts {
  /** As the wallet meets it. */
  pool: Pool;
  /** The priority fee and the tip that the order would like to pay. */
  bids: Landing;
  /** The SOL that the wallet has beyond the least network fee and the swap's deposits. */
  spare: bigint;
  /** The amount to swap, if sending it costs this much. */
  amountFor: (costs: Lamports) => bigint;
  platformFeeOn: PlatformFees["on"];
}

type Asked = Pick<SwapIntent, "side" | "slippage" | "minOut" | "landing" | "caps">;

/** `sized` is the amount, where a quote has already fixed it. */
export function termsOf(parts: TermsParts, intent: SwapIntent, ready: Ready, sized?: bigint): SwapTerms {
  const { wallet, coin, swap } = ready;
  const funds = parts.execution.balancesOf(wallet);
  followFees(intent.landing, parts.feeMarket, coin.pool);
  return quoteTerms(intent, {
    pool: poolFor(funds, coin.mint.address, coin.pool),
    bids: priceLanding(intent.landing, parts.feeMarket, swap.computeUnits),
    spare: (funds.lamports ?? 0n) - networkFee(NO_LAMPORTS) - swap.deposits - swap.walletMinimum,
    amountFor: (costs) =>
      sized ?? (intent.side === "buy" ? intent.amount : saleAmount(parts, intent.size, ready, costs)),
    platformFeeOn: (amount) => parts.platformFees.on(amount),
  });
}

/** It is pure, so that a replay's orders get the same figures. */
export function quoteTerms(intent: Asked, facts: TermsFacts): SwapTerms {
  const { landing, side, caps } = intent;
  const { bids, spare } = facts;
  const { tip, priorityFee: bid } = bids;
  // Only the tip counts in a bundle.
  let priorityFee = isBundle(landing, side) ? NO_LAMPORTS : bid;
  // A wallet that is nearly out of SOL sells with what priority it can pay for, rather than not at all.
  if (side === "sell") priorityFee = smaller(priorityFee, lamports(larger(0n, spare)));
  // A protected order needs no priority fee, so it is cut to fit an API key's cap rather than refused.
  if (caps && landing.tip) priorityFee = smaller(priorityFee, lamports(larger(0n, caps.tip - tip)));

  let terms = quoted(intent, facts, { priorityFee, tip });
  if (!landing.tip && tip > 0n && !suitsSender(terms, spare, caps))
    terms = quoted(intent, facts, { priorityFee, tip: NO_LAMPORTS });
  if (side === "buy" || terms.priorityFee + terms.tip < terms.expectedOut / 2n) return terms;
  // Fees would take half of this sale, so it goes to the nodes with no tip and a smaller priority fee.
  const capped = { priorityFee: smaller(priorityFee, lamports(terms.expectedOut / 4n)), tip: NO_LAMPORTS };
  return quoted(intent, facts, capped);
}

/** An order that does not suit the fast sender goes to the nodes alone. It is never refused over the sender's tip. */
function suitsSender(terms: SwapTerms, spare: bigint, caps: TradeCaps | undefined): boolean {
  const { side, amountIn, unspent = 0n, expectedOut, minOut, priorityFee, tip, platformFee } = terms;
  // Senders take no transaction that pays no priority fee.
  if (priorityFee === 0n || (caps && tip + priorityFee > caps.tip)) return false;
  if (side === "buy") return amountIn - unspent >= tip * LEAST_ORDER_IN_TIPS;
  const affordable = minOut + spare >= priorityFee + tip + platformFee;
  return affordable && expectedOut - networkFee(priorityFee) >= tip * LEAST_ORDER_IN_TIPS;
}

function quoted(
  intent: Asked,
  { pool, amountFor, platformFeeOn }: TermsFacts,
  { priorityFee, tip }: Landing,
): SwapTerms {
  const wanted = amountFor(lamports(networkFee(priorityFee) + tip));
  const amountIn = intent.side === "sell" ? payablePart(pool, wanted) : wanted;
  const unsold = wanted - amountIn;
  const { amountOut: expectedOut, feeLamports: venueFee, unspent } = pool.quote(intent.side, amountIn);
  const minOut = intent.minOut ?? lessSlippage(expectedOut, intent.slippage);
  const fees = platformFeeOn(intent.side === "buy" ? amountIn - (unspent ?? 0n) : expectedOut);
  return { side: intent.side, amountIn, expectedOut, minOut, venueFee, unspent, unsold, priorityFee, tip, ...fees };
}

/** The SOL that the wallet must have before the order runs. A sale pays its tip and fee out of its proceeds. */
export function upFront({ side, amountIn, priorityFee, tip, platformFee, minOut }: SwapTerms, swap: ArmedSwap): bigint {
  const payments = tip + platformFee;
  return (
    networkFee(priorityFee) + swap.deposits + (side === "buy" ? amountIn + payments : larger(0n, payments - minOut))
  );
}

/** How much worse than the spot price the order trades, before fees, in percent. */
export function priceImpact(terms: SwapTerms, spotPrice: number): number {
  const { side, amountIn, expectedOut, venueFee, unspent = 0n } = terms;
  const ratio =
    side === "buy"
      ? Number(amountIn - unspent - venueFee) / (Number(expectedOut) * spotPrice) - 1
      : 1 - Number(expectedOut + venueFee) / (Number(amountIn) * spotPrice);
  return Number.isFinite(ratio) ? Math.max(0, ratio * 100) : 0;
}
