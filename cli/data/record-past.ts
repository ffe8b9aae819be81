import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { rentFor } from "../../practice/chain/accounts";
import { type Reserves, UNREAL } from "../../practice/history/model-coin";
import { type CoinFigures, PAST_SOL_USD } from "../../practice/history/past-coin";
import { type PastPost, pastPosts } from "../../practice/history/past-posts";
import { SUPPLY } from "../../practice/programs/pump/maths";
import type { VenueId } from "../../protocol/market/coin";
import type { Candidate } from "../../server/automation/rules/choose-coin";
import { NO_POWERS } from "../../server/market/risk/mint-traits";
import { FORMAT } from "../../server/research/recordings/recorded-post";
import { RECORDED_MS, type RecordedVenue } from "../../server/research/recordings/recording";
import { type PoolSighting, RecordingWriter } from "../../server/research/recordings/recording-writer";
import { venueById } from "../../server/venues";
import { pumpState } from "../../server/venues/pump/route";
import { pumpSwapState } from "../../server/venues/pumpswap/route";
import { TOKEN_2022_ACCOUNT_BYTES } from "../../server/chain/tokens";

const recordedVenue = (venue: VenueId): RecordedVenue => ({
  venue,
  supply: String(SUPPLY),
  accountRent: String(rentFor(TOKEN_2022_ACCOUNT_BYTES)),
  recordRent: String(rentFor(venueById(venue)?.traderRecordBytes ?? 0)),
});
const CURVE = recordedVenue("pump");
const POOL = recordedVenue("pumpswap");

function sightingOf({ stage, quote, tokens, rates }: Reserves): PoolSighting {
  if (stage === "complete") return "migrating";
  if (stage === "pool") return { venue: POOL, state: pumpSwapState({ quote, tokens }, quote, rates) };
  const real = { realQuote: quote - UNREAL.quote, realTokens: tokens - UNREAL.tokens };
  const curve = { virtualQuote: quote, virtualTokens: tokens, ...real, mayhem: false };
  return { venue: CURVE, state: pumpState(curve, rates.slice(1)) };
}

const candidateOf = (figures: CoinFigures): Candidate => ({
  coin: { ...figures, launchpad: "pump", volume: null },
  traits: NO_POWERS,
});

function record({ id, author, network, url, text, at, news }: PastPost): RecordingWriter {
  const writer = new RecordingWriter({
    format: FORMAT,
    id,
    at,
    createdAt: new Date(at).toISOString(),
    author: { network, handle: author.handle, id: author.id },
    name: author.name,
    url,
    text,
    links: [],
    missed: false,
  });
  writer.solPrice(at, PAST_SOL_USD);
  for (const item of news) {
    if (item.is === "deleted") writer.deleted(item.at);
    else if (item.is === "creatorSold") writer.creatorSold(item.at, item.mint);
    else if (item.is === "pool")
      writer.pool(item.at, item.mint, item.reserves === "gap" ? "gap" : sightingOf(item.reserves));
    else {
      const linked = item.coins.map(candidateOf);
      const named = linked.filter(({ coin }) => coin.link === "address");
      writer.look(item.at, { linked, lookups: named.map((candidate) => ({ is: "coin", candidate })) });
    }
  }
  return writer;
}

/** Writes the practice net's past as recordings. Each takes a few milliseconds, and the thread is free between them. */
export async function recordPast(folder: string, seed: number, until: number, signal?: AbortSignal): Promise<void> {
  for (const post of pastPosts(seed, until)) {
    if (signal?.aborted) return;
    const writer = record(post);
    await writeFile(join(folder, writer.name), gzipSync(writer.takeLines(post.at + RECORDED_MS), { level: 1 }));
  }
}
