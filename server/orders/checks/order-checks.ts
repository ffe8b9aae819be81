import type { Settings } from "../../../protocol/accounts/settings";
import type { Clock } from "../../../protocol/base/clock";
import { Refusal } from "../../../protocol/base/errors";
import type { Address } from "../../../protocol/solana/address";
import { lamports, type Lamports, larger, NO_LAMPORTS, smaller, solText } from "../../../protocol/solana/money";
import type { UserSettings } from "../../accounts/user-settings";
import { networkFee } from "../../chain/encoding/template";
import type { Rent } from "../../chain/rent";
import type { Sender } from "../../chain/senders/sender";
import { TOKEN_ACCOUNT_BYTES } from "../../chain/tokens";
import type { Execution } from "../../execution/execution";
import { exitLanding, mostOf, withSender } from "../../execution/landing";
import type { OrderStore } from "../../execution/order-store";
import type { Outbox } from "../../execution/outbox";
import type { CheckedSwap, SwapTerms } from "../../execution/swap";
import type { Prices } from "../../market/prices/prices";
import type { PositionStore } from "../../positions/position-store";
import { isoTime } from "../../store/database";
import { isPaper, type TradingWallet, type Wallets } from "../../wallets/wallets";
import { quotedDraftOf } from "../drafts";
import type { SwapIntent } from "../intent";
import { outOfSol } from "../partial-sale";
import type { RoutedSwap } from "../routing/router";
import { type Ready, upFront } from "../swap-terms";
import type { BuyLimits } from "./buy-limits";
import { CAP_WINDOW_MS, checkCaps } from "./caps";

interface Parts {
  execution: Pick<Execution, "balancesOf">;
  orders: OrderStore;
  outbox: Outbox;
  positionStore: PositionStore;
  wallets: Wallets;
  settings: UserSettings;
  prices: Prices;
  limits: BuyLimits;
  rent: Rent;
  sender?: Sender;
  clock: Clock;
}

/** What the checks need that may take a request to get. For an armed order it is all in memory. */
interface CheckInputs {
  settings: Settings;
  /** The rent of `RESERVE_ACCOUNT_BYTES`. */
  reserveRent: Lamports;
}

const TRIES_PER_EXIT = 3n;
/** A pool sale borrows the rent of a wrapped SOL account while it runs. */
const RESERVE_ACCOUNT_BYTES = TOKEN_ACCOUNT_BYTES;
export const FROZEN_HOLDING = "The coin's issuer has frozen this holding, so it cannot be sold.";

const COSTS_OF_A_BUY = "fees, rent and the reserve for exits";

function tooLittleSol(wallet: TradingWallet, needed: bigint, free: bigint, counting: string): Refusal {
  const figures = `this needs ${solText(needed)}, and ${wallet.name} has ${solText(larger(0n, free))} free`;
  return new Refusal("wallet.insufficientFunds", `Not enough SOL: with ${counting} ${figures}.`);
}

/** Decides whether a swap may be sent. */
export class OrderChecks {
  constructor(private readonly parts: Parts) {}

  async inputsFor(wallet: TradingWallet): Promise<CheckInputs> {
    const [settings, reserveRent] = await Promise.all([
      this.parts.settings.of(wallet.userId),
      this.parts.rent.of(RESERVE_ACCOUNT_BYTES),
      this.parts.execution.balancesOf(wallet).ensureKnown(),
    ]);
    return { settings, reserveRent };
  }

  /** What the order's API key has spent towards its daily cap. Any other order reads nothing. */
  async spentByKey({ caps, side }: SwapIntent, wallet: TradingWallet): Promise<bigint> {
    const { orders, clock } = this.parts;
    return caps && side === "buy"
      ? orders.spentByKey(caps.keyId, isoTime(clock.now() - CAP_WINDOW_MS), isPaper(wallet))
      : 0n;
  }

  /** Call it under the wallet's lock, and submit the result with no wait between. Throws a refusal. */
  approve(intent: SwapIntent, routed: RoutedSwap, inputs: CheckInputs, spent: bigint, receivedAt: number): CheckedSwap {
    const { wallet, swap } = routed;
    // The wallet may have been deleted while the order waited for the lock.
    this.parts.wallets.require(intent.userId, wallet.id);
    intent.confirm?.();
    const terms = routed.quote();
    this.check(intent, routed, terms, inputs, spent);
    // eslint-disable-next-line no-restricted-syntax -- The one place that makes a checked swap.
    return { draft: quotedDraftOf(intent, receivedAt, routed, terms), wallet, swap, terms } as CheckedSwap;
  }

  /** Throws the first reason not to send. `spent` comes from `spentByKey`. */
  check(intent: SwapIntent, ready: Ready, terms: SwapTerms, inputs: CheckInputs, spent: bigint): void {
    const { execution, limits } = this.parts;
    const { wallet, coin, swap } = ready;
    const { settings } = inputs;
    if (intent.caps) checkCaps(intent.caps, terms, spent);
    const balances = execution.balancesOf(wallet);
    const held = balances.lamports ?? 0n;
    const needed = upFront(terms, swap) + swap.walletMinimum;
    if (balances.holding(intent.mint)?.frozen) throw new Refusal("position.frozen", FROZEN_HOLDING);

    if (intent.side === "buy") {
      limits.check(wallet, intent.mint, terms.amountIn, settings);
      if (coin.mint.canFreeze && !intent.allowFreezable) {
        throw new Refusal(
          "coin.freezable",
          "This coin's issuer can freeze your holding, and you could then never sell it.",
        );
      }
      const free = this.freeLamports(wallet);
      const withReserve = this.neededForBuy(ready, terms, inputs);
      if (free < withReserve) throw tooLittleSol(wallet, withReserve, free, COSTS_OF_A_BUY);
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

  /** The SOL that no pending order has reserved. */
  freeLamports(wallet: TradingWallet): bigint {
    const { execution, outbox } = this.parts;
    return larger(0n, (execution.balancesOf(wallet).lamports ?? 0n) - outbox.reservedLamports(wallet.id));
  }

  /** A buy's amount, less whatever the wallet lacks for it. No cost rises as the amount falls, so that much passes. */
  affordablePart(ready: Ready, terms: SwapTerms, inputs: CheckInputs): Lamports {
    const free = this.freeLamports(ready.wallet);
    const costs = this.neededForBuy(ready, terms, inputs) - terms.amountIn;
    if (free <= costs) throw tooLittleSol(ready.wallet, costs, free, COSTS_OF_A_BUY);
    return lamports(smaller(terms.amountIn, free - costs));
  }

  private neededForBuy(
    { wallet, coin, swap }: Ready,
    terms: SwapTerms,
    { settings, reserveRent }: CheckInputs,
  ): bigint {
    return upFront(terms, swap) + swap.walletMinimum + this.exitFees(wallet, settings, coin.mint.address) + reserveRent;
  }

  /** The SOL that a wallet should keep so that its open positions can still be sold. */
  async exitReserve(wallet: TradingWallet): Promise<Lamports> {
    const { settings, rent } = this.parts;
    const fees = this.exitFees(wallet, await settings.of(wallet.userId));
    return fees === 0n ? NO_LAMPORTS : lamports(fees + (await rent.of(RESERVE_ACCOUNT_BYTES)) + (await rent.of(0)));
  }

  /** The fees of a few exits for each coin that the wallet holds or is buying. */
  private exitFees(wallet: TradingWallet, settings: Settings, buying?: Address): Lamports {
    const { positionStore, outbox, prices, sender } = this.parts;
    const mints = new Set<Address>();
    for (const { mint, position } of positionStore.openIn(wallet.id))
      if (position?.bought || prices.peek(mint)?.pool) mints.add(mint);
    for (const { action, mint } of outbox.pendingOf(wallet.id)) if (action === "buy") mints.add(mint);
    if (buying) mints.add(buying);
    const perTry = networkFee(NO_LAMPORTS) + mostOf(withSender(exitLanding(settings), sender));
    return lamports(BigInt(mints.size) * TRIES_PER_EXIT * perTry);
  }
}
