import { type Cancel, together } from "../../../protocol/base/clock";
import { Refusal } from "../../../protocol/base/errors";
import { shortAddress } from "../../../protocol/solana/address";
import { rawTokens } from "../../../protocol/solana/money";
import type { Override, Protection } from "../../../protocol/trading/automation";
import { levelsOf } from "../../../protocol/trading/levels";
import type { ExitLevels } from "../../../protocol/trading/strategy";
import type { Rpc } from "../../chain/rpc";
import type { Heartbeat } from "../../chain/subscriptions/heartbeat";
import type { StoredOrder } from "../../execution/order-store";
import type { MarketFeed } from "../../market/feed/market-feed";
import type { Book } from "../../positions/ledger";
import { isoTime } from "../../store/database";
import { readStored } from "../../store/read-stored";
import type { OrdersTable } from "../../store/schema";
import { watchCreatorLevels } from "./creator-level";
import type { AutomationKind } from "../kind";
import type { RunnerParts } from "../runner";
import type { UnreadableRows } from "../../store/unreadable-rows";
import { buyPlanSchema } from "./buy-plan";
import type { ExitEvent } from "./decide-exits";
import { isUnderPanic } from "./due-sale";
import type { ExitIndex } from "./exit-index";
import {
  createExitRunner,
  type ExitRunner,
  type ExitRunnerParts,
  marketCapPerPriceOf,
  type PositionExits,
} from "./exit-runner";
import { newExitState, type SavedExits, savedExitsSchema } from "./exit-state";
import { keepingUnnamed } from "./levels";
import { PostLevel, type PostLevelParts } from "./post-level";
import { toProtection } from "./protection-view";
import { RestoreCheck, takesNewCost } from "./restore-check";
import { requireWholeLevels, type Strategies } from "./strategies";

interface Parts extends ExitRunnerParts, PostLevelParts {
  exitIndex: ExitIndex;
  strategies: Strategies;
  unreadable: UnreadableRows;
  feed: Pick<MarketFeed, "observed">;
  rpc: Rpc;
  heartbeat: Heartbeat;
}

/** Keeps one automation for each open position, and tells it of the trades and edits that concern it. */
export class Exits implements AutomationKind {
  readonly runner: ExitRunner;
  readonly postLevel: PostLevel;
  private readonly restoreCheck: RestoreCheck;

  constructor(
    private readonly parts: Parts,
    private readonly runnerParts: RunnerParts,
  ) {
    this.runner = createExitRunner(parts, runnerParts);
    this.postLevel = new PostLevel(parts, this.runner);
    const { db, positionStore, wallets, execution, rpc } = parts;
    const { prices, outbox, notices, clock, log } = runnerParts;
    this.restoreCheck = new RestoreCheck({
      runner: this.runner,
      db,
      positionStore,
      wallets,
      execution,
      rpc,
      prices,
      outbox,
      notices,
      clock,
      log,
    });
  }

  async load(): Promise<void> {
    const { db, wallets, positionStore } = this.parts;
    const open = wallets.all().flatMap(({ id }) => positionStore.openIn(id));
    const rows = await db.selectFrom("guards").selectAll().execute();
    const stored = new Map(rows.map(({ position_id, memory }) => [position_id, memory]));
    const damaged = new Map<string, string | null>();
    for (const book of open) {
      const id = book.position?.id ?? "";
      const json = stored.get(id) ?? "{}";
      const saved = readStored(savedExitsSchema, json);
      if (!saved) damaged.set(id, json);
      this.followPosition(book, saved);
    }
    for (const id of stored.keys()) {
      if (!this.runner.get(id)) await db.deleteFrom("guards").where("position_id", "=", id).execute();
    }
    for (const { subject, plan, created_at } of await this.runner.loadAttempts()) {
      // Exits that were set after that sale stay on. Otherwise each start would turn them off again.
      if (subject && created_at >= (this.runner.get(subject)?.state.saved.overriddenAt ?? ""))
        damaged.set(subject, plan);
    }
    for (const [id, json] of damaged) this.turnOffUnreadable(id, json);
    // The server may have crashed after a buy filled, and before the levels that came with it were written.
    const [earliest] = open.flatMap(({ position }) => position?.openedAt ?? []).sort();
    const { orders } = this.runnerParts;
    const buys = earliest === undefined ? [] : await orders.buysWithPlans(earliest);
    for (const buy of await orders.withFills(buys.filter((one) => this.wasMissed(one)))) this.adoptLevels(buy);
  }

  afterRestore(): Promise<void> {
    return this.restoreCheck.suspendAll();
  }

  start(): Cancel {
    const { positionStore, wallets, strategies, halts, feed, watcher, heartbeat, rpc } = this.parts;
    const { outbox, prices, clock, log } = this.runnerParts;
    const { runner } = this;
    return together(
      watchCreatorLevels({ runner, positionStore, prices, feed, watcher, heartbeat, rpc, clock, log }),
      this.postLevel.start(),
      // The runner listens to the outbox first, so that `followOrder` finds the attempt recorded.
      runner.start(),
      this.restoreCheck.start(),
      outbox.updated.listen((order) => this.followOrder(order)),
      positionStore.changed.listen((book) => this.followPosition(book)),
      wallets.removed.listen(({ id }) =>
        positionStore.openIn(id).forEach((book) => this.followPosition({ ...book, position: null })),
      ),
      strategies.changed.listen((userId) => {
        for (const exits of this.ofUser(userId)) {
          const config = strategies.configFor(exits.walletId, exits.state.saved.override);
          runner.dispatch(exits, { type: "strategiesChanged", config });
          runner.markChanged(exits);
        }
      }),
      halts.changed.listen((userId) => this.ofUser(userId).forEach((exits) => runner.tick(exits))),
    );
  }

  viewOf(userId: string): { protections: Protection[] } {
    const { positionStore, wallets, execution, halts, solPrice, tradedPosts } = this.parts;
    const { prices, clock } = this.runnerParts;
    const protections = this.ofUser(userId).flatMap((exits) => {
      const { position } = positionStore.get(exits.walletId, exits.mint);
      const wallet = wallets.get(exits.walletId);
      const coin = prices.peek(exits.mint);
      // A received token is hidden until someone asks for its price.
      if (!wallet || !position || (position.bought === 0n && !coin)) return [];
      const frozen = execution.balancesOf(wallet).holding(exits.mint)?.frozen ?? false;
      const panicked = isUnderPanic(exits.state, position, halts.of(userId));
      const marketCapPerPrice = marketCapPerPriceOf(coin, solPrice);
      const isSolPriceOld = solPrice.usd === null;
      return toProtection(exits, {
        position,
        coin,
        marketCapPerPrice,
        isSolPriceOld,
        isPostDeleted: tradedPosts.isDeleted(position.context.postId),
        postProblem: this.postLevel.problemOf(position.context),
        frozen,
        panicked,
        now: clock.now(),
      });
    });
    return { protections };
  }

  /** Also confirms the exits of a position that has waited since a restore. */
  async override(userId: string, positionId: string, asked: Override): Promise<void> {
    const { strategies } = this.parts;
    const exits = this.require(userId, positionId);
    strategies.requireOverride(userId, asked);
    if (takesNewCost(exits.state, asked)) await this.restoreCheck.setCost(exits);
    const override = keepingUnnamed(exits.state, asked);
    const config = strategies.configFor(exits.walletId, override);
    this.runner.dispatch(exits, { type: "overridden", override, config, at: isoTime(this.runnerParts.clock.now()) });
    this.runner.markChanged(exits);
    await this.runner.save();
  }

  /** Changes only the levels of the kinds that are named. */
  async setLevels(userId: string, positionId: string, levels: ExitLevels): Promise<void> {
    const exits = this.require(userId, positionId);
    this.runner.dispatch(exits, this.namingEvent(exits, levels));
    this.runner.markChanged(exits);
    await this.runner.save();
  }

  /** Throws if these levels would guard nothing. */
  namingEvent({ walletId, mint, state }: PositionExits, levels: ExitLevels): ExitEvent {
    requireWholeLevels(levels);
    if (levelsOf(levels).length === 0) throw new Refusal("request.invalid", "Name at least one level.");
    if (state.saved.restored)
      throw new Refusal("request.invalid", "This position's exits are off since a restore. Confirm them first.");
    if (!this.parts.positionStore.get(walletId, mint).position?.bought)
      throw new Refusal("request.invalid", "These tokens came from outside, so no trigger sells them.");
    return { type: "levelsNamed", levels, at: isoTime(this.runnerParts.clock.now()) };
  }

  require(userId: string, positionId: string): PositionExits {
    const exits = this.runner.get(positionId);
    if (exits?.userId !== userId) throw new Refusal("position.unknown", "You have no open position with that id.");
    return exits;
  }

  ofUser(userId: string): PositionExits[] {
    const { wallets, positionStore, exitIndex } = this.parts;
    return wallets
      .of(userId)
      .flatMap(({ id }) => positionStore.openIn(id).flatMap(({ mint }) => exitIndex.get(id, mint) ?? []));
  }

  /** Guessing could sell by levels that the user had removed, or fire a level twice. */
  private turnOffUnreadable(positionId: string, stored: string | null): void {
    const { strategies, unreadable } = this.parts;
    const exits = this.runner.get(positionId);
    if (!exits) return;
    const { userId, walletId, mint } = exits;
    const at = isoTime(this.runnerParts.clock.now());
    const override = { source: "none" } as const;
    this.runner.dispatch(exits, { type: "overridden", override, config: strategies.configFor(walletId, override), at });
    const title = `Exits are off: ${shortAddress(mint)}`;
    const body = "This position's stored exits could not be read. It has none until you set them again.";
    unreadable.report(stored, { userId, walletId, id: `${positionId}:${at}`, title, body, mint });
  }

  private followPosition({ walletId, mint, position }: Book, saved: SavedExits = {}): void {
    const { wallets, strategies, exitIndex } = this.parts;
    const known = exitIndex.get(walletId, mint);
    if (known && known.id === position?.id) return this.runner.markChanged(known);
    if (known) {
      exitIndex.delete(known);
      this.runner.remove(known);
    }
    const wallet = wallets.get(walletId);
    if (!position || !wallet) return;
    const state = newExitState(strategies.configFor(walletId, saved.override), saved);
    const exits = { id: position.id, userId: wallet.userId, walletId, mint, state };
    exitIndex.add(exits);
    this.runner.add(exits);
  }

  /** Any order of the position's wallet in its coin, whoever placed it. */
  private followOrder(order: StoredOrder): void {
    const { action, status, trade_id: tradeId, mint } = order;
    const exits = this.parts.exitIndex.get(order.wallet_id, mint);
    if (!exits) return;
    if (action === "buy" && status === "filled") {
      this.adoptLevels(order);
      this.runner.dispatch(exits, { type: "buyFilled" });
    }
    this.runner.markChanged(exits);
    if (action !== "sell") return;
    if (status !== "pending")
      return this.runner.dispatch(exits, { type: "saleSettled", tradeId, filled: status === "filled" });
    const held = this.parts.positionStore.get(exits.walletId, mint).position?.bought ?? 0n;
    const pool = this.runnerParts.prices.peek(mint)?.pool ?? null;
    this.runner.dispatch(exits, { type: "saleSent", tradeId, sold: rawTokens(order.amount_in ?? 0n), held, pool });
  }

  private wasMissed({ wallet_id, mint, settled_at }: OrdersTable): boolean {
    const exits = this.parts.exitIndex.get(wallet_id, mint);
    if (!exits || settled_at === null) return false;
    const openedAt = this.parts.positionStore.get(exits.walletId, mint).position?.openedAt ?? "";
    return settled_at >= openedAt && settled_at > (exits.state.saved.overriddenAt ?? "");
  }

  /** A buy's plan is the exit levels that were sent with it. */
  private adoptLevels({ trade_id, wallet_id, mint, plan, created_at, settled_at, fill }: StoredOrder): void {
    const exits = this.parts.exitIndex.get(wallet_id, mint);
    if (!exits || plan === null || settled_at === null) return;
    const read = readStored(buyPlanSchema, plan);
    if (!read) {
      const title = `A buy's exits are not armed: ${shortAddress(mint)}`;
      const body = "The exits that were sent with the buy could not be read. Set them again.";
      const { userId, walletId } = exits;
      return this.parts.unreadable.report(plan, { userId, walletId, id: trade_id, title, body, mint });
    }
    const isFirstBuy = this.parts.positionStore.get(exits.walletId, mint).position?.boughtAt === fill?.at;
    const buy = { walletId: exits.walletId, placedAt: created_at, at: settled_at, isFirstBuy };
    this.runner.dispatch(exits, this.parts.strategies.eventOfBuy(read, buy));
  }
}
