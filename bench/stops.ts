import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { WebSocket } from "ws";
import type { Engine } from "../cli/wiring/engine";
import { SLOT_MS } from "../practice/chain/chain";
import { crowd } from "../practice/market/crowd";
import type { MadeUpCoin } from "../practice/market/trading-floor";
import { type PracticeNet, startPracticeNet } from "../practice/practice-net";
import { systemClock } from "../protocol/base/clock";
import type { Order } from "../protocol/trading/order";
import { MOST_WALLETS } from "../protocol/wallets/limits";
import { inChunks } from "../server/base/queues";
import type { TradingWallet } from "../server/wallets/wallets";
import { apiClient } from "../tests/support/api-client";
import { protectedCount, startLiveServer } from "./live-server";
import { ms, percentile, type Result } from "./result";
import { launch, STOP, Stopwatch } from "./stopwatch";
import { startTimingNode } from "./timing-node";
import { until } from "./until";

const STOPS = 200;
const CALL_MS = 80;
const ROUNDS = 3;
/** At this size, the first two thirds of the sales take the price past an exit's default slippage, and the rest fail. */
const BUY_LAMPORTS = "34000000";
/** A lone sale cannot do that, so a trader who bought for this much sells just ahead of it. */
const RIVAL_LAMPORTS = 4_000_000_000n;

/** A production server whose users have so many funded wallets between them. Each user has a socket open. */
async function startHolders(net: PracticeNet, rpcUrl: string, walletCount: number) {
  const accounts: { token: string; wallets: TradingWallet[] }[] = [];
  async function prepare(engine: Engine) {
    const names = Array.from({ length: walletCount }, (_, at) => `Wallet ${at}`);
    for (const ownNames of inChunks(names, MOST_WALLETS)) {
      const identity = `telegram:${accounts.length + 1}` as const;
      const { id } = await engine.users.admit(identity, { username: "Holder", photoUrl: null });
      await engine.settings.change(id, { tradingPreferences: { slippagePercentage: 50 } });
      for (const name of ownNames) {
        const { address } = await engine.wallets.add(id, name, engine.vault.generate());
        net.world.chain.fund(address, 1_000_000_000n);
      }
      accounts.push({ token: (await engine.sessions.begin(id)).accessToken, wallets: engine.wallets.of(id) });
    }
  }
  const env = { SOLANA_RPC_URL: rpcUrl, TELEGRAM_ALLOWED_IDS: "1,2,3,4" };
  const { url, stop } = await startLiveServer(net, { env, prepare });
  const users = accounts.map(({ token, wallets }) => ({ client: apiClient(url, token), wallets }));
  for (const { token } of accounts)
    await once(new WebSocket(`${url.replace("http", "ws")}/api/socket?token=${token}`), "open");
  return { users, walletCount, stop };
}

/** The two servers take turns, with a fresh coin each time. No round is left out, since a crash meets cold code. */
export async function run(): Promise<Result[]> {
  const net = await startPracticeNet({ port: 0, seed: 1, quiet: true, clock: systemClock });
  const { floor } = net.world;
  const stopwatch = new Stopwatch(net);
  const node = await startTimingNode(net.world.chain, () => sleep(CALL_MS));
  const [one, many] = await Promise.all([startHolders(net, node.url, 1), startHolders(net, node.url, STOPS)]);
  const rival = crowd[1]!;

  async function armStops({ users, walletCount }: typeof many) {
    const coin = launch(net);
    if (walletCount === 1) floor.buy(coin, rival, RIVAL_LAMPORTS);
    stopwatch.push(coin);
    await sleep(2 * SLOT_MS);
    const buy = { tokenAddress: coin.mint, side: "buy", amountLamports: BUY_LAMPORTS, exits: STOP };
    await Promise.all(
      users.map(async ({ client, wallets }) => {
        for (const { id } of wallets)
          await client.call("POST", "/orders", { ...buy, tradeId: `${coin.mint.slice(0, 8)}-${id}`, walletId: id });
        await until("the stops to be armed", async () => (await protectedCount(client)) === wallets.length, 30_000);
      }),
    );
    return coin;
  }

  async function timeStops({ users, walletCount }: typeof many, coin: MadeUpCoin) {
    await stopwatch.fall(coin);
    floor.sell(coin, rival, floor.holding(coin, rival));
    const wallets = users.flatMap((user) => user.wallets);
    await until("the stops to sell", async () => wallets.every(({ address }) => floor.holding(coin, address) === 0n));

    const sales: Order[] = [];
    for (const { client } of users) {
      await until("the sales to be booked", async () => (await client.get("/positions")).length === 0);
      const orders: Order[] = await client.get("/orders");
      sales.push(...orders.filter(({ mint, side }) => mint === coin.mint && side === "sell"));
    }
    for (const { id } of wallets) {
      const story = sales.flatMap(({ walletId, status, code }) => (walletId === id ? (code ?? status) : [])).join();
      if (story !== "filled" && story !== "filled,order.priceMoved") throw new Error(`A stop's sales were: ${story}`);
    }
    const lastAt = Math.max(...sales.map(({ signature }) => node.arrivalOf(signature!)));
    return { ms: lastAt - stopwatch.movedAt, failures: sales.length - walletCount };
  }

  try {
    const alone = [];
    const together = [];
    for (let round = 0; round < ROUNDS; round++) {
      const [loneCoin, crowdedCoin] = await Promise.all([armStops(one), armStops(many)]);
      // Stops wait for hours, so the connections that the buys opened would be gone.
      node.closeIdleConnections();
      await sleep(1_200);
      alone.push(await timeStops(one, loneCoin));
      together.push(await timeStops(many, crowdedCoin));
    }
    // Fewer sales fail if some are quoted after the first have landed. Such a round is easier, so it counts as the slowest.
    const togetherMs = percentile(
      together.map((round) => (round.failures >= 0.3 * STOPS ? round.ms : Infinity)),
      0.5,
    );
    const aloneMs = percentile(
      alone.map((round) => round.ms),
      0.5,
    );
    const ratio = togetherMs / aloneMs;
    const wentAsStaged = alone.every(({ failures }) => failures === 1) && togetherMs < Infinity;
    return [
      {
        name: `${STOPS} stops on one coin, ${CALL_MS} ms a call, a third failing once: the move → the last sale at the node, p50`,
        measured: `${ms(togetherMs)}, ${ratio.toFixed(2)}×`,
        baseline: `${ms(aloneMs)} for one stop that fails once`,
        target: { id: "stops", figure: ratio, atMost: 3, unit: "×" },
        voidBecause: !wentAsStaged && "too few sales failed on slippage",
        details: together.map(
          (round, at) => `${ms(round.ms)} with ${round.failures} failures, and ${ms(alone[at]!.ms)} for one`,
        ),
      },
    ];
  } finally {
    await Promise.all([one.stop(), many.stop()]);
    node.close();
    await net.close();
  }
}
