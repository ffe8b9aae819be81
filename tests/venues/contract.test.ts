import { describe, expect, test } from "vitest";
import { callRpc } from "../../practice/rpc";
import type { Launchpad } from "../../protocol/market/coin";
import { parseTransaction } from "../../server/chain/encoding/transaction";
import { EventDecoder, logsHoldAllEvents } from "../../server/venues/decoding";
import { type Rig, SOL, startRig } from "../support/rig";

const JOURNEYS = [
  { launchpad: "pump", curve: "pump", pool: "pumpswap" },
  { launchpad: "bonk", curve: "launchlab", pool: "cpmm" },
  { launchpad: "ray", curve: "launchlab", pool: "cpmm" },
  { launchpad: "believe", curve: "dbc", pool: "damm2" },
] satisfies { launchpad: Launchpad; curve: string; pool: string }[];

function fetched({ world }: Rig, signature: string) {
  const options = { commitment: "confirmed", maxSupportedTransactionVersion: 0 };
  return parseTransaction(callRpc(world.chain, "getTransaction", [signature, options]));
}

const historyOf = (rig: Rig, mint: string) =>
  rig.world.chain
    .recordsMentioning(mint)
    .map(({ transaction }) => fetched(rig, transaction.signatures[0]))
    .reverse();

/** Trades with no slippage allowed, and holds the quote, the chain and the decoded event against each other. */
async function expectExactTrade(rig: Rig, mint: string, venue: string, side: "buy" | "sell", size: bigint) {
  const { pool } = await rig.engine.prices.tradable(mint);
  const before = rig.tokensOnChain(mint);
  const amountIn = side === "buy" ? size : (before * size) / 100n;
  const { amountOut, feeLamports } = pool.quote(side, amountIn);
  const exactly = { minOut: String(amountOut) };
  const order = await (side === "buy" ? rig.buy(mint, size, exactly) : rig.sell(mint, Number(size), exactly));
  expect(order, order.error ?? "").toMatchObject({ status: "filled" });

  const tokenAmount = side === "buy" ? amountOut : amountIn;
  expect(rig.tokensOnChain(mint) - before).toBe(side === "buy" ? tokenAmount : -tokenAmount);
  const events = new EventDecoder().fromTransaction(fetched(rig, order.signature!));
  const after = rig.engine.prices.peek(mint)!.pool!;
  expect(events).toMatchObject([{ kind: "trade", venue, mint, side, trader: rig.wallet.address, tokenAmount }]);
  const [trade] = events.filter((event) => event.kind === "trade");
  if (side === "sell") expect(trade!.traderQuote).toBe(amountOut);
  else expect(size - trade!.traderQuote).toBeOneOf([0n, 1n]);
  expect(trade!.fee).toBe(feeLamports);
  expect(trade!.price / after.price).toBeCloseTo(1, venue === "cpmm" ? 3 : 6);
  expect(trade!.progress ?? -1).toBeCloseTo(after.progress ?? -1, 6);
}

describe.each(JOURNEYS)("$launchpad, on $curve and then $pool", ({ launchpad, curve, pool }) => {
  test.each([false, true])("fills at its quotes before and after graduation (Token-2022: %s)", async (token2022) => {
    const rig = await startRig();
    const mint = rig.launch({ launchpad, token2022 });
    await expectExactTrade(rig, mint, curve, "buy", SOL / 2n);
    await expectExactTrade(rig, mint, curve, "sell", 30n);
    const [onCurve] = rig.positions();
    expect(onCurve).toMatchObject({ mint, launchpad, symbol: "PEPE" });

    rig.world.drills.graduate({ mint });
    await rig.clock.advance(2_000);
    const coin = rig.engine.prices.peek(mint)!;
    expect(coin).toMatchObject({ status: "live", launchpad, pool: { venue: pool, progress: null } });
    expect(coin.pool!.creator).toBe(rig.world.floor.coins.get(mint)!.creator);
    expect(coin.pool!.feeBps!()).toBeGreaterThan(0);
    expect(rig.positions()).toMatchObject([{ balanceRaw: onCurve!.balanceRaw }]);
    await expectExactTrade(rig, mint, pool, "buy", SOL / 3n);
    await expectExactTrade(rig, mint, pool, "sell", 100n);
    expect(rig.positions()).toEqual([]);
  });

  test("its history decodes to one launch, each trade once, and one migration", async () => {
    const rig = await startRig();
    const mint = rig.launch({ launchpad, name: "Pepe 🐸" });
    const { creator } = rig.world.floor.coins.get(mint)!;
    const curveAddress = (await rig.engine.prices.tradable(mint)).pool.address;
    rig.world.drills.graduate({ mint });
    await rig.clock.advance(2_000);
    const [decoder, history] = [new EventDecoder(), historyOf(rig, mint)];
    const events = history.flatMap((transaction) => decoder.fromTransaction(transaction));
    expect(events).toHaveLength(history.length);
    expect(decoder.skipped).toBe(0);

    const launch = { launchpad, creator, name: "Pepe 🐸", symbol: "PEPE", supply: 10n ** 15n, decimals: 6 };
    expect(events[0]).toMatchObject({ kind: "create", venue: curve, mint, pool: curveAddress, ...launch });
    if (curve !== "dbc") expect((events[0] as { price: number }).price).toBeCloseTo(2.796e-5, 8);
    expect(events.at(-2)).toMatchObject({ kind: "trade", progress: 1 });
    const opened = rig.engine.prices.peek(mint)!.pool!;
    const migration = events.filter((event) => event.kind === "migrate")[0]!;
    expect(migration).toMatchObject({ venue: curve, mint, pool: opened.address });
    expect(Number(migration.quoteAmount) / Number(migration.tokenAmount) / opened.price).toBeCloseTo(1, 4);
    expect(history.map(({ logs }) => logsHoldAllEvents(logs))).toEqual(history.map(() => curve === "pump"));
  });

  test("a buy past the end of the curve pays only for the rest, and the position waits for the pool", async () => {
    const rig = await startRig();
    const mint = rig.launch({ launchpad });
    rig.world.chain.fund(rig.wallet.address, 200n * SOL);
    await rig.clock.advance(1_000);
    const before = rig.lamportsOnChain();
    const { amountOut } = (await rig.engine.prices.tradable(mint)).pool.quote("buy", 90n * SOL);
    expect(await rig.buy(mint, 90n * SOL)).toMatchObject({ status: "filled" });
    expect(rig.tokensOnChain(mint)).toBe(amountOut);
    expect(before - rig.lamportsOnChain()).toBeLessThan(75n * SOL);

    await rig.clock.advance(3_000);
    expect(rig.engine.prices.peek(mint)).toMatchObject({ status: "migrating", pool: { venue: curve } });
    expect(await rig.sell(mint, 100)).toMatchObject({ status: "refused", code: "coin.migrating" });
    rig.world.drills.graduate({ mint });
    await rig.clock.advance(2_000);
    await expectExactTrade(rig, mint, pool, "sell", 100n);
  });

  test("a position follows a migration that happened while the server was down", async () => {
    const rig = await startRig();
    const mint = rig.launch({ launchpad });
    await rig.buy(mint);
    await rig.restart(async () => void rig.world.drills.graduate({ mint }));
    await rig.clock.advance(2_000);
    expect(rig.engine.prices.peek(mint)).toMatchObject({ status: "live", launchpad, pool: { venue: pool } });
    expect(rig.positions()).toMatchObject([{ mint, launchpad }]);
    await expectExactTrade(rig, mint, pool, "sell", 100n);
  });

  test.each([curve, pool])("a price that moves past the limit fails the order in words on %s", async (venue) => {
    const rig = await startRig();
    const mint = rig.launch({ launchpad });
    if (venue === pool) rig.world.drills.graduate({ mint });
    const { price } = (await rig.engine.prices.tradable(mint)).pool;
    rig.node.intercept = (method, _params, answer) => {
      if (method === "sendTransaction" && rig.node.callsOf(method).length === 1)
        rig.world.drills.move({ mint, percent: 50 });
      return answer();
    };
    expect(await rig.buy(mint)).toMatchObject({ status: "failed", code: "order.priceMoved" });
    expect(rig.tokensOnChain(mint)).toBe(0n);
    expect(rig.engine.prices.peek(mint)!.pool!.price / price).toBeCloseTo(1.5, 4);
    rig.world.drills.move({ mint, percent: -40 });
    await rig.clock.advance(500);
    expect(rig.engine.prices.peek(mint)!.pool!.price / price).toBeCloseTo(0.9, 4);
  });
});
