import { z } from "zod";
import { addressSchema } from "../../protocol/address";
import type { ChainParts } from "../../server/chain/parts";
import { Prices } from "../../server/market/prices";
import { venues } from "../../server/venues";
import { DEFAULT_LABELS, type LaunchpadLabels } from "../../server/venues/labels";
import type { Environment } from "../environment";
import { commaList, readSettings } from "../settings";
import type { Given, Wired } from "./surroundings";

const addressList = commaList.pipe(z.array(addressSchema));
const labelsSchema = z.object({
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

export function wireVenues(given: Given<keyof ChainParts>): Wired<{ prices: Prices }> {
  const { rpc, watcher, clock, log } = given;
  const prices = new Prices(
    venues.map((venue) => venue.route(given)),
    rpc,
    watcher,
    clock,
    log,
  );
  return { parts: { prices }, running: [prices] };
}
