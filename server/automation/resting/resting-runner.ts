import { z } from "zod";
import { percentToBps, SOL_DECIMALS } from "../../../protocol/solana/money";
import { savedTerms } from "../../../protocol/trading/presets";
import type { Halts } from "../../accounts/halts";
import type { UserSettings } from "../../accounts/user-settings";
import type { SolPrice } from "../../chain/sol-price";
import { exitLanding, manualLanding } from "../../execution/landing";
import type { PricedCoin } from "../../market/prices/prices";
import { requirePayable } from "../../orders/partial-sale";
import { balanceOf } from "../../positions/ledger";
import type { PositionStore } from "../../positions/position-store";
import type { Database } from "../../store/database";
import type { Wallets } from "../../wallets/wallets";
import { failuresIn } from "../attempts";
import { exitSlippage } from "../exits/retries";
import type { Strategies } from "../exits/strategies";
import type { Automation, Storage, Swap } from "../kind";
import { Runner, type RunnerParts } from "../runner";
import {
  decideResting,
  type RestingEvent,
  type RestingFacts,
  type RestingState,
  type RestingTrade,
} from "./decide-resting";

export interface RestingParts {
  db: Database;
  positionStore: PositionStore;
  wallets: Wallets;
  halts: Halts;
  settings: UserSettings;
  strategies: Strategies;
  solPrice: SolPrice;
}

export type RestingRunner = Runner<RestingState, RestingFacts, RestingEvent, RestingTrade>;

export function marketCapUsd(coin: PricedCoin | undefined, solUsd: number | null): number | null {
  if (coin?.status !== "live" || !coin.pool || solUsd === null) return null;
  return ((coin.pool.price * Number(coin.mint.supply)) / 10 ** SOL_DECIMALS) * solUsd;
}

/** Connects `decideResting` to the rest of the server. */
export function createRestingRunner(parts: RestingParts, runnerParts: RunnerParts): RestingRunner {
  const { db, positionStore, wallets, halts, solPrice } = parts;
  const { prices, clock } = runnerParts;

  /** A resting sale gets an exit's slippage and fees. A resting buy gets a manual buy's. */
  async function toSwap(order: Automation<RestingState>, { reason, ...trade }: RestingTrade): Promise<Swap> {
    const settings = await parts.settings.of(order.userId);
    const { request, attempts } = order.state;
    const chosen = request.slippagePercentage === undefined ? undefined : percentToBps(request.slippagePercentage);
    const labels = { origin: "resting", postId: request.postId } as const;
    if (trade.side === "buy") {
      const buy = request.side === "buy" ? request : {};
      const preferences = savedTerms(settings, { ...buy, side: "buy" });
      return {
        ...trade,
        ...labels,
        preset: request.side === "buy" ? request.preset : undefined,
        slippage: chosen ?? percentToBps(preferences.slippagePercentage),
        landing: manualLanding({ ...preferences, ...request.fees }, settings),
        automation: { reason, plan: parts.strategies.planOfBuy(settings, buy) },
      };
    }
    const pool = prices.peek(order.mint)?.pool;
    if (pool) requirePayable(pool, balanceOf(positionStore.get(order.walletId, order.mint).position));
    return {
      ...trade,
      ...labels,
      slippage: chosen ?? exitSlippage(settings, failuresIn(attempts).length),
      landing: exitLanding(settings, request.fees),
      automation: { reason, planIfShort: (unsold) => ({ unsold }) },
    };
  }

  return new Runner<RestingState, RestingFacts, RestingEvent, RestingTrade>(
    {
      name: "a resting order",
      decide: decideResting,
      observe: ({ userId, walletId, mint }) => ({
        marketCapUsd: marketCapUsd(prices.peek(mint), solPrice.usd),
        halted: halts.of(userId) !== null,
        walletExists: wallets.get(walletId) !== undefined,
        positionId: positionStore.get(walletId, mint).position?.id,
        nowMs: clock.monotonic(),
      }),
      toSwap,
      planSchema: z.unknown(),
      warningOf: ({ id, state: { row } }) => ({
        id: `ended:${id}`,
        title: `Resting order ${row.status}: ${row.symbol}`,
      }),
      storage: restingStorage(db),
    },
    runnerParts,
  );
}

function restingStorage(db: Database): Storage<RestingState> {
  return {
    storedPart: ({ row }) => row,
    async write(changed) {
      for (const { user_id, id, status, note } of changed.map(({ state }) => state.row)) {
        const update = db.updateTable("resting_orders").set({ status, note });
        await update.where("user_id", "=", user_id).where("id", "=", id).execute();
      }
    },
  };
}
