import { setTimeout as sleep } from "node:timers/promises";
import { readConfig } from "../cli/config";
import { startServer } from "../cli/wiring/server";
import { startPracticeNet } from "../practice/practice-net";
import { systemClock } from "../protocol/base/clock";
import { createLog } from "../server/base/log";
import { tempFolder } from "../tests/support/temp-folder";
import { startChild } from "./child";
import { liveMemory } from "./meters";
import type { PostFlood } from "./post-flood";
import { type Result, whole } from "./result";
import { until } from "./until";

const [POSTS, STEPS] = [1_000_000, 10];
/** One post in 200 is an edit and one is deleted, perhaps before it is read. Neither need arrive as news. */
const [LEAST_NEWS, MOST_NEWS] = [0.99 * POSTS, 0.995 * POSTS];
const MOST_GROWTH_MB = 15;

function heldMb() {
  const { heapUsed, external } = liveMemory();
  return (heapUsed + external) / 2 ** 20;
}

/** The whole server reads X's two streams from another process, and writes each post out as it would for a socket. */
async function passMillion(): Promise<Result> {
  const net = await startPracticeNet({ port: 0, seed: 1, quiet: true, clock: systemClock });
  const flood = startChild<PostFlood>("post-flood");
  const folder = tempFolder();
  const x = { X_API_URL: await flood.call("listen"), X_DAILY_CAP_USD: "999999", POST_SOURCES: "x-activity,x-stream" };
  const env = {
    ...net.env,
    ...x,
    WATCHED_ACCOUNTS: undefined,
    BELIEVE_HANDLE: "off",
    DATA_DIR: folder.path,
    PORT: "0",
  };
  const { engine, close } = await startServer(readConfig(env, "live"), createLog("error"));
  try {
    const { posts } = engine;
    const read = () => posts.sources().find(({ name }) => name === "x-stream")!.posts;
    let [news, bytes] = [0, 0];
    posts.arrived.listen((post) => (news++, (bytes += JSON.stringify(post).length)));
    await until("both of X's streams", async () => posts.state === "connected");

    const startedAt = performance.now();
    const sizes: number[] = [];
    for (let step = 1; step <= STEPS; step++) {
      await flood.call("send", POSTS / STEPS);
      for (let waits = 0; read() < (step * POSTS) / STEPS && waits < 500; waits++) await sleep(20);
      sizes.push(heldMb());
    }
    const perSecond = read() / ((performance.now() - startedAt) / 1_000);
    const [first = NaN] = sizes;
    return {
      name: `${whole(POSTS)} posts through X's streams and the feed`,
      measured:
        `${sizes.at(-1)!.toFixed(1)} MB held at the end and ${Math.max(...sizes).toFixed(1)} MB at most; ` +
        `${whole(read())} read at ${whole(perSecond)} a second, ${whole(news)} passed on (${whole(bytes / 2 ** 20)} MB), ${whole(engine.recordingStore.count)} recorded`,
      baseline: `${first.toFixed(1)} MB after the first ${whole(POSTS / STEPS)}`,
      target: { id: "posts.growth", figure: Math.max(...sizes) - first, atMost: MOST_GROWTH_MB, unit: "MB" },
      voidBecause: (read() !== POSTS || news < LEAST_NEWS || news > MOST_NEWS) && "posts were lost or repeated",
    };
  } finally {
    await close();
    await Promise.all([flood.stop(), net.close()]);
    folder.remove();
  }
}

export const run = async (): Promise<Result[]> => [await passMillion()];
