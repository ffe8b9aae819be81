import { setTimeout as sleep } from "node:timers/promises";
import type { Engine } from "../cli/wiring/engine";
import { rentExempt } from "../practice/chain/accounts";
import { associatedAccount } from "../practice/chain/addresses";
import { crowd, type MadeUpCoin } from "../practice/market/trading-floor";
import { type PracticeNet, startPracticeNet } from "../practice/practice-net";
import { tokenAccountData } from "../practice/programs/token-layouts";
import { systemClock } from "../protocol/clock";
import { inChunks } from "../server/queues";
import { apiClient } from "../tests/support/api-client";
import { startLiveServer } from "./live-server";
import { ms, percentile, type Result } from "./result";
import { startTimingNode } from "./timing-node";

const STOP = { sl_trigger_percentage: 20, sl_sell_percentage: 100 };
const PUSH = 10_000_000_000n;
const COINS_PER_ROUND = 20;
const launch = ({ world }: PracticeNet) => world.floor.launch({ launchpad: "pump", name: "Bench", symbol: "BENCH" });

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
    chain.fund(wallet.address, PUSH);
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

async function until(holds: () => Promise<boolean>) {
  for (const deadline = Date.now() + 600_000; !(await holds().catch(() => false)); await sleep(300)) {
    if (Date.now() > deadline) throw new Error("The server never got ready");
  }
}

/** From the block that moves the price leaving the node, to the signed exit arriving there. The two servers take turns. */
export async function run({ wallets = 20, coins = 500, rounds = 10 } = {}): Promise<Result[]> {
  const net = await startPracticeNet({ port: 0, seed: 1, quiet: true, clock: systemClock });
  const { chain, floor } = net.world;
  let movedAt: number | undefined;
  let onExit: ((latencyMs: number) => void) | undefined;
  let [falling, fallen]: (MadeUpCoin | undefined)[] = [];
  const [produceBlock, submit] = [chain.produceBlock.bind(chain), chain.submit.bind(chain)];
  chain.produced.listen(() => (movedAt ??= performance.now()));
  // The sale is made as its block is produced, so that no read can see it sooner.
  chain.produceBlock = () => {
    if (falling) {
      floor.sell(falling, crowd[0]!, floor.holding(falling, crowd[0]!));
      [fallen, falling, movedAt] = [falling, undefined, undefined];
    }
    produceBlock();
  };
  chain.submit = (transaction) => {
    if (!falling && transaction.keys.some(({ address }) => address === fallen?.mint))
      onExit?.(performance.now() - movedAt!);
    submit(transaction);
  };

  // Listing the crowd's holdings would keep the node, and so the stopwatch, busy for a tenth of a second.
  let timing: Promise<number> | undefined;
  const node = await startTimingNode(chain, (method) => method === "getTokenAccountsByOwner" && !falling && timing);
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
    await until(async () => {
      const { protections } = await apiClient(servers[1]!.url, crowdToken).get("/automations");
      return protections.filter(({ state }: { state: string }) => state === "protected").length === wallets * coins;
    });
    const sides = servers.map(({ client }) => ({
      client,
      samples: [] as number[],
      coins: Array.from({ length: COINS_PER_ROUND }, () => launch(net)),
    }));
    const fall = (coin: MadeUpCoin) => {
      falling = coin;
      return (timing = new Promise<number>((resolve) => (onExit = resolve)));
    };
    for (let round = 0; round <= rounds; round++) {
      onExit = undefined;
      for (const { client, coins: own } of sides) {
        for (const coin of own) floor.buy(coin, crowd[0]!, PUSH);
        await until(async () => (await client.get("/positions")).length === 0);
        await sleep(700);
        for (const { mint } of own)
          await client.call("POST", "/orders", {
            tradeId: `${round}-${mint}`,
            tokenAddress: mint,
            side: "buy",
            exits: STOP,
          });
        await until(
          async () =>
            (await client.get("/automations")).protections.filter(
              ({ state }: { state: string }) => state === "protected",
            ).length === own.length,
        );
      }
      for (let turn = 0; turn < COINS_PER_ROUND; turn++) {
        for (const { coins: own, samples } of sides) {
          const latencyMs = await fall(own[turn]!);
          // The first round warms both servers up.
          if (round > 0) samples.push(latencyMs);
        }
      }
    }
    const [idle, loaded] = sides.map(({ samples }) => ({
      p50: percentile(samples, 0.5),
      p99: percentile(samples, 0.99),
    }));
    return [
      {
        name: `Price move → signed exit at the node, with ${(wallets * coins).toLocaleString("en-US")} armed positions on other coins`,
        measured: `p99 ${ms(loaded!.p99)}, ${(loaded!.p99 / idle!.p99).toFixed(2)}× (p50 ${ms(loaded!.p50)})`,
        baseline: `p99 ${ms(idle!.p99)} with none (p50 ${ms(idle!.p50)})`,
        target: "p99 at most 2×",
        met: loaded!.p99 <= 2 * idle!.p99,
      },
    ];
  } finally {
    for (const server of servers) await server.stop();
    node.close();
    await net.close();
  }
}
