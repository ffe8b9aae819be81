import { setTimeout as sleep } from "node:timers/promises";
import type { Engine } from "../cli/wiring/engine";
import { namedAddress } from "../practice/chain/addresses";
import { Random } from "../practice/random";
import { inChunks } from "../server/base/queues";
import { BLANK_ORDER } from "../server/execution/order-draft";
import { type LiveServer, startLiveServer } from "./live-server";
import { ms, percentile, type Result, spread } from "./result";
import { startRaceNet, Stopwatch } from "./stopwatch";

const SMALL = 5_000;
const LARGE = 50_000;
const AUTHORS = 200;
const ROUNDS = 150;
const FIRST_PAGE = ["/journal?paper=false&limit=200", "/journal/summary"];
const GROUPING = ["/journal/summary?by=author"];

/** A buy and a sale in each of many coins, an hour apart, on the posts of 200 authors. */
const withHistory =
  (orderCount: number) =>
  async ({ db, wallets }: Engine, user_id: string) => {
    const random = new Random(1);
    const wallet_id = wallets.require(user_id).id;
    const trades = Array.from({ length: orderCount }, (_, at) => {
      const trip = at >> 1;
      const isSale = at % 2 === 1;
      const swap = isSale ? random.whole(20_000_000, 200_000_000) : 100_000_000;
      const created_at = new Date(Date.UTC(2022, 0) + trip * 3_600_000 + (isSale ? 60_000 : 0)).toISOString();
      const shared = { wallet_id, mint: namedAddress(`trip ${trip}`), signature: `trade-${at}`, created_at };
      const kind = isSale ? ("sell" as const) : ("buy" as const);
      const post = isSale ? {} : { post_id: String(trip), post_author: `author${trip % AUTHORS}` };
      const order = {
        user_id,
        trade_id: `trade-${at}`,
        action: kind,
        status: "filled" as const,
        symbol: "COIN",
        market_cap_usd: "9000",
      };
      const amounts = {
        tokens: "1000000",
        swap_lamports: String(swap),
        realised_lamports: String(isSale ? swap - 100_000_000 : 0),
      };
      const costs = {
        venue_fee_lamports: "0",
        network_fee_lamports: "0",
        other_cost_lamports: "0",
        rent_lamports: "0",
      };
      return {
        order: { ...BLANK_ORDER, ...shared, ...order, ...post, received_at: created_at, settled_at: created_at },
        fills: [
          { ...shared, ...amounts, ...costs, kind, ordinal: at % 2, slot: 1 },
          // The recovery of its rent.
          ...(isSale
            ? [
                {
                  ...shared,
                  ...costs,
                  kind: "fee" as const,
                  ordinal: 2,
                  slot: 1,
                  signature: null,
                  tokens: "0",
                  swap_lamports: "0",
                  realised_lamports: "0",
                  rent_lamports: "-1",
                },
              ]
            : []),
        ],
      };
    });
    for (const chunk of inChunks(trades, 500)) {
      await db
        .insertInto("orders")
        .values(chunk.map(({ order }) => order))
        .execute();
      await db
        .insertInto("fills")
        .values(chunk.flatMap(({ fills }) => fills))
        .execute();
    }
  };

async function timeOf({ client }: LiveServer, paths: string[]) {
  const startedAt = performance.now();
  await Promise.all(paths.map((path) => client.get(path)));
  return performance.now() - startedAt;
}

/** Runs `step` again and again until `work` is done. */
async function during<Value>(work: Promise<Value>, step: () => Promise<unknown>) {
  let done = false;
  const result = work.finally(() => (done = true));
  while (!done) await step();
  return result;
}

async function firstRead(server: LiveServer) {
  const waits: number[] = [];
  const tookMs = await during(timeOf(server, FIRST_PAGE), async () => waits.push(await timeOf(server, ["/instance"])));
  return { tookMs, waits };
}

async function compare(id: string, name: string, paths: string[], servers: LiveServer[]): Promise<Result> {
  const times = servers.map((): number[] => []);
  for (let round = 0; round < ROUNDS; round++)
    for (const [at, server] of servers.entries()) times[at]!.push(await timeOf(server, paths));
  const [small, large] = times.map((samples) => percentile(samples, 0.5)) as [number, number];
  return {
    name: `${name}, with 50,000 orders, p50`,
    measured: `${ms(large)}, ${(large / small).toFixed(2)}×`,
    baseline: `${ms(small)} with 5,000`,
    target: { id, figure: large / small, atMost: 2, unit: "×" },
  };
}

export async function run(): Promise<Result[]> {
  const net = await startRaceNet();
  const stopwatch = new Stopwatch(net);
  const servers: LiveServer[] = [];
  try {
    const firstReads = [];
    for (const orders of [SMALL, LARGE]) {
      servers.push(await startLiveServer(net, { prepare: withHistory(orders) }));
      firstReads.push(await firstRead(servers.at(-1)!));
    }
    const pages = [
      await compare("journal.page", "The journal's first page, with its totals and plot", FIRST_PAGE, servers),
      await compare("journal.grouping", "The journal grouped by 200 authors", GROUPING, servers),
    ];
    const racing = stopwatch.race(servers, { rounds: 3, stopsInRound: 10 });
    const [idle, busy] = (await during(racing, () =>
      timeOf(servers[1]!, [...FIRST_PAGE, ...GROUPING]).then(() => sleep(50)),
    )) as [number[], number[]];
    const ratio = percentile(busy, 0.5) / percentile(idle, 0.5);
    return [
      ...pages,
      {
        name: "A price move → the signed stop, while that journal is read every 50 ms",
        measured: `${spread(busy, 95)}, ${ratio.toFixed(2)}×`,
        baseline: `${spread(idle, 95)} on the smaller server, left alone`,
        target: { id: "journal.stop", figure: ratio, atMost: 2, unit: "×" },
      },
      {
        name: "The journal's first read after a start, with 50,000 orders",
        measured: `${ms(firstReads[1]!.tookMs)}; another request meanwhile took ${spread(firstReads[1]!.waits, 99)}`,
        baseline: `${ms(firstReads[0]!.tookMs)} with 5,000`,
      },
    ];
  } finally {
    await Promise.all(servers.map((server) => server.stop()));
    await net.close();
  }
}
