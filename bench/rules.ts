import { createHmac } from "node:crypto";
import { once } from "node:events";
import { connect } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import type { Engine } from "../cli/wiring/engine";
import { namedAddress } from "../practice/chain/addresses";
import { SLOT_MS } from "../practice/chain/chain";
import type { MadeUpCoin } from "../practice/market/trading-floor";
import { crowd } from "../practice/market/crowd";
import { startPracticeNet } from "../practice/practice-net";
import { systemClock } from "../protocol/base/clock";
import { WEBHOOK_HEADERS } from "../protocol/posts/webhook";
import { toWebhookPost } from "../server/posts/webhook/webhook-post";
import { startChild } from "./child";
import { type LiveServer, startLiveServer } from "./live-server";
import type { PostBot } from "./post-bot";
import { ms, percentile, type Result, spread, whole } from "./result";
import { launch } from "./stopwatch";
import { startTimingNode } from "./timing-node";

const READ_MS = 40;
const ROUNDS = { warmUp: 3, timed: 30 };
const [OTHER_USERS, RULES_EACH] = [20, 50];
/** A coin that the servers see is launched this many rounds before its post, which is about five seconds. */
const ROUNDS_AHEAD = 5;
/** A server that starts reads this many past launches. */
const PAST_LAUNCHES = 40;
const WEBHOOK_SECRET = "the benchmark's own secret";
const LIMITS = { maxOrderSol: 5, maxCoinSol: 500, dailyLossSol: 50 };

let posted = 0;
const postOf = (handle: string, text: string) => ({ url: `https://example.com/${++posted}`, text, author: { handle } });

/** A request is made before the stopwatch starts, so that sending it is one write. */
async function connectWebhook(url: string) {
  const { hostname, host, port, pathname } = new URL(url);
  const socket = connect({ host: hostname, port: Number(port), noDelay: true }).resume();
  await once(socket, "connect");
  return (text: string) => {
    const body = JSON.stringify({ posts: [postOf("ada", text)] });
    const timestamp = Math.floor(Date.now() / 1_000);
    const request = [
      `POST ${pathname} HTTP/1.1`,
      `host: ${host}`,
      "content-type: application/json",
      `content-length: ${body.length}`,
      `${WEBHOOK_HEADERS.timestamp}: ${timestamp}`,
      `${WEBHOOK_HEADERS.signature}: ${createHmac("sha256", WEBHOOK_SECRET).update(`${timestamp}.${body}`).digest("hex")}`,
      "",
      body,
    ].join("\r\n");
    return () => void socket.write(request);
  };
}

/** Most wait for other authors. The rest wait for other words from this one, or for a developer. */
function idleLine(at: number) {
  if (at % 10 === 0) return `when @ada "listing ${at}" ca buy 0.01`;
  return at % 10 === 1 ? `when dev ${namedAddress(`developer ${at}`)} buy 0.01` : `when @other${at} ca buy 0.01`;
}

async function armRules({ settings, posts, rules, users, wallets, vault }: Engine, userId: string, otherUsers: number) {
  // A rule names only an author who has posted.
  const handles = ["ada", ...Array.from({ length: RULES_EACH }, (_, at) => `other${at}`)];
  posts.add(handles.map((handle) => toWebhookPost(postOf(handle, "Hello"), Date.now())));
  await settings.change(userId, { limits: LIMITS });
  await rules.arm({ userId }, { id: "timed", line: "when @ada ca buy 0.01 max 1000" });
  for (let user = 0; user < otherUsers; user++) {
    const { id } = await users.admit(`user ${user}`, { username: `User ${user}`, photoUrl: null });
    await wallets.add(id, "Main", vault.generate());
    for (let at = 0; at < RULES_EACH; at++) await rules.arm({ userId: id }, { id: `idle-${at}`, line: idleLine(at) });
  }
}

/** Two servers and the bot are processes of their own, and take turns. Each buy is of a fresh coin, and must land. */
export async function run(): Promise<Result[]> {
  const net = await startPracticeNet({ port: 0, seed: 1, quiet: true, clock: systemClock });
  const { chain, floor } = net.world;
  const node = await startTimingNode(chain, (method) => method !== "sendTransaction" && sleep(READ_MS));
  const bot = startChild<PostBot>("post-bot");
  const servers: LiveServer[] = [];
  try {
    const rounds = ROUNDS.warmUp + ROUNDS.timed;
    const unseenCoins = Array.from({ length: 3 * rounds + PAST_LAUNCHES }, () => launch(net));
    const seenCoins: MadeUpCoin[] = [];
    for (const otherUsers of [0, OTHER_USERS]) {
      const env = { SOLANA_RPC_URL: node.url, WEBHOOK_SECRET };
      servers.push(await startLiveServer(net, { env, prepare: (engine, id) => armRules(engine, id, otherUsers) }));
    }
    const listening = await bot.call("listen", node.url);
    chain.fund(listening.address, 100_000_000_000n);
    const [plain, crowded] = servers.map(({ url }) => `${url}/api/sources/webhook`);
    const side = async (url: string, coins: MadeUpCoin[]) => ({
      prepare: await connectWebhook(url),
      coins,
      times: [] as number[],
    });
    const sides = {
      seen: await side(plain!, seenCoins),
      bot: await side(listening.url, unseenCoins),
      crowded: await side(crowded!, seenCoins),
      unseen: await side(plain!, unseenCoins),
      tuned: await side(`${listening.url}/tuned`, unseenCoins),
    };

    let landed = 0;
    chain.produced.listen(({ external }) => (landed += external.filter(({ meta }) => meta.err === null).length));
    for (let round = -ROUNDS_AHEAD; round < rounds; round++) {
      for (const coin of seenCoins.slice(2, 4)) floor.buy(coin, crowd[0]!, 1_000_000_000n);
      seenCoins.push(launch(net), launch(net));
      if (round < 0) {
        await sleep(1_000);
        continue;
      }
      // No side always follows the same one.
      const turns = Object.values(sides);
      for (const { prepare, coins, times } of round % 2 === 0 ? turns : turns.toReversed()) {
        await sleep(50 + Math.random() * 150);
        times.push(await node.time(prepare(`This is the one: ${coins.shift()!.mint}`)));
      }
    }
    await sleep(2 * SLOT_MS);
    const sent = rounds * Object.keys(sides).length;
    if (landed !== sent) throw new Error(`Only ${landed} of ${sent} buys landed`);

    type Side = typeof sides.seen;
    type Limit = { id: string; atMost: number };
    const timed = ({ times }: Side) => times.slice(ROUNDS.warmUp);
    const compared = (name: string, ours: Side, other: Side, otherName: string, limit?: Limit): Result => {
      const ratio = percentile(timed(ours), 0.5) / percentile(timed(other), 0.5);
      return {
        name,
        measured: `${spread(timed(ours), 95)}: p50 ${ratio.toFixed(2)}×`,
        baseline: `${spread(timed(other), 95)} ${otherName}`,
        target: limit && { ...limit, figure: ratio, unit: "×" },
      };
    };
    const { seen, unseen } = sides;
    const plainBot = "for a plain bot on the official SDK, which stores nothing";
    return [
      compared(
        `Post → signed bytes at the node, at ${READ_MS} ms a read, for a coin whose launch was seen`,
        seen,
        sides.bot,
        plainBot,
        { id: "rules.seen", atMost: 0.25 },
      ),
      compared("The same for a coin that was never seen", unseen, sides.bot, plainBot, {
        id: "rules.unseen",
        atMost: 1,
      }),
      compared(
        `A seen coin, with ${whole(OTHER_USERS * RULES_EACH)} other rules armed`,
        sides.crowded,
        seen,
        "with none",
        { id: "rules.crowded", atMost: 1.1 },
      ),
      compared(
        "A coin that was never seen, against a tuned bot",
        unseen,
        sides.tuned,
        "for a bot that reads the mint and the curve in one call",
      ),
      {
        name: "The first buy after a start, of a seen coin",
        measured: ms(seen.times[0]!),
        baseline: `${ms(sides.bot.times[0]!)} for the plain bot's first`,
      },
    ];
  } finally {
    for (const server of servers) await server.stop();
    await bot.stop();
    node.close();
    await net.close();
  }
}
