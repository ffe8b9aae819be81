import { WebSocket } from "ws";
import { systemClock } from "../../protocol/base/clock";
import { SOURCE_TITLES, type SourceName, sourceNameSchema } from "../../protocol/posts/sources";
import { BlueskyApi } from "../../server/posts/bluesky/bluesky-api";
import { POST_COLLECTION } from "../../server/posts/bluesky/bluesky-schema";
import { jetstreamAddress } from "../../server/posts/bluesky/jetstream";
import type { XApi } from "../../server/posts/x/x-api";
import { listRules } from "../../server/posts/x/x-rules";
import { listSubscriptions } from "../../server/posts/x/x-subscriptions";
import type { Environment } from "../settings/environment";
import { type PostSettings, readPostSettings } from "../wiring/post-settings";
import { connectX } from "../wiring/x-settings";
import type { Check } from "./service-checks";

const TIMEOUT_MS = 8_000;

function reachJetstream(url: string): Promise<void> {
  const address = jetstreamAddress(url);
  address.searchParams.set("wantedCollections", POST_COLLECTION);
  const socket = new WebSocket(address, { handshakeTimeout: TIMEOUT_MS });
  return new Promise<void>((resolve, reject) => socket.on("open", resolve).on("error", reject)).finally(() =>
    socket.terminate(),
  );
}

async function checkBluesky({ BLUESKY_JETSTREAM_URL: urls, BLUESKY_API_URL }: PostSettings): Promise<string> {
  const tries = await Promise.allSettled(urls.map(reachJetstream));
  const reached = tries.filter(({ status }) => status === "fulfilled").length;
  if (reached === 0) throw new Error("Jetstream cannot be reached. Check BLUESKY_JETSTREAM_URL.");
  await new BlueskyApi(BLUESKY_API_URL, systemClock).profiles(["bsky.app"], AbortSignal.timeout(TIMEOUT_MS));
  return `${reached} of ${urls.length} Jetstream server(s) answer, and so does the lookup of profiles`;
}

/** One for each source that is on. None reads a post, so none costs money or takes a running server's stream. */
export function sourceChecks(env: Environment): Check[] {
  const settings = readPostSettings(env);
  const x = connectX(env, systemClock) as XApi;
  const deadlines = (): AbortSignal => AbortSignal.timeout(TIMEOUT_MS);
  const cap = `with a daily cap of $${settings.X_DAILY_CAP_USD}`;
  const checks: Record<SourceName, Check[1]> = {
    "x-activity": async () => `${(await listSubscriptions(x, deadlines())).length} subscription(s), ${cap}`,
    "x-stream": async () => `${(await listRules(x, deadlines())).length} rule(s), ${cap}`,
    bluesky: () => checkBluesky(settings),
    webhook: () => "takes signed posts at /api/sources/webhook",
  };
  const on = sourceNameSchema.options.filter((name) => settings.whyOff(name) === null);
  if (on.length === 0) return [["Posts", () => "POST_SOURCES turns every source off, so the feed will be empty"]];
  return on.map((name) => [SOURCE_TITLES[name], checks[name]]);
}
