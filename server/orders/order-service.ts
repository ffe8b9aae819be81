import type { Clock } from "../../protocol/base/clock";
import { Refusal } from "../../protocol/base/errors";
import { Signal } from "../../protocol/base/signal";
import type { Address } from "../../protocol/solana/address";
import { lamports, larger, shareOf } from "../../protocol/solana/money";
import type { Preview } from "../../protocol/trading/order";
import type { UserSettings } from "../accounts/user-settings";
import type { Sender } from "../chain/senders/sender";
import type { Execution, Lifetime } from "../execution/execution";
import { manualLanding, withSender } from "../execution/landing";
import type { StoredOrder } from "../execution/order-store";
import type { Outbox } from "../execution/outbox";
import type { Namesakes } from "../market/links/namesakes";
import type { Prices } from "../market/prices/prices";
import type { TradingWallet, Wallets } from "../wallets/wallets";
import type { OrderChecks } from "./checks/order-checks";
import { draftOf } from "./drafts";
import type { SwapIntent } from "./intent";
import { toPreview } from "./preview";
import type { Router } from "./routing/router";
import type { TradedPosts } from "./traded-posts";

interface Parts {
  router: Router;
  checks: OrderChecks;
  execution: Execution;
  outbox: Outbox;
  wallets: Wallets;
  settings: UserSettings;
  prices: Prices;
  tradedPosts: TradedPosts;
  namesakes: Namesakes;
  sender?: Sender;
  hasArmedExits: (walletId: string, mint: Address) => boolean;
  buyStaleMs: number;
  clock: Clock;
}

const MOST_PREPARATIONS = 3;

/** Quotes, checks and sends buys and sales, whether a key or a trigger asked for them. */
export class OrderService {
  /** A user has armed or previewed a coin, so an order may follow. */
  readonly considered = new Signal<{ wallet: TradingWallet; mint: Address }>();

  constructor(private readonly parts: Parts) {}

  /** Makes a coin's next order quick. */
  async arm(wallet: TradingWallet, mint: Address): Promise<void> {
    const { router, execution, settings } = this.parts;
    const saved = await settings.of(wallet.userId);
    if (!(await router.arm(wallet, mint, manualLanding(saved.tradingPreferences, saved)))) return;
    await execution.balancesOf(wallet).ensureKnown();
    this.considered.emit({ wallet, mint });
  }

  /** Loads what the wallet's first order would otherwise wait for, whatever its coin. */
  async warmUp(wallet: TradingWallet): Promise<void> {
    const { checks, execution, prices } = this.parts;
    await Promise.all([checks.inputsFor(wallet), prices.warmUp()]);
    execution.warmUp(wallet);
  }

  async preview(asked: SwapIntent): Promise<Preview> {
    const { router, checks, wallets, sender } = this.parts;
    const intent = { ...(await this.sized(asked)), landing: withSender(asked.landing, sender) };
    const wallet = wallets.require(intent.userId, intent.walletId);
    const [route, inputs] = await Promise.all([router.route(intent, wallet), checks.inputsFor(wallet)]);
    const spent = await checks.spentByKey(intent, wallet);
    this.considered.emit({ wallet, mint: intent.mint });
    const swap = await route.preview();
    const terms = swap.quote();
    try {
      checks.check(intent, swap, terms, inputs, spent);
      await swap.verify?.();
      return toPreview(swap, terms, null);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return toPreview(swap, terms, error.body);
    }
  }

  /**
   * Resolves with the order as stored, a refused one too. Rejects only when it could not be stored under its id.
   * `precheck` may refuse the order, or give it exits.
   */
  async place(intent: SwapIntent, precheck?: () => Pick<SwapIntent, "automation">): Promise<StoredOrder> {
    const { outbox, wallets, prices, clock } = this.parts;
    const receivedAt = clock.now();
    let walletId: string | null = null;
    try {
      walletId = wallets.require(intent.userId, intent.walletId).id;
      return await this.send(await this.sized(Object.assign({}, intent, precheck?.(), { walletId })), receivedAt);
    } catch (error) {
      if (!(error instanceof Refusal) || error.code === "order.conflict") throw error;
      const draft = draftOf(this.labelled(intent), receivedAt, prices.peek(intent.mint)?.mint);
      const route = wallets.isPaper(walletId ?? "") ? "paper" : "rpc";
      return outbox.refuse({ ...draft, wallet_id: walletId, route }, error);
    }
  }

  /** Like `place`, but a refusal is thrown and not stored, so that a trigger can ask again under the same id. */
  async send(asked: SwapIntent, receivedAt = this.parts.clock.now()): Promise<StoredOrder> {
    const { router, checks, execution, outbox, wallets, sender, clock } = this.parts;
    const askedAt = Math.min(asked.askedAt ?? Infinity, clock.monotonic());
    const intent = Object.assign(this.labelled(asked), { landing: withSender(asked.landing, sender) });
    const wallet = wallets.require(intent.userId, intent.walletId);
    const lifetime = this.lifetimeOf(intent, wallet);

    // Whatever may need a request is fetched side by side, before any lock is taken.
    const [route, inputs] = await Promise.all([
      router.route(intent, wallet),
      checks.inputsFor(wallet),
      execution.ready(wallet, "usual"),
    ]);
    for (let tries = 0; tries < MOST_PREPARATIONS; tries++) {
      const withSwap = await route.prepare(async (swap) =>
        checks.check(intent, swap, swap.quote(), inputs, await checks.spentByKey(intent, wallet)),
      );
      const order = await this.underBuyLock(intent, async () => {
        const spent = await checks.spentByKey(intent, wallet);
        const submit = await execution.ready(wallet, lifetime);
        return outbox.inTurn(wallet.id, () =>
          withSwap((swap) => {
            if (intent.side === "buy") this.requireFresh(askedAt);
            return submit(checks.approve(intent, swap, inputs, spent, receivedAt));
          }),
        );
      });
      if (order) return order;
    }
    throw new Refusal("position.none", "Other orders kept changing the holding while this sale was being quoted.");
  }

  /** A copy with its labels. They come from memory, since the order is waiting to be sent. */
  private labelled(intent: SwapIntent): SwapIntent {
    const { tradedPosts, namesakes } = this.parts;
    const postAuthor = intent.postId ? tradedPosts.authorOf(intent.postId) : undefined;
    return Object.assign({}, intent, { postAuthor, namesake: namesakes.labelOf(intent.mint) });
  }

  /** Gives a buy of a share of the wallet its amount: that share, or the most that would pass the checks. */
  private async sized(intent: SwapIntent): Promise<SwapIntent> {
    if (intent.side === "sell" || intent.balanceShare === undefined) return intent;
    const { router, checks, wallets, sender, clock } = this.parts;
    const askedAt = intent.askedAt ?? clock.monotonic();
    const wallet = wallets.require(intent.userId, intent.walletId);
    const inputs = await checks.inputsFor(wallet);
    const amount = lamports(larger(1n, shareOf(checks.freeLamports(wallet), intent.balanceShare)));
    const whole = { ...intent, amount, askedAt, landing: withSender(intent.landing, sender) };
    const swap = await (await router.route(whole, wallet)).preview();
    return { ...intent, askedAt, amount: checks.affordablePart(swap, swap.quote(), inputs) };
  }

  /** A late buy would fill at a price that nobody saw. A late sale is still wanted. */
  private requireFresh(askedAt: number): void {
    const { clock, buyStaleMs } = this.parts;
    const ageMs = clock.monotonic() - askedAt;
    if (ageMs <= buyStaleMs) return;
    const age = `${(ageMs / 1_000).toFixed(1)} s`;
    throw new Refusal("order.stale", `The buy was too old to send after ${age}, so nothing was bought.`);
  }

  /** A lost sale keeps its tokens reserved until it expires, and a stop would have to wait for that. */
  private lifetimeOf({ landing, side, mint }: SwapIntent, wallet: TradingWallet): Lifetime {
    return landing.urgent || (side === "sell" && this.parts.hasArmedExits(wallet.id, mint)) ? "short" : "usual";
  }

  /** Limits span a user's wallets, so one user's buys run one at a time. A sale never waits for this lock. */
  private underBuyLock<Result>({ side, userId }: SwapIntent, task: () => Promise<Result>): Promise<Result> {
    return side === "buy" ? this.parts.outbox.inTurn(`buys of ${userId}`, task) : task();
  }
}
