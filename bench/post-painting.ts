import { setTimeout as sleep } from "node:timers/promises";
import { SLOT_MS } from "../practice/chain/chain";
import { authors } from "../practice/social/cast";
import { rowsOf } from "./browser";
import { type FloodedTerminal, withFloodedTerminal } from "./flooded-terminal";
import { percentile, type Result, spread, whole } from "./result";

const [COINS, TRADES_PER_SECOND, POSTS_PER_SECOND] = [500, 2_000, 12];
const [WARM_UP_POSTS, TIMED_POSTS] = [36, 300];
const TARGET_MS = 100;

/** Notes when the frame that first holds each post has been laid out and painted. */
const WATCH_FEED = `{
  window.paintedAt = {};
  const pane = document.querySelector('[data-pane="feed"]');
  new MutationObserver(() => {
    const ids = [...pane.querySelectorAll('[role="row"]')].map((row) => row.dataset.id).filter((id) => !(id in paintedAt));
    if (ids.length === 0) return;
    for (const id of ids) paintedAt[id] = null;
    requestAnimationFrame(() => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => ids.forEach((id) => (paintedAt[id] = performance.timeOrigin + performance.now()));
      port2.postMessage(0);
    });
  }).observe(pane, { childList: true, subtree: true });
}`;

/** Timed from the moment that the practice net writes a post to X's streams, so the server's reading of it counts. */
async function measure({ net, flood, page }: FloodedTerminal): Promise<Result[]> {
  await page.until(`${rowsOf("tokens")}.length && document.body.textContent.includes("Waiting for posts")`);
  await page.evaluate(WATCH_FEED);

  const sent: { id: string; at: number }[] = [];
  await flood.during(TRADES_PER_SECOND, SLOT_MS, async () => {
    const startedAt = performance.now();
    for (let count = 0; count < WARM_UP_POSTS + TIMED_POSTS; count++) {
      // The pauses vary, so that posts fall anywhere within a frame and a slot.
      await sleep(startedAt + ((count + Math.random()) * 1_000) / POSTS_PER_SECOND - performance.now());
      const text = `Day ${count} of $OTTER 🦦 turning up at the town hall. Staff have made a badge. #otter`;
      const draft = { author: authors[count % 8]!, text, pictureSeeds: count % 4 === 0 ? [count] : [] };
      const at = performance.timeOrigin + performance.now();
      sent.push({ at, id: net.world.x.publish(draft, Date.now()).id });
    }
  });
  await page.until(`paintedAt["${sent.at(-1)!.id}"]`);
  const paintedAt = await page.evaluate<Record<string, number | null>>("paintedAt");
  const times = sent.slice(WARM_UP_POSTS).map(({ id, at }) => (paintedAt[id] ?? Infinity) - at);
  return [
    {
      name: `Post → painted, at ${POSTS_PER_SECOND} posts and ${whole(TRADES_PER_SECOND)} trades a second`,
      measured: `${spread(times, 99)} (the server read ${whole(flood.rate())} trades a second)`,
      target: { id: "post-painting.p99", figure: percentile(times, 0.99), atMost: TARGET_MS, unit: "ms" },
      voidBecause: flood.shortfall(TRADES_PER_SECOND),
    },
  ];
}

export const run = (): Promise<Result[]> => withFloodedTerminal(COINS, measure);
