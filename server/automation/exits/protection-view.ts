import { SOL_DECIMALS, WHOLE_BPS } from "../../../protocol/solana/money";
import type { LevelView, Protection } from "../../../protocol/trading/automation";
import type { Level } from "../../../protocol/trading/strategy";
import type { PricedCoin } from "../../market/prices/prices";
import { FROZEN_HOLDING } from "../../orders/checks/order-checks";
import { shortfallWarning } from "../../orders/partial-sale";
import type { OpenPosition } from "../../positions/ledger";
import { isoTime } from "../../store/database";
import type { PositionExits } from "./position-exits";
import { changePercent, dueLevels, isSameLevel, isTakeProfit, type Reading, thresholdOf } from "./triggers";

export interface Circumstances {
  position: OpenPosition;
  coin: PricedCoin | undefined;
  frozen: boolean;
  panicked: boolean;
  now: number;
}

const PRICE_WARNINGS = {
  live: null,
  stale: "The price is out of date, so no level can fire until there is a newer one.",
  migrating: "The coin is migrating. Its levels resume when its pool opens.",
  unavailable: "No supported venue trades this coin, so it cannot be sold.",
};

function placeOf(
  level: Level,
  reading: Reading | null,
  { coin, position }: Circumstances,
): Pick<LevelView, "distancePercent" | "priceSOL" | "dueAt"> {
  const threshold = reading && thresholdOf(level, reading);
  const timed = level.id === "time" && position.boughtAt !== null;
  const dueAt = timed ? isoTime(Date.parse(position.boughtAt ?? "") + level.trigger * 1_000) : null;
  const atPrice = reading && reading.value + (reading.unpaid ?? 0n);
  if (!atPrice || threshold === null || !coin?.pool) return { distancePercent: null, priceSOL: null, dueAt };
  const distancePercent = changePercent(threshold, atPrice * WHOLE_BPS);
  const spot = coin.pool.price * 10 ** (coin.mint.decimals - SOL_DECIMALS);
  return { distancePercent, priceSOL: spot * (1 + distancePercent / 100), dueAt };
}

function standing(
  guard: PositionExits,
  levels: LevelView[],
  { position, coin, frozen, panicked }: Circumstances,
): Pick<Protection, "state" | "warning"> {
  const wanted = panicked || levels.some(({ state }) => state === "due");
  const lastError = guard.failures().at(-1)?.error;
  const retrying = wanted && lastError ? `The last try failed. ${lastError}` : null;
  const priceWarning = PRICE_WARNINGS[coin?.status ?? "stale"];
  if (guard.tries.inFlight) return { state: retrying ? "retrying" : "selling", warning: retrying };
  if (frozen) return { state: "blocked", warning: FROZEN_HOLDING };
  if (guard.obstacle) return { state: "blocked", warning: guard.obstacle };
  if (wanted)
    return priceWarning
      ? { state: "blocked", warning: priceWarning }
      : { state: retrying ? "retrying" : "selling", warning: retrying };
  if (position.bought === 0n)
    return { state: "unprotected", warning: "These tokens came from outside, so no trigger sells them." };
  const hasStop = levels.some(({ id, state }) => state === "armed" && (id === "sl" || id === "trailing"));
  if (hasStop && priceWarning) return { state: "blocked", warning: priceWarning };
  const cautions = [
    coin?.pool && shortfallWarning(coin.pool, position.bought),
    levels.some(({ id, state }) => id === "creator" && state === "armed") && guard.creatorProblem,
  ];
  return { state: hasStop ? "protected" : "unprotected", warning: cautions.filter(Boolean).join(" ") || null };
}

/** How a position is guarded, as clients see it. */
export function toProtection(guard: PositionExits, circumstances: Circumstances): Protection {
  const { position, coin, now } = circumstances;
  const reading = coin?.pool && position.bought > 0n ? guard.read(position, coin.pool, now) : null;
  const [armed, unfinished] = [position.bought > 0n ? guard.armed() : [], guard.unfinished()];
  const stillDue = guard.tries.inFlight ? unfinished : unfinished.filter(({ id }) => !isTakeProfit(id));
  const due =
    reading && coin?.status === "live" && !guard.tries.inFlight ? dueLevels(armed, unfinished, reading) : stillDue;
  const view = (
    level: Level,
    state: LevelView["state"],
    reason: string | null = null,
    firedAt: string | null = null,
  ): LevelView => ({
    id: level.id,
    trigger: level.trigger,
    sellPercent: level.sellPercent,
    state,
    reason,
    firedAt,
    ...placeOf(level, state === "fired" ? null : reading, circumstances),
  });
  const waiting = armed
    .filter((level) => !due.some((other) => isSameLevel(level, other)))
    .map((level) => view(level, "armed", level.id === "creator" ? guard.creatorProblem : null));
  const levels = [
    ...due.map((level) => view(level, "due", level.reason)),
    ...waiting,
    ...guard.fired().map((level) => view(level, "fired", level.reason, level.firedAt)),
  ];
  const distance = ({ distancePercent }: LevelView): number => Math.abs(distancePercent ?? Number.MAX_VALUE);
  const { source, strategyId } = guard.plan();
  return {
    positionId: guard.id,
    walletId: guard.wallet.id,
    mint: guard.mint,
    source,
    strategyId,
    ...standing(guard, levels, circumstances),
    changePercent: reading && changePercent(reading.value, reading.entryCost),
    levels,
    next: waiting.toSorted((a, b) => distance(a) - distance(b))[0]?.id ?? null,
    failedTries: guard.failures().length,
  };
}
