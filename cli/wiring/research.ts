import { z } from "zod";
import { Refusal } from "../../protocol/base/errors";
import type { ResearchParts } from "../../server/research/parts";
import { Recorder } from "../../server/research/recordings/recorder";
import { RecordingStore } from "../../server/research/recordings/recording-store";
import { Research } from "../../server/research/research";
import { MEGABYTE } from "../../server/store/disk-reserve";
import { readSettings, wholeNumber } from "../settings/settings";
import type { Given, Wired } from "./infrastructure";
import { readMostFeeBps } from "./venues";

export const recordingSettingsSchema = z.object({
  RECORDINGS_MB: wholeNumber(0, 1_000_000).default(2_000),
  RECORDINGS_DAYS: wholeNumber(1, 365).default(30),
});

/** Recording stops while there is still this much more room than buys need. */
const SPARE_BYTES = 500 * MEGABYTE;

const NOWHERE = {
  folder: "",
  runJob: () => Promise.reject(new Refusal("recording.unknown", "This server keeps no recordings.")),
};

type Watching = "posts" | "watching" | "sidePrices" | "sideWatcher" | "nodeBudget" | "disk" | "rules";
type Trading = "settings" | "wallets" | "followedWallets" | "strategies" | "platformFees" | "sender" | "buyStaleMs";
type Market = "spareRpc" | "marketHeartbeat" | "rent" | "solPrice" | "feed" | "coins" | "coinRefresher";
type Needs = Market | Watching | Trading | "landingDelay" | "journal";

/** Wired after automation, so that a rule hears of a post, and a stop of a price, before either is recorded. */
export function wireResearch(given: Given<Needs>): Wired<ResearchParts> {
  const { recordings = NOWHERE, rules, posts, watching, coins, buyStaleMs, disk, mode, env, clock, log } = given;
  const { RECORDINGS_MB, RECORDINGS_DAYS } = readSettings(recordingSettingsSchema, env);
  const caps = { mostBytes: RECORDINGS_MB * MEGABYTE, daysKept: RECORDINGS_DAYS };
  const store = new RecordingStore(recordings.folder, caps, clock, log);
  const hasRoom = (): boolean => disk?.hasRoomFor(SPARE_BYTES) ?? true;
  const { sidePrices, sideWatcher, spareRpc, marketHeartbeat, feed, rent, coinRefresher, solPrice, nodeBudget } = given;
  const recorder = new Recorder({
    store,
    matcher: rules.matcher,
    posts,
    watching,
    coins,
    coinRefresher,
    feed,
    sidePrices,
    sideWatcher,
    spareRpc,
    marketHeartbeat,
    rent,
    solPrice,
    nodeBudget,
    hasRoom,
    buyStaleMs,
    clock,
    log,
  });
  const { settings, wallets, followedWallets, strategies, platformFees, sender, journal, landingDelay } = given;
  const research = new Research({
    recorder,
    store,
    posts,
    watching,
    coins,
    settings,
    wallets,
    followedWallets,
    strategies,
    platformFees,
    sender,
    journal,
    landingDelay,
    buyStaleMs,
    clock,
    runJob: recordings.runJob,
    simulated: mode === "practice",
    mostFeeBps: readMostFeeBps(env),
  });
  return {
    parts: { research, recorder, recordingStore: store },
    running: given.recordings ? [recorder, research] : [],
  };
}
