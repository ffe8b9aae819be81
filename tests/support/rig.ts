import { onTestFinished } from "vitest";
import { type Engine, startEngine } from "../../cli/wiring/engine";
import type { Infrastructure } from "../../cli/wiring/infrastructure";
import { associatedAccount } from "../../practice/chain/addresses";
import { tokenBalance } from "../../practice/programs/token-layouts";
import { World } from "../../practice/world";
import { tradeRequestSchema } from "../../protocol/trading/order";
import { toOrder } from "../../server/execution/order-store";
import { UntrustedWeb } from "../../server/media/untrusted-web";
import { InProcessJito } from "./in-process-jito";
import { InProcessNode } from "./in-process-node";
import { strictLog } from "./strict-log";
import { openTestDatabase } from "./test-database";
import { VirtualClock } from "./virtual-clock";

export const SOL = 1_000_000_000n;

/** The real engine and the practice chain in one process, on a virtual clock, with the practice trader signed in. */
export async function startRig(overrides: Partial<Infrastructure> = {}, { spareNodes = 0 } = {}) {
  const clock = new VirtualClock();
  const world = new World({ clock, seed: 1, quiet: true });
  world.start();
  const node = new InProcessNode(world.chain, clock);
  const jito = new InProcessJito(world.chain, clock);
  const db = await openTestDatabase(clock);
  const infrastructure: Infrastructure = {
    mode: "practice",
    // A live server's default, under which trades are heard only for the coins on screen.
    env: { NODE_CREDITS_PER_MONTH: "10m" },
    masterKey: Buffer.alloc(32, 7),
    db,
    transports: [node, ...Array.from({ length: spareNodes }, () => new InProcessNode(world.chain, clock))].map(
      ({ transport }) => transport,
    ),
    jitoTransport: jito,
    subscriptions: node,
    marketSubscriptions: node,
    postSources: [],
    web: new UntrustedWeb([]),
    clock,
    log: strictLog(),
    ...overrides,
  };
  let engine: Engine = await startEngine(infrastructure);
  onTestFinished(() => engine.stop());
  const { id: userId } = await engine.practiceTrader!.enter();
  const wallet = engine.wallets.require(userId);
  await clock.advance(1_500);
  let serial = 0;

  const rig = {
    clock,
    world,
    node,
    jito,
    db,
    userId,
    wallet,
    get engine() {
      return engine;
    },
    /** Resolves once the order is stored, with no time passed. */
    place: (request: object) =>
      engine.trades.place(userId, tradeRequestSchema.parse({ tradeId: `t${++serial}`, ...request })),
    order: async (tradeId: string) => toOrder((await engine.orders.find(userId, tradeId))!),
    /** Places an order and lets a second pass. */
    async trade(request: object) {
      const { tradeId } = await rig.place(request);
      await clock.advance(1_000);
      return rig.order(tradeId);
    },
    buy: (mint: string, amount = SOL / 10n, more = {}) =>
      rig.trade({ side: "buy", tokenAddress: mint, amountLamports: String(amount), ...more }),
    sell: (mint: string, amount: number | "stake", more = {}) =>
      rig.trade({ side: "sell", tokenAddress: mint, amount, ...more }),
    launch: (options = {}) => world.drills.launch({ symbol: "PEPE", ...options }).mint,
    positions: () => engine.portfolio.positionsOf(userId),
    lamportsOnChain: (address = wallet.address) => world.chain.get(address)?.lamports ?? 0n,
    holdingOf: (mint: string, owner = wallet.address) => associatedAccount(owner, mint, world.chain.get(mint)!.owner),
    tokensOnChain: (mint: string, owner = wallet.address) => tokenBalance(world.chain, rig.holdingOf(mint, owner)),
    /** `whileDown` runs with no server listening. With `otherDb`, the server goes on with that database. */
    async restart(whileDown = async () => {}, otherDb = infrastructure.db) {
      await engine.stop();
      node.close();
      await whileDown();
      rig.db = infrastructure.db = otherDb;
      engine = await startEngine(infrastructure);
    },
  };
  return rig;
}

export type Rig = Awaited<ReturnType<typeof startRig>>;
