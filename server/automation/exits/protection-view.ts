import { SOL_DECIMALS, WHOLE_BPS } from "../../../protocol/solana/money";
import type { LevelView, Protection } from "../../../protocol/trading/automation";
import type { Level } from "../../../protocol/trading/strategy";
import type { PricedCoin } from "../../market/prices/prices";
import { FROZEN_HOLDING } from "../../orders/checks/order-checks";
import { shortfallWarning } from "../../orders/partial-sale";
import { balanceOf, type OpenPosition } from "../../positions/ledger";
import { isoTime } from "../../store/database";
import { isInFlight } from "../attempts";
import type { Automation } from "../kind";
import type { ExitState } from "./exit-state";
import { armedLevels, failedAttempts, firedLevels, unfinishedLevels } from "./levels";
import { changePercent, dueLevels, isSameLevel, readHolding, type Reading, thresholdOf } from "./triggers";
import { isAtMarketCap, isPriceStop, isTakeProfit, type LevelId } from "../../../protocol/trading/levels";

interface Holding {
  position: OpenPosition;
  coin: PricedCoin | undefined;
  marketCapPerPrice: number | null;
  isSolPriceOld: boolean;
  isPostDeleted: boolean;
  /** Why a deletion of its post might go unnoticed. */
  postProblem: string | null;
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

const SOL_PRICE_WARNINGS = {
  unknown: "The price of SOL is unknown, so no level at a market cap can fire.",
  old: "The price of SOL is out of date, so levels at a market cap go by the last one.",
};

const RESTORED = "The database was restored from a backup";
export const RESTORE_WARNINGS = {
  unread: `${RESTORED}. This position's exits wait until the node shows that it has not traded since.`,
  traded: `${RESTORED}, and this position has traded since, so its cost is unknown. It has no exits until you confirm them. They then count from the price at that moment.`,
  unreadable: `${RESTORED}, and the node cannot show whether this position has traded since. It has no exits until you confirm them.`,
};

/** Rounded down, so that 100 means every token. */
export const guardedPercent = (position: OpenPosition): number =>
  Number((position.bought * 1_000n) / balanceOf(position)) / 10;

function shareWarning(position: OpenPosition): string | null {
  if (position.unknown === 0n) return null;
  const share = guardedPercent(position) || "under 0.1";
  return `Its exits guard ${share}% of the holding. The rest came from outside, so no trigger sells it.`;
}

function distanceTo(
  level: Level,
  reading: Reading | null,
  { coin, position }: Holding,
): Pick<LevelView, "distancePercent" | "priceSOL" | "dueAt"> {
  const threshold = reading && thresholdOf(level, reading);
  const timed = level.id === "time" && position.boughtAt !== null;
  const dueAt = timed ? isoTime(Date.parse(position.boughtAt ?? "") + level.trigger * 1_000) : null;
  const atPrice = reading && reading.value + reading.unpaid;
  if (!atPrice || threshold === null || !coin?.pool) return { distancePercent: null, priceSOL: null, dueAt };
  const distancePercent = changePercent(threshold, atPrice * WHOLE_BPS);
  const spot = coin.pool.price * 10 ** (coin.mint.decimals - SOL_DECIMALS);
  return { distancePercent, priceSOL: spot * (1 + distancePercent / 100), dueAt };
}

function statusOf(
  exits: ExitState,
  levels: LevelView[],
  { position, coin, marketCapPerPrice, isSolPriceOld, frozen, panicked }: Holding,
): Pick<Protection, "state" | "warning"> {
  const isDue = panicked || levels.some(({ state }) => state === "due");
  const lastError = failedAttempts(exits).at(-1)?.error;
  const retrying = isDue && lastError ? `The last try failed. ${lastError}` : null;
  const priceWarning = PRICE_WARNINGS[coin?.status ?? "stale"];
  if (isInFlight(exits.attempts)) return { state: retrying ? "retrying" : "selling", warning: retrying };
  if (frozen) return { state: "blocked", warning: FROZEN_HOLDING };
  if (exits.obstacle) return { state: "blocked", warning: exits.obstacle };
  if (isDue)
    return priceWarning
      ? { state: "blocked", warning: priceWarning }
      : { state: retrying ? "retrying" : "selling", warning: retrying };
  if (exits.saved.restored) return { state: "unprotected", warning: RESTORE_WARNINGS[exits.saved.restored.history] };
  if (position.bought === 0n)
    return { state: "unprotected", warning: "These tokens came from outside, so no trigger sells them." };
  const armed = levels.flatMap(({ id, state }) => (state === "armed" ? id : []));
  const stops = armed.filter(isPriceStop);
  const hasStop = stops.length > 0;
  if (hasStop && priceWarning) return { state: "blocked", warning: priceWarning };
  const capWarning = marketCapPerPrice === null ? SOL_PRICE_WARNINGS.unknown : SOL_PRICE_WARNINGS.old;
  if (hasStop && stops.every(isAtMarketCap) && marketCapPerPrice === null)
    return { state: "blocked", warning: capWarning };
  const cautions = [
    armed.length > 0 && shareWarning(position),
    isSolPriceOld && armed.some(isAtMarketCap) && capWarning,
    coin?.pool && shortfallWarning(coin.pool, position.bought),
    ...levels.map(({ state, reason }) => state === "armed" && reason),
  ];
  return { state: hasStop ? "protected" : "unprotected", warning: cautions.filter(Boolean).join(" ") || null };
}

/** A position's exits as clients see them. */
export function toProtection(
  { id: positionId, walletId, mint, state: exits }: Automation<ExitState>,
  holding: Holding,
): Protection {
  const { position, coin, now } = holding;
  const heldMs = position.boughtAt === null ? 0 : now - Date.parse(position.boughtAt);
  const reading =
    coin?.pool && position.bought > 0n ? readHolding(exits, position, coin.pool, { ...holding, heldMs }) : null;
  const armed = position.bought > 0n ? armedLevels(exits) : [];
  const unfinished = unfinishedLevels(exits);
  const inFlight = isInFlight(exits.attempts);
  const stillDue = inFlight ? unfinished : unfinished.filter(({ id }) => !isTakeProfit(id));
  const due = reading && coin?.status === "live" && !inFlight ? dueLevels(armed, unfinished, reading) : stillDue;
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
    ...distanceTo(level, state === "fired" ? null : reading, holding),
  });
  const problems: Partial<Record<LevelId, string | null>> = {
    creator: exits.creatorProblem,
    post_deleted: holding.postProblem,
  };
  const waiting = armed
    .filter((level) => !due.some((other) => isSameLevel(level, other)))
    .map((level) => view(level, "armed", problems[level.id]));
  const levels = [
    ...due.map((level) => view(level, "due", level.reason)),
    ...waiting,
    ...firedLevels(exits).map((level) => view(level, "fired", level.reason, level.firedAt)),
  ];
  const distance = ({ distancePercent }: LevelView): number => Math.abs(distancePercent ?? Number.MAX_VALUE);
  const { source, strategyId } = exits.config;
  return {
    positionId,
    walletId,
    mint,
    source,
    strategyId,
    ...statusOf(exits, levels, holding),
    changePercent: reading && changePercent(reading.value, reading.entryCost),
    levels,
    chosenLevels: exits.config.levels,
    guardedPercent: guardedPercent(position),
    unconfirmed: exits.saved.restored !== undefined,
    next: waiting.filter(({ reason }) => reason === null).toSorted((a, b) => distance(a) - distance(b))[0]?.id ?? null,
    failedTries: failedAttempts(exits).length,
  };
}
