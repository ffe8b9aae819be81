import { z } from "zod";
import { shortAddress } from "../../../protocol/solana/address";
import { toSol } from "../../../protocol/solana/money";
import type { Halts } from "../../accounts/halts";
import type { UserSettings } from "../../accounts/user-settings";
import type { SolPrice } from "../../chain/sol-price";
import type { AccountWatcher } from "../../chain/subscriptions/account-watcher";
import type { Execution } from "../../execution/execution";
import type { PricedCoin } from "../../market/prices/prices";
import type { TradedPosts } from "../../orders/traded-posts";
import type { PositionStore } from "../../positions/position-store";
import type { Database } from "../../store/database";
import type { Wallets } from "../../wallets/wallets";
import { nextOrderId } from "../attempts";
import type { Automation, Storage } from "../kind";
import { Runner, type RunnerParts } from "../runner";
import { decideExits, type ExitEvent } from "./decide-exits";
import type { ExitFacts, ExitSale } from "./due-sale";
import { dueLevelSchema, type ExitState } from "./exit-state";
import { exitSwap } from "./exit-swap";

export interface ExitRunnerParts {
  db: Database;
  positionStore: PositionStore;
  wallets: Wallets;
  halts: Halts;
  tradedPosts: TradedPosts;
  settings: UserSettings;
  solPrice: SolPrice;
  watcher: AccountWatcher;
  execution: Pick<Execution, "balancesOf" | "hurrySales">;
}

/** Its id is the position's. */
export type PositionExits = Automation<ExitState>;
export type ExitRunner = Runner<ExitState, ExitFacts, ExitEvent, ExitSale>;

/** A rising price sets a new peak on every tick, so changes are written in batches. */
const SAVE_DELAY_MS = 100;

export const marketCapPerPriceOf = (coin: PricedCoin | undefined, { lastUsd }: SolPrice): number | null =>
  coin && lastUsd ? toSol(coin.mint.supply) * lastUsd : null;

/** Connects `decideExits` to the rest of the server. */
export function createExitRunner(parts: ExitRunnerParts, runnerParts: RunnerParts): ExitRunner {
  const { db, positionStore, wallets, halts, tradedPosts, settings, solPrice, watcher, execution } = parts;
  const { prices, outbox, clock } = runnerParts;

  function observe(exits: PositionExits): ExitFacts {
    const { id, userId, walletId, mint } = exits;
    const { position, lastTradeSlot } = positionStore.get(walletId, mint);
    const coin = prices.peek(mint);
    const pool = coin?.pool ?? null;
    const isTrading = outbox.pendingOf(walletId, mint).some(({ action }) => action !== "close");
    const wallet = isTrading ? wallets.get(walletId) : undefined;
    return {
      position: position?.id === id ? position : null,
      // Asked even with no time limit, so that one which is set after the machine's clock has changed counts rightly.
      heldMs: position?.boughtAt ? runner.msSince(exits, position.boughtAt) : 0,
      isPostDeleted: tradedPosts.isDeleted(position?.context.postId),
      haltedAt: halts.of(userId),
      pool,
      marketCapPerPrice: marketCapPerPriceOf(coin, solPrice),
      isPriceCurrent: coin?.status === "live" && pool !== null && !watcher.isBehind(pool.address, lastTradeSlot),
      ownTrade: wallet ? { walletTokens: execution.balancesOf(wallet).holding(mint)?.amount } : null,
      nowMs: clock.monotonic(),
    };
  }

  const runner: ExitRunner = new Runner<ExitState, ExitFacts, ExitEvent, ExitSale>(
    {
      name: "an exit",
      decide: decideExits,
      observe,
      async toSwap(exits, sale) {
        const { userId, walletId, mint } = exits;
        execution.hurrySales(wallets.require(userId, walletId), mint);
        const saved = await settings.of(userId);
        const { position } = positionStore.get(walletId, mint);
        return position && exitSwap(exits.state, sale, { position, coin: prices.peek(mint), settings: saved });
      },
      planSchema: z.array(dueLevelSchema).default([]),
      warningOf: ({ id, mint, state }) => ({
        id: `obstacle:${nextOrderId(id, state.attempts)}`,
        title: `An exit cannot be sent: ${prices.peek(mint)?.mint.label?.symbol || shortAddress(mint)}`,
      }),
      storage: exitStorage(db),
    },
    runnerParts,
  );
  return runner;
}

function exitStorage(database: Database): Storage<ExitState> {
  return {
    storedPart: ({ saved }) => saved,
    delayMs: SAVE_DELAY_MS,
    write: (changed) =>
      database.transaction().execute(async (db) => {
        for (const { id, state } of changed) {
          const memory = JSON.stringify(state.saved);
          const insert = db.insertInto("guards").values({ position_id: id, memory });
          await insert.onConflict((conflict) => conflict.column("position_id").doUpdateSet({ memory })).execute();
        }
      }),
  };
}
