import type { ChainParts } from "../../server/chain/parts";
import { Prices } from "../../server/market/prices";
import { venues } from "../../server/venues";
import type { Given, Wired } from "./surroundings";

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
