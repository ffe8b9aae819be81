import type { Settings } from "../../protocol/accounts/settings";
import type { Clock } from "../../protocol/base/clock";
import { Refusal } from "../../protocol/base/errors";
import { Signal } from "../../protocol/base/signal";
import type { Address } from "../../protocol/solana/address";
import { type Lamports, lamports, NO_LAMPORTS } from "../../protocol/solana/money";
import type { Preview } from "../../protocol/trading/order";
import type { UserSettings } from "../accounts/user-settings";
import type { Blockhash, Blockhashes } from "../chain/blockhashes";
import { networkFee } from "../chain/encoding/template";
import type { Rent } from "../chain/rent";
import type { Mint } from "../chain/tokens";
import { followFees, manualLanding, routeOf, withSender } from "../execution/landing";
import { detailsOf, draftOf } from "../execution/order-draft";
import type { OrderStore, StoredOrder } from "../execution/order-store";
import { isoTime } from "../store/database";
import type { TradingWallet, Wallets } from "../wallets/wallets";
import { CAP_WINDOW_MS, checkCaps } from "./checks/caps";
import { checkOrder, type CheckParts, exitFees, RESERVE_ACCOUNT_BYTES } from "./checks/order-checks";
import type { SwapIntent } from "./intent";
import { cutShort, MAYHEM_WARNING, saleWarnings } from "./partial-sale";
import type { AggregatorSwaps } from "./routing/jupiter/router";
import type { SwapTemplates } from "./routing/swap-templates";
import { priceImpact, type Ready, type SwapTerms, termsOf, type TermsParts, upFront } from "./swap-terms";

interface Parts extends CheckParts, TermsParts {
  store: OrderStore;
  swapTemplates: SwapTemplates;
  /** For the coins that no venue of our own trades. */
  aggregator?: AggregatorSwaps;
  wallets: Wallets;
  settings: UserSettings;
  blockhashes: Blockhashes;
  rent: Rent;
  clock: Clock;
}

/** What an order needs that may take a request to get. When it is armed, none of it does. */
interface Gathered {
  wallet: TradingWallet;
  settings: Settings;
  reserveRent: Lamports;
  /** Set if the order goes through the aggregator. */
  via?: Via;
}

interface Via {
  aggregator: AggregatorSwaps;
  mint: Mint;
}

/** Sends an order that has been prepared, or resolves with null if it must be prepared again. */
type Dispatch = (at: { spent: bigint; blockhash: Blockhash; receivedAt: number }) => Promise<StoredOrder | null>;

const MOST_PREPARATIONS = 3;

/** Checks, quotes and sends buys and sales, whether a key or a trigger asked for them. */
export class OrderService {
  /** Whether exits are watching a holding. A manual sale of one is given a short life, so that it cannot hold up a stop. */
  isGuarded: (walletId: string, mint: Address) => boolean = () => false;
  /** Someone is getting ready to trade a coin. */
  readonly considered = new Signal<{ wallet: TradingWallet; mint: Address }>();

  constructor(private readonly parts: Parts) {}

  /** The SOL that a wallet should keep so that its open positions can still be sold. */
  async exitReserve(wallet: TradingWallet): Promise<Lamports> {
    const { settings, rent } = this.parts;
    const fees = exitFees(this.parts, wallet, await settings.of(wallet.userId));
    return fees === 0n ? NO_LAMPORTS : lamports(fees + (await rent.of(RESERVE_ACCOUNT_BYTES)) + (await rent.of(0)));
  }

  /** Makes a coin's next order quick. */
  async arm(wallet: TradingWallet, mint: Address): Promise<void> {
    const { swapTemplates, prices, balances, settings, feeMarket } = this.parts;
    if (await this.parts.aggregator?.mintOf(mint)) return;
    const [{ pool }, saved] = await Promise.all([
      prices.tradable(mint),
      settings.of(wallet.userId),
      balances.of(wallet).ensureKnown(),
    ]);
    const landing = manualLanding(saved.tradingPreferences, saved);
    followFees(landing, feeMarket, pool);
    for (const side of ["buy", "sell"] as const)
      await swapTemplates.arm({ wallet, pool, side, tipped: landing.tip !== undefined });
    this.considered.emit({ wallet, mint });
  }

  async preview(asked: SwapIntent): Promise<Preview> {
    const intent = { ...asked, landing: withSender(asked.landing, this.parts.sender) };
    const gathered = await this.gather(intent);
    const spent = await this.spentByKey(intent);
    this.considered.emit({ wallet: gathered.wallet, mint: intent.mint });
    const show = async (ready: Ready, terms: SwapTerms, prove?: () => Promise<unknown>): Promise<Preview> => {
      const { wallet, coin, swap } = ready;
      let refusal: Preview["refusal"] = null;
      try {
        this.check(intent, ready, terms, gathered, spent);
        await prove?.();
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        refusal = error.body;
      }
      return {
        mint: intent.mint,
        symbol: coin.mint.label?.symbol ?? null,
        decimals: coin.mint.decimals,
        walletId: wallet.id,
        venue: coin.pool.venue,
        amountIn: terms.amountIn.toString(),
        unspentLamports: (terms.unspent ?? 0n).toString(),
        expectedOut: terms.expectedOut.toString(),
        minOut: terms.minOut.toString(),
        priceImpactPercent: priceImpact(terms, coin.pool.price),
        venueFeeLamports: terms.venueFee.toString(),
        networkFeeLamports: networkFee(terms.priorityFee).toString(),
        tipLamports: terms.tip.toString(),
        platformFeeLamports: terms.platformFee.toString(),
        rentLamports: (intent.side === "buy" ? swap.deposits : 0n).toString(),
        warnings: intent.side === "buy" && coin.pool.mayhem ? [MAYHEM_WARNING] : saleWarnings(terms.unsold),
        refusal,
      };
    };
    const { wallet, via } = gathered;
    if (!via) return this.whenArmed(intent, wallet, (ready) => show(ready, termsOf(this.parts, intent, ready)));
    const quoted = await via.aggregator.quote(intent, wallet, via.mint, true);
    return show(quoted.ready, quoted.terms, () => via.aggregator.prove(quoted));
  }

  /** Resolves with the order as stored, a refused one too. Rejects only when it could not be stored under its id. */
  async place(intent: SwapIntent, precheck?: () => void): Promise<StoredOrder> {
    const { outbox, wallets, prices, clock } = this.parts;
    const receivedAt = clock.now();
    let walletId: string | null = null;
    try {
      walletId = wallets.require(intent.userId, intent.walletId).id;
      precheck?.();
      return await this.send({ ...intent, walletId }, receivedAt);
    } catch (error) {
      if (!(error instanceof Refusal) || error.code === "order.conflict") throw error;
      return outbox.refuse(
        { ...draftOf(intent, receivedAt, prices.peek(intent.mint)?.mint), wallet_id: walletId },
        error,
      );
    }
  }

  /** Like `place`, but a refusal is thrown and not stored: a trigger will ask again under the same id. */
  async send(asked: SwapIntent, receivedAt = this.parts.clock.now()): Promise<StoredOrder> {
    const { outbox, blockhashes, wallets, sender } = this.parts;
    const intent = { ...asked, landing: withSender(asked.landing, sender) };
    const { id: walletId } = wallets.require(intent.userId, intent.walletId);
    const brief = intent.landing.urgent || (intent.side === "sell" && this.isGuarded(walletId, intent.mint));
    const [gathered] = await Promise.all([this.gather({ ...intent, walletId }), blockhashes.fresh()]);
    const inTurn = (dispatch: Dispatch): Promise<StoredOrder | null> => {
      const inWalletsTurn = async (): Promise<StoredOrder | null> => {
        const spent = await this.spentByKey(intent);
        const blockhash = await (brief ? blockhashes.shortLived() : blockhashes.fresh());
        return outbox.inTurn(walletId, () => dispatch({ spent, blockhash, receivedAt }));
      };
      // Limits span a user's wallets, so buys also take turns by user.
      return intent.side === "buy" ? outbox.inTurn(`buys of ${intent.userId}`, inWalletsTurn) : inWalletsTurn();
    };
    const armed: Dispatch = (at) =>
      this.whenArmed(intent, gathered.wallet, (ready) => this.checkAndSend(intent, ready, gathered, at));
    const { via } = gathered;
    for (let tries = 0; tries < MOST_PREPARATIONS; tries++) {
      const order = await inTurn(
        via ? await via.aggregator.paced(intent, () => this.prepare(intent, gathered, via)) : armed,
      );
      if (order) return order;
    }
    throw new Refusal("position.none", "Other orders kept changing the holding while this sale was being quoted.");
  }

  /** Everything slow about an order through the aggregator happens here, before it takes its turn. */
  private async prepare(intent: SwapIntent, gathered: Gathered, { aggregator, mint }: Via): Promise<Dispatch> {
    const quoted = await aggregator.quote(intent, gathered.wallet, mint);
    // A plain reason, such as too little SOL, comes before a failed simulation.
    this.check(intent, quoted.ready, quoted.terms, gathered, await this.spentByKey(intent));
    const ready = { ...quoted.ready, swap: await aggregator.prove(quoted) };
    return async (at) => (quoted.stillFits() ? this.checkAndSend(intent, ready, gathered, at, quoted.terms) : null);
  }

  private async gather(intent: SwapIntent): Promise<Gathered> {
    const { wallets, balances, settings, rent } = this.parts;
    const wallet = wallets.require(intent.userId, intent.walletId);
    const [via, saved, reserveRent] = await Promise.all([
      this.armOrRefer(intent, wallet),
      settings.of(intent.userId),
      rent.of(RESERVE_ACCOUNT_BYTES),
      balances.of(wallet).ensureKnown(),
    ]);
    return { wallet, settings: saved, reserveRent, via };
  }

  private async armOrRefer(intent: SwapIntent, wallet: TradingWallet): Promise<Via | undefined> {
    const { prices, swapTemplates, aggregator } = this.parts;
    const mint = aggregator && (await aggregator.mintOf(intent.mint));
    if (mint) return { aggregator, mint };
    const { pool } = await prices.tradable(intent.mint);
    await swapTemplates.arm({ wallet, pool, side: intent.side, tipped: intent.landing.tip !== undefined });
    return undefined;
  }

  private async spentByKey({ caps, side }: SwapIntent): Promise<bigint> {
    const { store, clock } = this.parts;
    return caps && side === "buy" ? store.spentByKey(caps.keyId, isoTime(clock.now() - CAP_WINDOW_MS)) : 0n;
  }

  /** Runs `use` on the pool as it is at that very instant, with no wait between. */
  private async whenArmed<Result>(
    { mint, side, landing }: SwapIntent,
    wallet: TradingWallet,
    use: (ready: Ready) => Result | Promise<Result>,
  ): Promise<Result> {
    const { prices, swapTemplates } = this.parts;
    for (;;) {
      const coin = prices.requireTradable(mint);
      const kind = { wallet, pool: coin.pool, side, tipped: landing.tip !== undefined };
      const swap = swapTemplates.peek(kind);
      if (swap) return use({ wallet, coin, swap });
      await swapTemplates.arm(kind);
    }
  }

  private check(
    intent: SwapIntent,
    ready: Ready,
    terms: SwapTerms,
    { settings, reserveRent }: Gathered,
    spent: bigint,
  ): void {
    if (intent.caps) checkCaps(intent.caps, terms, spent);
    checkOrder(this.parts, intent, ready, terms, settings, reserveRent);
  }

  private checkAndSend(
    intent: SwapIntent,
    ready: Ready,
    gathered: Gathered,
    at: Parameters<Dispatch>[0],
    simulated?: SwapTerms,
  ): Promise<StoredOrder> {
    const { wallet, coin, swap } = ready;
    // The wallet may have been deleted while the order waited for its turn.
    this.parts.wallets.require(intent.userId, wallet.id);
    intent.confirm?.();
    const terms = simulated ?? termsOf(this.parts, intent, ready);
    this.check(intent, ready, terms, gathered, at.spent);
    const draft = Object.assign(draftOf(cutShort(intent, terms.unsold), at.receivedAt, coin.mint), detailsOf(terms), {
      venue: coin.pool.venue,
      route: routeOf(intent.landing, intent.side, terms.tip),
      reserved_lamports: upFront(terms, swap).toString(),
    });
    const { template, computeUnits: unitLimit } = swap;
    return this.parts.outbox.send(draft, {
      wallet,
      template,
      unitLimit,
      blockhash: at.blockhash,
      priorityFee: terms.priorityFee,
      amounts: terms,
    });
  }
}
