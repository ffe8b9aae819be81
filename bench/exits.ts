import { setTimeout as sleep } from "node:timers/promises";
import type { Engine } from "../cli/wiring/engine";
import { rentExempt } from "../practice/chain/accounts";
import { associatedAccount } from "../practice/chain/addresses";
import type { PracticeNet } from "../practice/practice-net";
import { tokenAccountData } from "../practice/programs/token-layouts";
import { inChunks } from "../server/base/queues";
import { apiClient } from "../tests/support/api-client";
import { type LiveServer, protectedCount, startLiveServer } from "./live-server";
import { processorMs } from "./processor-time";
import { ms, percentile, type Result } from "./result";
import { launch, STOP, startRaceNet, Stopwatch } from "./stopwatch";
import { startTimingNode } from "./timing-node";
import { until } from "./until";

/** Another user's positions, each with a stop, stored as fills and held on the chain. */
async function storePositions(net: PracticeNet, engine: Engine, walletCount: number, coinCount: number) {
  const { chain } = net.world;
  const coins = Array.from({ length: coinCount }, () => launch(net));
  const { id: userId } = await engine.users.admit("telegram:1", { username: "Crowd", photoUrl: null });
  const strategy = await engine.strategies.create(userId, { name: "Stop", ...STOP });
  const costs = {
    venue_fee_lamports: "0",
    network_fee_lamports: "0",
    other_cost_lamports: "0",
    rent_lamports: "0",
    realised_lamports: "0",
  };
  for (let made = 0; made < walletCount; made++) {
    const wallet = await engine.wallets.add(userId, `Wallet ${made}`, engine.vault.generate());
    await engine.strategies.assign(wallet, strategy.id);
    chain.fund(wallet.address, 10_000_000_000n);
    const fills = coins.map(({ mint }) => {
      const program = chain.get(mint)!.owner;
      chain.put(
        associatedAccount(wallet.address, mint, program),
        rentExempt(program, tokenAccountData(program, mint, wallet.address, 1_000_000_000n)),
      );
      const bought = {
        kind: "buy",
        tokens: "1000000000",
        swap_lamports: "27000",
        created_at: new Date().toISOString(),
      } as const;
      return { wallet_id: wallet.id, mint, ordinal: 0, slot: chain.slot, ...bought, ...costs };
    });
    for (const chunk of inChunks(fills, 100)) await engine.db.insertInto("fills").values(chunk).execute();
  }
  return (await engine.sessions.begin(userId)).accessToken;
}

/** A server builds its positions' sales in the background after a start, and is busy until it has. */
async function hasSettled({ pid }: LiveServer) {
  const before = processorMs(pid);
  await sleep(300);
  return processorMs(pid) - before < 60;
}

/** The two servers take turns. */
export async function run({ wallets = 20, coins = 500, rounds = 10 } = {}): Promise<Result[]> {
  const net = await startRaceNet();
  const stopwatch = new Stopwatch(net);
  // Listing the crowd's holdings would keep the node, and so the stopwatch, busy for a tenth of a second.
  const node = await startTimingNode(
    net.world.chain,
    (method) => method === "getTokenAccountsByOwner" && stopwatch.timing,
  );
  const env = { SOLANA_RPC_URL: node.url };

  let crowdToken = "";
  const servers = [
    await startLiveServer(net, { env }),
    await startLiveServer(net, {
      env,
      prepare: async (engine) => void (crowdToken = await storePositions(net, engine, wallets, coins)),
    }),
  ];
  try {
    const crowd = apiClient(servers[1]!.url, crowdToken);
    await until("the crowd's stops", async () => (await protectedCount(crowd)) === wallets * coins, 600_000);
    await until("the crowd's sales to be built", () => hasSettled(servers[1]!));
    const [idle, loaded] = (await stopwatch.race(servers, { rounds, stopsInRound: 20 })).map((samples) => ({
      p50: percentile(samples, 0.5),
      p90: percentile(samples, 0.9),
      p99: percentile(samples, 0.99),
    }));
    return [
      {
        name: `Price move → signed exit at the node, with ${(wallets * coins).toLocaleString("en-US")} armed positions on other coins`,
        measured: `p99 ${ms(loaded!.p99)}, ${(loaded!.p99 / idle!.p99).toFixed(2)}× (p50 ${ms(loaded!.p50)})`,
        baseline: `p99 ${ms(idle!.p99)} with none (p50 ${ms(idle!.p50)})`,
        target: { id: "exits.crowded", figure: loaded!.p99 / idle!.p99, atMost: 2, unit: "×" },
      },
      // The p99 rests on three stops, so only a large regression shows in it.
      {
        name: "The same, p90",
        measured: `${ms(loaded!.p90)}, ${(loaded!.p90 / idle!.p90).toFixed(2)}×`,
        baseline: `${ms(idle!.p90)} with none`,
        target: { id: "exits.crowded-p90", figure: loaded!.p90 / idle!.p90, atMost: 2, unit: "×" },
      },
    ];
  } finally {
    for (const server of servers) await server.stop();
    node.close();
    await net.close();
  }
}
