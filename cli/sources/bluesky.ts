import { WebSocket } from "ws";
import { z } from "zod";
import { systemClock } from "../../protocol/base/clock";
import { BLUESKY, Bluesky } from "../../server/posts/bluesky/bluesky";
import { BlueskyApi } from "../../server/posts/bluesky/bluesky-api";
import { POST_COLLECTION } from "../../server/posts/bluesky/bluesky-schema";
import { jetstreamAddress } from "../../server/posts/bluesky/jetstream";
import { commaList, httpUrl, lowerCase, readSettings } from "../settings/settings";
import { CHECK_TIMEOUT_MS, type SourceDefinition } from "./definition";
import { x } from "./x";

const JETSTREAMS = "wss://jetstream1.us-east.bsky.network/subscribe,wss://jetstream2.us-east.bsky.network/subscribe";

const settings = z.object({
  BLUESKY_JETSTREAM_URL: commaList
    .pipe(z.array(z.url({ protocol: /^wss?$/, error: "must be a ws or wss address" })).min(1, "must be an address"))
    .prefault(JETSTREAMS),
  BLUESKY_API_URL: httpUrl.default("https://public.api.bsky.app"),
  BLUESKY_COIN_POSTS: lowerCase.pipe(z.enum(["auto", "on", "off"], "must be auto, on or off")).default("auto"),
});

function reachJetstream(url: string): Promise<void> {
  const address = jetstreamAddress(url);
  address.searchParams.set("wantedCollections", POST_COLLECTION);
  const socket = new WebSocket(address, { handshakeTimeout: CHECK_TIMEOUT_MS });
  return new Promise<void>((resolve, reject) => socket.on("open", resolve).on("error", reject)).finally(() =>
    socket.terminate(),
  );
}

export const bluesky: SourceDefinition = {
  labels: [BLUESKY],
  settings,
  async check(env) {
    const { BLUESKY_JETSTREAM_URL: urls, BLUESKY_API_URL } = readSettings(settings, env);
    const tries = await Promise.allSettled(urls.map(reachJetstream));
    const reached = tries.filter(({ status }) => status === "fulfilled").length;
    if (reached === 0) throw new Error("Jetstream cannot be reached. Check BLUESKY_JETSTREAM_URL.");
    await new BlueskyApi(BLUESKY_API_URL, systemClock).profiles(["bsky.app"], AbortSignal.timeout(CHECK_TIMEOUT_MS));
    return `${reached} of ${urls.length} Jetstream server(s) answer, and so does the lookup of profiles`;
  },
  wire({ env, list, isOn, clock, log }) {
    const { BLUESKY_JETSTREAM_URL, BLUESKY_API_URL, BLUESKY_COIN_POSTS: choice } = readSettings(settings, env);
    const xIsOn = x.labels.some(({ name }) => isOn(name));
    const nobodyIsWatched = (): boolean =>
      list.all(xIsOn ? undefined : "bluesky").every((account) => list.isLauncher(account) || account.missing);
    const source = new Bluesky({
      jetstreamUrls: BLUESKY_JETSTREAM_URL,
      api: new BlueskyApi(BLUESKY_API_URL, clock),
      showsCoinPosts: () => choice === "on" || (choice === "auto" && nobodyIsWatched()),
      list,
      clock,
      log,
    });
    return { sources: [source], watchers: [source], lookups: { bluesky: source.lookup } };
  },
};
