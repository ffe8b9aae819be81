import { startEngine } from "../cli/wiring/engine";
import { World } from "../practice/world";
import { createLog } from "../server/base/log";
import { UntrustedWeb } from "../server/media/untrusted-web";
import { toWebhookPost } from "../server/posts/webhook/webhook-post";
import { openDatabase } from "../server/store/database";
import { InProcessJito } from "../tests/support/in-process-jito";
import { InProcessNode } from "../tests/support/in-process-node";
import { VirtualClock } from "../tests/support/virtual-clock";
import { growth } from "./node-cost/metered-node";
import { type Result, whole } from "./result";

const MINUTE_MS = 60_000;
const COUNTED_MINUTES = 3;
/** No condition here is ever met, so that no order is counted. Only @bob posts. */
const LINES = {
  posts: "when @ada ca buy 0.1",
  matches: "when @bob ca holders>100000 buy 0.1",
  price: "when launch mc>100m buy 0.1",
  trades: "when launch holders>100000 buy 0.1",
  migrations: "when migrate nosuchcoin buy 0.1",
};

/** An engine with a live server's budget and request rate, and a node of its own that counts what it serves. */
async function startSide(world: World, clock: VirtualClock, line?: string) {
  const node = new InProcessNode(world.chain, clock);
  const engine = await startEngine({
    mode: "practice",
    env: { NODE_CREDITS_PER_MONTH: "10m", MARKET_REQUESTS_PER_SECOND: "10" },
    masterKey: Buffer.alloc(32, 7),
    db: await openDatabase(":memory:"),
    transports: [node.transport],
    jitoTransport: new InProcessJito(world.chain, clock),
    subscriptions: node,
    marketSubscriptions: node,
    postSources: [],
    web: new UntrustedWeb([]),
    clock,
    log: createLog("error"),
  });
  function post(handle: string, text: string) {
    const url = `https://example.com/${handle}/${clock.now()}`;
    engine.posts.add([toWebhookPost({ url, text, author: { handle } }, clock.now())]);
  }
  for (const handle of ["ada", "bob"]) post(handle, "Hello");
  const { id: userId } = await engine.practiceTrader!.enter();
  if (line) await engine.rules.arm({ userId }, { id: "counted", line });
  return { engine, post, usage: () => node.practice.usage.report() };
}

/** On a virtual clock, so the counts do not depend on the machine. */
export async function run(): Promise<Result[]> {
  const clock = new VirtualClock();
  const world = new World({ clock, seed: 1, quiet: true, traffic: "mainnet" });
  world.start();
  const sides = [];
  for (const line of [undefined, ...Object.values(LINES)]) sides.push(await startSide(world, clock, line));
  await clock.advance(MINUTE_MS);

  const before = sides.map(({ usage }) => usage());
  for (let minute = 0; minute < COUNTED_MINUTES; minute++) {
    const [mint] = [...world.floor.coins.keys()].slice(-30);
    for (const { post } of sides) post("bob", mint!);
    await clock.advance(MINUTE_MS);
  }
  const after = sides.map(({ usage }) => usage());
  for (const { engine } of sides) await engine.stop();

  const credits = (at: number) => after[at]!.credits - before[at]!.credits;
  return Object.entries(LINES).map(([kind, line], index) => {
    const at = index + 1;
    const added = (to: number) => (credits(at) - credits(to)) / COUNTED_MINUTES;
    return {
      name: `What "${line}" adds to the node's bill`,
      measured: kind === "matches" ? `${whole(added(1))} credits a match` : `${whole(added(0) * 60)} credits an hour`,
      baseline: `${whole((credits(0) / COUNTED_MINUTES) * 60)} credits an hour with no rule`,
      details: [
        ...growth(before[at]!, after[at]!, "calls").map(([name, count]) => `${whole(count)} calls of ${name}`),
        ...growth(before[at]!, after[at]!, "socketBytes").map(
          ([name, bytes]) => `${whole(bytes / 1_000)} kB of ${name}`,
        ),
      ],
    };
  });
}
