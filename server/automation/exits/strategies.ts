import { nanoid } from "nanoid";
import type { Clock } from "../../../protocol/base/clock";
import { Refusal } from "../../../protocol/base/errors";
import { Signal } from "../../../protocol/base/signal";
import type { Override } from "../../../protocol/trading/automation";
import {
  halfFilledLevel,
  levelsOf,
  MOST_STRATEGIES,
  NOT_FOR_STRATEGIES,
  slotOf,
  STRATEGY_LEVELS,
  toExitLevels,
  withoutLevels,
} from "../../../protocol/trading/levels";
import {
  type ExitLevels,
  exitLevelsSchema,
  type Strategy,
  type StrategyInput,
} from "../../../protocol/trading/strategy";
import { type PresetNumber, presetOf } from "../../../protocol/trading/presets";
import type { Settings } from "../../../protocol/accounts/settings";
import { SerialQueues } from "../../base/queues";
import { type Database, isoTime } from "../../store/database";
import { readStored } from "../../store/read-stored";
import type { TradingWallet } from "../../wallets/wallets";
import type { UnreadableRows } from "../../store/unreadable-rows";
import type { ExitConfig } from "./exit-state";
import type { BuyPlan, FilledBuy } from "./buy-plan";
import type { ExitEvent } from "./decide-exits";

const NO_LEVELS: ExitLevels = withoutLevels(STRATEGY_LEVELS);

export function requireWholeLevels(levels: ExitLevels): void {
  const halfFilled = halfFilledLevel(levels);
  if (halfFilled) throw new Refusal("request.invalid", halfFilled.error);
}

export function requireStrategyLevels(levels: ExitLevels): void {
  requireWholeLevels(levels);
  if (levelsOf(levels).some(({ id }) => id !== slotOf(id))) throw new Refusal("request.invalid", NOT_FOR_STRATEGIES);
}

/** Changes that are only being considered. Null is a deleted strategy, or a wallet with none. */
export interface Draft {
  strategies?: Map<string, Strategy | null>;
  assigned?: Map<string, string | null>;
}

/** Users' strategies, and which wallet follows which. */
export class Strategies {
  /** Carries the user's id. */
  readonly changed = new Signal<string>();
  private readonly byId = new Map<string, { userId: string; strategy: Strategy }>();
  private readonly assigned = new Map<string, string>();
  private readonly edits = new SerialQueues();

  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
  ) {}

  async load(unreadable: Pick<UnreadableRows, "report">): Promise<void> {
    for (const { user_id, levels, ...fields } of await this.db
      .selectFrom("strategies")
      .selectAll()
      .orderBy("created_at")
      .execute()) {
      const read = readStored(exitLevelsSchema, levels);
      this.byId.set(fields.id, { userId: user_id, strategy: { ...NO_LEVELS, ...read, ...fields } });
      if (read) continue;
      const title = `A strategy has no levels: ${fields.name}`;
      const body = "Its stored levels could not be read. It protects nothing until you set them again.";
      unreadable.report(levels, { userId: user_id, id: fields.id, title, body });
    }
    for (const row of await this.db.selectFrom("wallet_strategies").selectAll().execute())
      this.assigned.set(row.wallet_id, row.strategy_id);
  }

  /** The levels of a position in this wallet. If the position's own strategy has been deleted, the wallet's applies. */
  configFor(walletId: string, override: Override = { source: "wallet" }, draft: Draft = {}): ExitConfig {
    if (override.source === "none") return { source: "none", strategyId: null, levels: [] };
    if (override.source === "levels") return { source: "levels", strategyId: null, levels: levelsOf(override.levels) };
    const find = (id: string): Strategy | null | undefined =>
      draft.strategies?.has(id) ? draft.strategies.get(id) : this.byId.get(id)?.strategy;
    const assigned = draft.assigned?.has(walletId) ? draft.assigned : this.assigned;
    const own = override.source === "strategy" ? find(override.strategyId) : undefined;
    const strategy = own ?? find(assigned.get(walletId) ?? "");
    return {
      source: own ? "strategy" : "wallet",
      strategyId: strategy?.id ?? null,
      levels: strategy ? levelsOf(strategy) : [],
    };
  }

  /** A buy's own exits, or else its preset's strategy. If that has been deleted, the buy is refused, not left unguarded. */
  planOfBuy(settings: Settings, { preset, exits }: { preset?: PresetNumber; exits?: ExitLevels }): BuyPlan | undefined {
    const strategyId = preset && presetOf(settings, preset).strategyId;
    if (exits || !strategyId) return exits;
    const strategy = this.byId.get(strategyId)?.strategy;
    if (strategy) return { ...toExitLevels(levelsOf(strategy)), strategyId };
    throw new Refusal(
      "strategy.unknown",
      `The exit strategy of preset ${preset} has been deleted. Choose another in Settings.`,
    );
  }

  /** What a position's exits are told when a buy with this plan fills. */
  eventOfBuy({ strategyId, ...levels }: BuyPlan, { walletId, ...buy }: FilledBuy): ExitEvent {
    if (strategyId === undefined) return { type: "levelsBought", levels, ...buy };
    const override: Override = this.byId.has(strategyId)
      ? { source: "strategy", strategyId }
      : { source: "levels", levels };
    return { type: "strategyBought", override, config: this.configFor(walletId, override), ...buy };
  }

  /** Oldest first. */
  of(userId: string): Strategy[] {
    return [...this.byId.values()].flatMap((entry) => (entry.userId === userId ? entry.strategy : []));
  }

  idForWallet(walletId: string): string | null {
    return this.assigned.get(walletId) ?? null;
  }

  require(userId: string, id: string): Strategy {
    const entry = this.byId.get(id);
    if (entry?.userId !== userId)
      throw new Refusal("strategy.unknown", "You have no strategy with that id. It may have been deleted.");
    return entry.strategy;
  }

  requireOverride(userId: string, override: Override): void {
    if (override.source === "strategy") this.require(userId, override.strategyId);
    if (override.source === "levels") requireWholeLevels(override.levels);
  }

  create(userId: string, input: StrategyInput): Promise<Strategy> {
    return this.edit(userId, () => {
      if (this.of(userId).length >= MOST_STRATEGIES) {
        throw new Refusal("strategy.limit", "You have reached the maximum limit of 5 automation strategies.");
      }
      return this.save(userId, { ...NO_LEVELS, ...input, id: nanoid(), created_at: isoTime(this.clock.now()) });
    });
  }

  /** A field that is left out keeps its value. Null clears it. */
  update(userId: string, id: string, change: Partial<StrategyInput>): Promise<Strategy> {
    return this.edit(userId, () => this.save(userId, { ...this.require(userId, id), ...change }));
  }

  remove(userId: string, id: string): Promise<void> {
    return this.edit(userId, async () => {
      this.require(userId, id);
      await this.db.deleteFrom("strategies").where("id", "=", id).execute();
      this.byId.delete(id);
      for (const [walletId, strategyId] of this.assigned) if (strategyId === id) this.assigned.delete(walletId);
    });
  }

  assign({ id: wallet_id, userId }: TradingWallet, strategyId: string | null): Promise<void> {
    return this.edit(userId, async () => {
      if (strategyId === null) {
        await this.db.deleteFrom("wallet_strategies").where("wallet_id", "=", wallet_id).execute();
        this.assigned.delete(wallet_id);
        return;
      }
      const strategy_id = this.require(userId, strategyId).id;
      const insert = this.db.insertInto("wallet_strategies").values({ wallet_id, strategy_id });
      await insert.onConflict((conflict) => conflict.column("wallet_id").doUpdateSet({ strategy_id })).execute();
      this.assigned.set(wallet_id, strategy_id);
    });
  }

  private edit<Result>(userId: string, change: () => Promise<Result>): Promise<Result> {
    return this.edits.run(userId, async () => {
      const result = await change();
      this.changed.emit(userId);
      return result;
    });
  }

  private async save(userId: string, strategy: Strategy): Promise<Strategy> {
    const { id, name, created_at, ...levels } = strategy;
    requireStrategyLevels(levels);
    const editable = { name, levels: JSON.stringify(levels) };
    const insert = this.db.insertInto("strategies").values({ id, user_id: userId, created_at, ...editable });
    await insert.onConflict((conflict) => conflict.column("id").doUpdateSet(editable)).execute();
    this.byId.set(id, { userId, strategy });
    return strategy;
  }
}
