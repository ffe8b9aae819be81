import type { Settings } from "../../../protocol/accounts/settings";
import { Refusal } from "../../../protocol/base/errors";
import type { Address } from "../../../protocol/solana/address";
import { larger, type Lamports, lamports, NO_LAMPORTS, solText } from "../../../protocol/solana/money";
import { networkFee } from "../../chain/encoding/template";
import type { Sender } from "../../chain/senders/sender";
import { TOKEN_ACCOUNT_BYTES } from "../../chain/tokens";
import { exitLanding, mostOf, withSender } from "../../execution/landing";
import type { Outbox } from "../../execution/outbox";
import type { Prices } from "../../market/prices/prices";
import type { PositionStore } from "../../positions/position-store";
import type { Balances } from "../../wallets/balances";
import type { TradingWallet } from "../../wallets/wallets";
import type { SwapIntent } from "../intent";
import { outOfSol } from "../partial-sale";
import { type Ready, type SwapTerms, upFront } from "../swap-terms";
import type { BuyLimits } from "./buy-limits";

export interface CheckParts {
  positionStore: PositionStore;
  outbox: Outbox;
  balances: Balances;
  prices: Prices;
  limits: BuyLimits;
  sender?: Sender;
}

const TRIES_PER_EXIT = 3n;
/** A pool sale borrows the rent of a wrapped SOL account while it runs. */
export const RESERVE_ACCOUNT_BYTES = TOKEN_ACCOUNT_BYTES;
export const FROZEN_HOLDING = "The coin's issuer has frozen this holding, so it cannot be sold.";

/** The fees of a few exits for each coin that the wallet holds or is buying. */
export function exitFees(
  { positionStore, outbox, prices, sender }: CheckParts,
  wallet: TradingWallet,
  settings: Settings,
  buying?: Address,
): Lamports {
  const mints = new Set([
    ...positionStore
      .openIn(wallet.id)
      .flatMap(({ mint, position }) => (position?.bought || prices.peek(mint)?.pool ? mint : [])),
    ...outbox.pendingOf(wallet.id).flatMap(({ action, mint }) => (action === "buy" ? mint : [])),
    ...(buying ? [buying] : []),
  ]);
  const perTry = networkFee(NO_LAMPORTS) + mostOf(withSender(exitLanding(settings), sender));
  return lamports(BigInt(mints.size) * TRIES_PER_EXIT * perTry);
}

function tooLittleSol(wallet: TradingWallet, needed: bigint, free: bigint, counting: string): Refusal {
  const figures = `this needs ${solText(needed)}, and ${wallet.name} has ${solText(larger(0n, free))} free`;
  return new Refusal("wallet.insufficientFunds", `Not enough SOL: with ${counting} ${figures}.`);
}

/** Throws the first reason not to send. `reserveRent` is the rent of `RESERVE_ACCOUNT_BYTES`. */
export function checkOrder(
  parts: CheckParts,
  intent: SwapIntent,
  ready: Ready,
  terms: SwapTerms,
  settings: Settings,
  reserveRent: Lamports,
): void {
  const { wallet, coin, swap } = ready;
  const balances = parts.balances.of(wallet);
  const held = balances.lamports ?? 0n;
  const needed = upFront(terms, swap) + swap.walletMinimum;
  if (balances.holding(intent.mint)?.frozen) throw new Refusal("position.frozen", FROZEN_HOLDING);

  if (intent.side === "buy") {
    parts.limits.check(intent.userId, intent.mint, terms.amountIn, settings);
    if (coin.mint.canFreeze && !intent.allowFreezable) {
      throw new Refusal(
        "coin.freezable",
        "This coin's issuer can freeze your holding, and you could then never sell it.",
      );
    }
    const free = held - parts.outbox.reservedLamports(wallet.id);
    const withReserve = needed + exitFees(parts, wallet, settings, intent.mint) + reserveRent;
    if (free < withReserve) throw tooLittleSol(wallet, withReserve, free, "fees, rent and the reserve for exits");
    if (terms.expectedOut === 0n) throw new Refusal("order.tooSmall", "That amount is too small to buy anything.");
  } else if (terms.unsold && terms.expectedOut <= networkFee(terms.priorityFee) + terms.tip) {
    throw outOfSol();
  } else if (held < needed) {
    // Other orders' reservations are cautious estimates, so they never hold up a sale.
    throw tooLittleSol(wallet, needed, held, "fees and rent");
  }
  if (terms.minOut > terms.expectedOut) {
    throw new Refusal("order.priceMoved", "The price has moved: the order would return less than its minimum.");
  }
}
