import type { Address } from "../../protocol/address";
import { Refusal } from "../../protocol/errors";
import { type Bps, type Lamports, lamports, lessSlippage, solText } from "../../protocol/money";
import type { Blockhash, Blockhashes } from "../chain/blockhashes";
import { networkFee } from "../chain/template";
import type { Prices, TradableCoin } from "../market/prices";
import type { Balances } from "../wallets/balances";
import type { TradingWallet, Wallets } from "../wallets/wallets";
import type { ArmedSwap, Armory } from "./armory";
import type { Books } from "./books";
import type { StoredOrder } from "./order-store";
import type { OrderDraft, Outbox } from "./outbox";
import { type SaleSize, tokensToSell } from "./sizing";

/** An order with nothing left to look up in the user's settings. */
export type SwapIntent = {
  userId: string;
  tradeId: string;
  fingerprint: string;
  /** The primary wallet, if left out. */
  walletId?: string;
  mint: Address;
  slippage: Bps;
  /** Replaces the slippage. */
  minOut?: bigint;
  priorityFee: Lamports;
} & ({ side: "buy"; amount: Lamports } | { side: "sell"; size: SaleSize });

interface Parts {
  outbox: Outbox;
  armory: Armory;
  books: Books;
  prices: Prices;
  wallets: Wallets;
  balances: Balances;
  blockhashes: Blockhashes;
}

/** Checks, quotes and sends buys and sales, whether a key or a trigger asked for them. */
export class SwapDesk {
  constructor(private readonly parts: Parts) {}

  /** The SOL that a wallet should keep so that its open positions can still be sold. */
  exitReserve(wallet: TradingWallet): Promise<Lamports> {
    const open = this.parts.books.of(wallet.id).filter(({ position }) => position).length;
    return Promise.resolve(lamports(BigInt(open) * 5_000_000n));
  }

  /** Makes a coin's next order quick. */
  async arm(wallet: TradingWallet, mint: Address): Promise<void> {
    const { armory, prices, balances } = this.parts;
    const [{ pool }] = await Promise.all([prices.tradable(mint), balances.of(wallet).ensureKnown()]);
    await armory.arm(wallet, pool, "buy");
    await armory.arm(wallet, pool, "sell");
  }

  /** Resolves with the order as stored, a refused one too. Rejects only when it could not be stored under its id. */
  async place(intent: SwapIntent, precheck?: () => void): Promise<StoredOrder> {
    const { outbox, wallets, prices, balances, blockhashes } = this.parts;
    const { userId, tradeId, fingerprint, mint, side } = intent;
    const draft: OrderDraft = { user_id: userId, trade_id: tradeId, action: side, fingerprint, mint };
    if (intent.side === "buy") draft.amount_in = intent.amount.toString();
    try {
      const wallet = wallets.require(userId, intent.walletId);
      draft.wallet_id = wallet.id;
      precheck?.();
      // When the order is armed, none of these waits for the node.
      const [, , blockhash] = await Promise.all([
        prices.tradable(mint),
        balances.of(wallet).ensureKnown(),
        blockhashes.fresh(),
      ]);
      return await outbox.inTurn(wallet.id, () => this.checkAndSend(intent, draft, wallet, blockhash));
    } catch (error) {
      if (!(error instanceof Refusal) || error.code === "order.conflict") throw error;
      const known = prices.peek(mint)?.mint;
      return outbox.refuse(
        { ...draft, symbol: known?.label?.symbol ?? null, decimals: known?.decimals ?? null },
        error,
      );
    }
  }

  private async checkAndSend(
    intent: SwapIntent,
    draft: OrderDraft,
    wallet: TradingWallet,
    blockhash: Blockhash,
  ): Promise<StoredOrder> {
    const { outbox, armory, prices } = this.parts;
    const { side, priorityFee } = intent;
    let coin = prices.requireTradable(intent.mint);
    let swap = armory.peek(wallet, coin.pool, side);
    while (!swap) {
      await armory.arm(wallet, coin.pool, side);
      coin = prices.requireTradable(intent.mint);
      swap = armory.peek(wallet, coin.pool, side);
    }

    const amountIn = intent.side === "buy" ? intent.amount : this.saleAmount(intent.size, wallet, coin, priorityFee);
    const reserved = this.requireFunds(wallet, swap, side === "buy" ? amountIn : null, priorityFee);
    const { amountOut } = coin.pool.quote(side, amountIn);
    if (side === "buy" && amountOut === 0n)
      throw new Refusal("order.tooSmall", "That amount is too small to buy anything.");
    if (intent.minOut !== undefined && intent.minOut > amountOut) {
      throw new Refusal("order.priceMoved", "The price has moved: the order would return less than its minimum.");
    }
    const minOut = intent.minOut ?? lessSlippage(amountOut, intent.slippage);
    const details = {
      symbol: coin.mint.label?.symbol ?? null,
      decimals: coin.mint.decimals,
      venue: coin.pool.venue,
      amount_in: amountIn.toString(),
      expected_out: amountOut.toString(),
      min_out: minOut.toString(),
      reserved_lamports: reserved.toString(),
    };
    const terms = { blockhash, unitLimit: swap.computeUnits, priorityFee, amounts: { amountIn, minOut } };
    return outbox.send({ ...draft, ...details }, { wallet, template: swap.template, ...terms });
  }

  private saleAmount(
    size: SaleSize,
    wallet: TradingWallet,
    { mint, pool }: TradableCoin,
    priorityFee: Lamports,
  ): bigint {
    const { outbox, books } = this.parts;
    const { position } = books.get(wallet.id, mint.address);
    if (position) {
      return tokensToSell(
        size,
        position,
        outbox.reservedTokens(wallet.id, mint.address),
        pool,
        networkFee(priorityFee),
      );
    }
    const buying = outbox.pendingOf(wallet.id, mint.address).some(({ action }) => action === "buy");
    throw new Refusal(
      "position.none",
      buying ? "The buy is still confirming." : `${wallet.name} holds none of this coin.`,
    );
  }

  /** Returns the SOL to reserve. Other orders' reservations are cautious estimates, so they never hold up a sale. */
  private requireFunds(wallet: TradingWallet, swap: ArmedSwap, spend: bigint | null, priorityFee: Lamports): bigint {
    const { outbox, balances } = this.parts;
    const costs = networkFee(priorityFee) + swap.deposits;
    const free = (balances.of(wallet).lamports ?? 0n) - (spend === null ? 0n : outbox.reservedLamports(wallet.id));
    const needed = (spend ?? 0n) + costs + swap.walletMinimum;
    if (free >= needed) return (spend ?? 0n) + costs;
    const have = solText(free > 0n ? free : 0n);
    throw new Refusal(
      "wallet.insufficientFunds",
      `Not enough SOL: with fees and rent this needs ${solText(needed)}, and ${wallet.name} has ${have} free.`,
    );
  }
}
