import { z } from "zod";
import type { Settings } from "../../../protocol/accounts/settings";
import { coinLabel } from "../../../protocol/market/coin-label";
import { shortAddress } from "../../../protocol/solana/address";
import { wholeDollars } from "../../../protocol/solana/money";
import type { CoinAlert } from "../../../protocol/trading/coin-alert";
import type { SolPrice } from "../../chain/sol-price";
import type { Namesakes } from "../../market/links/namesakes";
import { type Database } from "../../store/database";
import { venueById } from "../../venues";
import { marketCapUsd } from "../resting/resting-runner";
import { Runner, type RunnerParts } from "../runner";
import type { AlertPrices } from "./alert-prices";
import { type Alert, type AlertState, isOfHolding } from "./alert-state";
import { alertStorage } from "./alert-store";
import { type AlertEvent, type AlertFacts, decideAlert } from "./decide-alert";

export interface AlertRunnerParts {
  db: Database;
  solPrice: SolPrice;
  namesakes: Namesakes;
}

interface Sources {
  alertPrices: AlertPrices;
  /** Undefined until they have been read. */
  choicesOf: (userId: string) => Settings["holdingAlerts"] | undefined;
  holderOf: (alert: Alert) => string | undefined;
}

export type AlertRunner = Runner<AlertState, AlertFacts, AlertEvent, never>;

export function namesOf(
  { mint, state }: Alert,
  alertPrices: AlertPrices,
  namesakes: Namesakes,
): Pick<CoinAlert, "mint" | "symbol" | "namesake"> {
  const symbol = state.terms.symbol ?? alertPrices.peek(mint)?.mint.label?.symbol;
  return symbol
    ? { mint, symbol, namesake: namesakes.labelOf(mint) }
    : { mint, symbol: shortAddress(mint), namesake: null };
}

function headingOf({ id, mint, state: { terms, progress } }: Alert, coin: string): { id: string; title: string } {
  const { condition, createdAt } = terms;
  const own = `${id}:${createdAt}`;
  switch (condition.on) {
    case "marketCap": {
      const moved = condition.direction === "above" ? "rose past" : "fell past";
      return { id: own, title: `${coin} ${moved} ${wholeDollars(condition.marketCapUsd)}` };
    }
    case "migration":
      return { id: own, title: `${coin} has migrated` };
    case "crash":
      return { id: `${own}:${progress.crashes ?? 0}`, title: `${coin} has crashed` };
    case "developerSold":
      // Named for the sale, so that a holding's own alert and one that was set on it make one message.
      return { id: `developer:${mint}:${progress.soldAtSlot ?? 0}`, title: `The developer sold ${coin}` };
  }
}

/** Connects `decideAlert` to the rest of the server. */
export function createAlertRunner(parts: AlertRunnerParts & Sources, runnerParts: RunnerParts): AlertRunner {
  const { db, solPrice, namesakes, alertPrices, choicesOf, holderOf } = parts;
  const { clock } = runnerParts;

  function observe(alert: Alert): AlertFacts {
    const coin = alertPrices.peek(alert.mint);
    const pool = coin?.status === "live" ? coin.pool : null;
    const choices = choicesOf(alert.userId);
    const isChosen = alert.state.terms.condition.on === "crash" ? choices?.crash : choices?.developerSold;
    return {
      price: pool?.price ?? null,
      marketCapUsd: marketCapUsd(coin, solPrice.usd),
      graduated: pool !== null && venueById(pool.venue)?.stage === "pool",
      isOff: isOfHolding(alert) && !isChosen,
      crashPercent: choices?.crashPercent ?? Infinity,
      nowMs: clock.monotonic(),
      now: clock.now(),
    };
  }

  return new Runner<AlertState, AlertFacts, AlertEvent, never>(
    {
      name: "an alert",
      decide: decideAlert,
      observe,
      toSwap: () => Promise.resolve(null),
      planSchema: z.unknown(),
      warningOf: (alert) => ({
        kind: "alert",
        walletId: holderOf(alert),
        ...headingOf(alert, coinLabel(namesOf(alert, alertPrices, namesakes))),
      }),
      storage: alertStorage(db),
    },
    { ...runnerParts, prices: alertPrices },
  );
}
