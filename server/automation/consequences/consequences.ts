import { isDeepStrictEqual } from "node:util";
import type { z } from "zod";
import type { Clock } from "../../../protocol/base/clock";
import { Refusal } from "../../../protocol/base/errors";
import { type Address, shortAddress } from "../../../protocol/solana/address";
import { percentToBps, shareOf } from "../../../protocol/solana/money";
import type { changeSchema, Override } from "../../../protocol/trading/automation";
import type { Consequence } from "../../../protocol/trading/consequence";
import type { SolPrice } from "../../chain/sol-price";
import type { Prices } from "../../market/prices/prices";
import { applyFill, balanceOf } from "../../positions/ledger";
import type { TradedPosts } from "../../orders/traded-posts";
import type { PositionStore } from "../../positions/position-store";
import { isoTime } from "../../store/database";
import type { Wallets } from "../../wallets/wallets";
import type { UserSettings } from "../../accounts/user-settings";
import type { PositionExits } from "../exits/exit-runner";
import { newExitState } from "../exits/exit-state";
import type { Exits } from "../exits/exits";
import { armedLevels, keepingUnnamed } from "../exits/levels";
import { costFill, takesNewCost } from "../exits/restore-check";
import { type Draft, requireStrategyLevels, requireWholeLevels, type Strategies } from "../exits/strategies";
import type { AcceptedRequest } from "../resting/decide-resting";
import { marketCapUsd } from "../resting/resting-runner";
import { foresee, type Supposition } from "./foresee";
import { atMultiple } from "./moved-pool";
import { type SupposedOrder, supposeOrder } from "./suppose-order";

interface Parts {
  exits: Exits;
  strategies: Strategies;
  wallets: Wallets;
  settings: UserSettings;
  positionStore: PositionStore;
  prices: Prices;
  tradedPosts: TradedPosts;
  solPrice: SolPrice;
  clock: Clock;
}

/** With `marketCapUsd`, it fills at that market cap. */
type PlannedOrder = SupposedOrder & { walletId: string; tokenAddress: Address; marketCapUsd?: number };
type Change = z.output<typeof changeSchema> | { type: "order"; order: PlannedOrder };

/** Says, for any change, which levels would then be armed and what would be sold at once. It changes nothing. */
export class Consequences {
  constructor(private readonly parts: Parts) {}

  /** One entry for each position that the change concerns. */
  async of(userId: string, change: Change): Promise<Consequence[]> {
    const { exits, strategies, wallets } = this.parts;
    switch (change.type) {
      case "order": {
        // Landing last is as if it were alone, which is worst for a buy's stop. Landing first, the others move its price.
        const alone = await this.ofOrder(userId, { ...change.order, together: undefined });
        return [alone.sale || !change.order.together ? alone : await this.ofOrder(userId, change.order)];
      }
      case "resting":
        return [await this.ofOrder(userId, this.planned(userId, change.order))];
      case "exits":
        strategies.requireOverride(userId, change.override);
        return [this.ofOverride(exits.require(userId, change.positionId), change.override)];
      case "levels": {
        const position = exits.require(userId, change.positionId);
        return [this.answer(position, { events: [exits.namingEvent(position, change.levels)] })];
      }
      case "editStrategy": {
        const edited = { ...strategies.require(userId, change.strategyId), ...change.change };
        requireStrategyLevels(edited);
        return this.ofDraft(userId, { strategies: new Map([[edited.id, edited]]) });
      }
      case "deleteStrategy":
        return this.ofDraft(userId, {
          strategies: new Map([[strategies.require(userId, change.strategyId).id, null]]),
        });
      case "assign": {
        const assigned = new Map(Object.entries(change.strategyIds));
        for (const [walletId, strategyId] of assigned) {
          wallets.require(userId, walletId);
          if (strategyId !== null) strategies.require(userId, strategyId);
        }
        return this.ofDraft(userId, { assigned });
      }
      case "resume":
        return exits
          .ofUser(userId)
          .map((one) => this.answer(one, { events: [], facts: { haltedAt: null } }))
          .filter(({ droppedSale }) => droppedSale);
    }
  }

  /** The market cap that is this far from the present one, to five figures. */
  async marketCapAfter(mint: Address, changePercent: number): Promise<number> {
    const { prices, solPrice } = this.parts;
    const present = marketCapUsd(await prices.tradable(mint), solPrice.usd);
    if (present === null) throw new Refusal("chain.unavailable", "The market cap is unknown at present.");
    return Number((present * (1 + changePercent / 100)).toPrecision(5));
  }

  private answer(exits: PositionExits, supposition: Supposition): Consequence {
    const { walletId, mint, state } = exits;
    const symbol = this.parts.prices.peek(mint)?.mint.label?.symbol || shortAddress(mint);
    const { runner, postLevel } = this.parts.exits;
    const facts = runner.factsOf(exits);
    // A buy may give the position its post.
    const context = (supposition.facts?.position ?? facts.position)?.context;
    const isPostDeleted = this.parts.tradedPosts.isDeleted(context?.postId);
    const outcome = foresee(state, facts, { ...supposition, facts: { ...supposition.facts, isPostDeleted } });
    const watchesPost = context && outcome.armed.some(({ id }) => id === "post_deleted");
    return { walletId, mint, symbol, ...outcome, warning: watchesPost ? postLevel.problemOf(context) : null };
  }

  private ofOverride(exits: PositionExits, asked: Override): Consequence {
    const { strategies, positionStore, prices, clock } = this.parts;
    const override = keepingUnnamed(exits.state, asked);
    const at = isoTime(clock.now());
    const config = strategies.configFor(exits.walletId, override);
    const book = positionStore.get(exits.walletId, exits.mint);
    const pool = prices.peek(exits.mint)?.pool;
    const fill = pool && takesNewCost(exits.state, override) ? costFill(book, pool, at) : null;
    const facts = fill
      ? { position: applyFill(book, fill).position, ...(!book.position?.bought && { heldMs: 0 }) }
      : {};
    return this.answer(exits, { events: [{ type: "overridden", override, config, at }], facts });
  }

  private ofDraft(userId: string, draft: Draft): Consequence[] {
    const { strategies, positionStore } = this.parts;
    return this.parts.exits.ofUser(userId).flatMap((exits) => {
      const { walletId, mint, state } = exits;
      if (!positionStore.get(walletId, mint).position?.bought) return [];
      const config = strategies.configFor(walletId, state.saved.override, draft);
      const answer = this.answer(exits, { events: [{ type: "strategiesChanged", config }] });
      const isSame = isDeepStrictEqual([config, answer.armed], [state.config, armedLevels(state)]);
      return isSame ? [] : answer;
    });
  }

  private planned(userId: string, request: AcceptedRequest): PlannedOrder {
    const walletId = this.parts.wallets.require(userId, request.walletId).id;
    if (request.side === "buy") return { ...request, walletId, amountIn: BigInt(request.amountLamports) };
    const held = balanceOf(this.parts.positionStore.get(walletId, request.tokenAddress).position);
    return { ...request, walletId, amountIn: shareOf(held, percentToBps(request.amount)) };
  }

  private async ofOrder(userId: string, order: PlannedOrder): Promise<Consequence> {
    const { exits, strategies, positionStore, prices, solPrice, clock } = this.parts;
    const { walletId, tokenAddress: mint } = order;
    requireWholeLevels(order.exits ?? {});
    const plan = order.side === "buy" && strategies.planOfBuy(await this.parts.settings.of(userId), order);
    const coin = await prices.tradable(mint);
    const present = marketCapUsd(coin, solPrice.usd);
    const pool = order.marketCapUsd && present ? atMultiple(coin.pool, order.marketCapUsd / present) : coin.pool;
    const book = positionStore.get(walletId, mint);
    const unopened = { id: "", userId, walletId, mint, state: newExitState(strategies.configFor(walletId)) };
    const at = isoTime(clock.now());
    const { events, facts } = supposeOrder(order, book, pool, at, (isFirstBuy) =>
      plan ? [strategies.eventOfBuy(plan, { walletId, placedAt: at, at, isFirstBuy })] : [],
    );
    const isPriceCurrent = order.marketCapUsd ? present !== null : coin.status === "live";
    const subject = exits.runner.get(book.position?.id ?? "") ?? unopened;
    return this.answer(subject, { events, facts: { ...facts, isPriceCurrent } });
  }
}
