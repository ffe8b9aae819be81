import { z } from "zod";
import { Developers } from "../../server/market/developers/developers";
import { LaunchRecorder } from "../../server/market/developers/launch-recorder";
import { LaunchStore } from "../../server/market/developers/launch-store";
import type { DeveloperParts } from "../../server/market/parts";
import { MEGABYTE } from "../../server/store/disk-reserve";
import { readSettings } from "../settings/settings";
import type { Given, Wired } from "./infrastructure";

const COUNT_RANGE = "must be a whole number from 1 to 5000000";
export const developerSettingsSchema = z.object({
  LAUNCHES_KEPT: z.coerce.number(COUNT_RANGE).int(COUNT_RANGE).min(1, COUNT_RANGE).max(5e6, COUNT_RANGE).default(2e5),
});

/** Launches stop being stored while there is still this much more room than buys need. */
const SPARE_BYTES = 100 * MEGABYTE;

/** Wired after orders and the disk, since storing launches gives way to both. */
export function wireDevelopers(
  given: Given<"coins" | "coinViews" | "solPrice" | "outbox" | "disk">,
): Wired<DeveloperParts> {
  const { coins: coinStore, coinViews: views, solPrice, outbox, disk, db, env, clock, log } = given;
  const store = new LaunchStore(db, readSettings(developerSettingsSchema, env).LAUNCHES_KEPT, clock);
  const isTrading = (): boolean => outbox.pending().length > 0;
  const hasRoom = (): boolean => disk?.hasRoomFor(SPARE_BYTES) ?? true;
  const recorder = new LaunchRecorder({ coinStore, store, isTrading, hasRoom, clock, log });
  const developers = new Developers({ coinStore, views, store, recorder, solPrice, clock });
  return { parts: { developers, launchRecorder: recorder }, running: [recorder] };
}
