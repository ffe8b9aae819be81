import { z } from "zod";
import { addressSchema } from "../../protocol/solana/schemas";
import { readPercent } from "../../protocol/trading/typed";
import type { Rpc } from "../../server/chain/rpc";
import { AccountWatcher } from "../../server/chain/subscriptions/account-watcher";
import { FallbackPrices } from "../../server/market/prices/fallback-prices";
import type { Prices } from "../../server/market/prices/prices";
import { VenuePrices } from "../../server/market/prices/venue-prices";
import { venuePairs } from "../../server/venues";
import type { Jupiter } from "../../server/venues/jupiter/client";
import { DEFAULT_LABELS, type LaunchpadLabels } from "../../server/venues/labels";
import type { Environment } from "../settings/environment";
import { commaList, readSettings } from "../settings/settings";
import type { Given, Wired } from "./infrastructure";
import { buildJupiter } from "./jupiter";

const addressList = commaList.pipe(z.array(addressSchema));
export const labelsSchema = z.object({
  BONK_PLATFORM_CONFIGS: addressList.default(DEFAULT_LABELS.bonk),
  RAY_PLATFORM_CONFIGS: addressList.default(DEFAULT_LABELS.ray),
  BELIEVE_SIGNERS: addressList.default(DEFAULT_LABELS.believe),
});

export function readLaunchpadLabels(env: Environment): LaunchpadLabels {
  const settings = readSettings(labelsSchema, env);
  return {
    bonk: settings.BONK_PLATFORM_CONFIGS,
    ray: settings.RAY_PLATFORM_CONFIGS,
    believe: settings.BELIEVE_SIGNERS,
  };
}

const PERCENT_RANGE = "must be a percentage from 0 to 100";
export const feeCapSchema = z.object({
  MAX_VENUE_FEE_PERCENT: z
    .string()
    .transform((text) => readPercent(text).value)
    .pipe(z.number(PERCENT_RANGE).max(100, PERCENT_RANGE))
    .default(10),
});

export const readMostFeeBps = (env: Environment): number =>
  Math.round(readSettings(feeCapSchema, env).MAX_VENUE_FEE_PERCENT * 100);

export interface VenueParts {
  prices: Prices;
  /** Prices that no money depends on. They use the market's socket, and their calls give way to orders'. */
  sidePrices: Prices;
  sideWatcher: AccountWatcher;
  /** What Jupiter's router needs, if Jupiter is set up. */
  fallback?: { jupiter: Jupiter; prices: FallbackPrices };
}

export function wireVenues(given: Given<"rpc" | "spareRpc" | "watcher" | "marketHeartbeat">): Wired<VenueParts> {
  const { rpc, spareRpc, watcher, marketSubscriptions, marketHeartbeat, clock, log, env } = given;
  const labels = readLaunchpadLabels(env);
  const mostFeeBps = readMostFeeBps(env);
  function venuePrices(reader: Rpc, poolWatcher: AccountWatcher): VenuePrices {
    const routes = venuePairs.map((pair) => pair.map((venue) => venue.route({ rpc: reader, watcher, clock, labels })));
    return new VenuePrices(routes, reader, poolWatcher, clock, log, mostFeeBps);
  }
  // A coin's first second is the one that a replay most depends on.
  const sideWatcher = new AccountWatcher(spareRpc, marketSubscriptions, marketHeartbeat, clock, log, true);
  const sidePrices = venuePrices(spareRpc, sideWatcher);
  const jupiter = buildJupiter(given);
  const own = venuePrices(rpc, watcher);
  const fallback = jupiter && { jupiter, prices: new FallbackPrices(own, jupiter, { clock, log }) };
  const prices = fallback?.prices ?? own;
  return { parts: { prices, sidePrices, sideWatcher, fallback }, running: [prices, sideWatcher, sidePrices] };
}
