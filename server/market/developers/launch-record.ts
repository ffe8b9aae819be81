import { WRAPPED_SOL } from "../../../protocol/solana/programs";
import { unixSeconds } from "../../base/durations";
import type { LaunchesTable } from "../../store/tables/launches";
import { type CoinState, developerOf, isHeardWhole } from "../coins/coin-state";
import { quoteAssetOf } from "../coins/quote-assets";

export type LaunchRecord = LaunchesTable;

/** What a coin in memory shows of its launch. The time is null if the coin was found later, as after a restart. */
export type Sighting = Omit<LaunchRecord, "launched_at"> & { launched_at: number | null };

/** A silent socket is noticed only after some seconds, so the latest ones do not count as heard. */
const UNCONFIRMED_SECONDS = 10;

function pick(choose: (a: number, b: number) => number, a: number | null, b: number | null): number | null {
  return a === null || b === null ? (a ?? b) : choose(a, b);
}

/** Null for a coin whose developer is not known. */
export function sightingOf(coin: CoinState, nowMs: number): Sighting | null {
  const { mint, symbol, launchpad, createdAt, chartData, quoteMint } = coin;
  const developer = developerOf(coin);
  if (developer === null) return null;
  const { unit, usd } = quoteAssetOf(quoteMint, 1);
  const peak = ((pick(Math.max, chartData.peak, coin.price) ?? NaN) * coin.supply) / unit;
  const hasPeak = usd !== null && Number.isFinite(peak);
  const soldAt = chartData.creatorSales.length > 0 ? Math.min(...chartData.creatorSales.map(({ time }) => time)) : null;
  return {
    mint,
    developer,
    symbol,
    launchpad,
    peak: hasPeak ? peak : null,
    peak_unit: hasPeak ? (quoteMint === WRAPPED_SOL ? "SOL" : "USD") : null,
    // A coin that only an aggregator prices is taken for graduated, with no progress to show for it.
    graduated: Number(coin.stage !== "curve" && coin.progress === 1),
    launched_at: createdAt === null ? null : unixSeconds(createdAt),
    sold_at: soldAt,
    heard_until: isHeardWhole(coin) ? Math.max(unixSeconds(nowMs) - UNCONFIRMED_SECONDS, soldAt ?? 0) : 0,
  };
}

/** Adds a later sighting to what was known. Nothing that was once seen is forgotten. */
export function withSighting(known: Sighting | undefined, seen: Sighting): Sighting {
  if (!known) return seen;
  // A coin that was found later names whoever has the creator's role now, who may not have launched it.
  const launch = seen.launched_at === null ? known : seen;
  const sameDeveloper = known.developer === seen.developer;
  const isHigher = known.peak === null || (seen.peak_unit === known.peak_unit && (seen.peak ?? 0) > known.peak);
  const { peak, peak_unit } = isHigher ? seen : known;
  return {
    ...launch,
    peak,
    peak_unit,
    graduated: Math.max(known.graduated, seen.graduated),
    sold_at: sameDeveloper ? pick(Math.min, known.sold_at, seen.sold_at) : launch.sold_at,
    heard_until: sameDeveloper ? Math.max(known.heard_until, seen.heard_until) : launch.heard_until,
  };
}

export const isLaunch = (sighting: Sighting): sighting is LaunchRecord => sighting.launched_at !== null;

/** The time that was heard grows by the second. While it does, it is worth a write only once it has doubled. */
export function isNews(known: Sighting, seen: Sighting, stillHeard: boolean): boolean {
  const facts = ["developer", "launched_at", "peak", "graduated", "sold_at"] as const;
  const heard = ({ heard_until, launched_at }: Sighting): number => Math.max(0, heard_until - (launched_at ?? 0));
  return facts.some((fact) => known[fact] !== seen[fact]) || heard(seen) > (stillHeard ? 2 : 1) * heard(known);
}
