import { expect, test } from "vitest";
import { rentExempt } from "../../practice/chain/accounts";
import { associatedAccount, namedAddress } from "../../practice/chain/addresses";
import { mintData, tokenAccountData } from "../../practice/programs/token-layouts";
import { TOKEN_PROGRAM } from "../../protocol/solana/programs";
import type { Position } from "../../protocol/trading/position";
import { startFundsRig } from "../support/funds-rig";
import { outsider } from "../support/outsider";
import { type Rig, SOL, startRig } from "../support/rig";

const exits = { sl_trigger_percentage: 20, sl_sell_percentage: 100 };

/** Tokens with no pool and three decimals, 2.5 of each. */
function airdrop({ world: { chain }, wallet }: Rig, count: number) {
  const mints = Array.from({ length: count }, (_, serial) => namedAddress(`junk ${serial}`));
  for (const mint of mints) {
    chain.put(mint, rentExempt(TOKEN_PROGRAM, mintData(1_000_000n, 3)));
    const data = tokenAccountData(TOKEN_PROGRAM, mint, wallet.address, 2_500n);
    chain.put(associatedAccount(wallet.address, mint, TOKEN_PROGRAM), rentExempt(TOKEN_PROGRAM, data));
  }
  chain.produceBlock();
  return mints;
}

async function restartAndStop(junk: number) {
  const rig = await startRig();
  const [mint, other] = [rig.launch(), rig.launch()];
  await rig.buy(mint, SOL / 10n, { exits });
  airdrop(rig, junk);
  await rig.clock.advance(3_000);
  expect(rig.engine.positionStore.openIn(rig.wallet.id)).toHaveLength(junk + 1);
  await rig.restart(async () => void (rig.node.calls = []));
  rig.world.drills.move({ mint, percent: -40 });
  let waitedMs = 0;
  for (; rig.tokensOnChain(mint) > 0n && waitedMs < 10_000; waitedMs += 50) await rig.clock.advance(50);
  const { status } = await rig.buy(other);
  await rig.clock.advance(10_000);
  const { protections } = rig.engine.automation.stateOf(rig.userId, await rig.engine.settings.of(rig.userId));
  return { waitedMs, status, calls: rig.node.calls.length, pushed: [rig.positions().length, protections.length] };
}

test("after a restart, 400 airdropped tokens cost no call, hold up no stop or buy, and are not pushed", async () => {
  const withNone = await restartAndStop(0);
  expect(withNone).toMatchObject({ status: "filled", pushed: [1, 1] });
  expect(await restartAndStop(400)).toEqual(withNone);
}, 60_000);

test("a script finds every folded token with its decimals, at one read each, and can sell one", async () => {
  const { rig, client, restart } = await startFundsRig();
  const gift = rig.launch();
  outsider(rig).give(gift, 5_000_000_000_000n);
  const [junk] = airdrop(rig, 120);
  await restart();
  const call = client((await rig.engine.sessions.begin(rig.userId)).accessToken);
  const positions = async (): Promise<Position[]> => (await rig.clock.finish(call("GET", "/positions"))).body;
  expect(rig.engine.portfolio.fundsOf(rig.userId)).toMatchObject([{ foldedTokens: 121 }, { foldedTokens: 0 }]);

  const found = await positions();
  expect(found).toHaveLength(121);
  expect(found.find(({ mint }) => mint === junk)).toMatchObject({ balance: 2.5, decimals: 3, folded: true });
  expect(found.find(({ mint }) => mint === gift)).toMatchObject({ balance: 5_000_000, symbol: "PEPE", valueSOL: null });
  await positions();
  expect(rig.node.calls.filter(({ params }) => JSON.stringify(params).includes(junk!))).toHaveLength(1);

  expect(await rig.sell(gift, 50)).toMatchObject({ status: "filled" });
  expect(rig.positions()).toMatchObject([{ mint: gift, balance: 2_500_000, priceStatus: "live" }]);
});

test("a handful of received tokens are priced while someone looks, and cost nothing afterwards", async () => {
  const rig = await startRig();
  const gift = rig.launch();
  await rig.restart(async () => outsider(rig).give(gift, 5_000_000_000n));
  await rig.clock.advance(140_000);
  expect(rig.engine.prices.peek(gift)).toBeUndefined();
  expect(await rig.engine.portfolio.loadedPositionsOf(rig.userId)).toMatchObject([{ mint: gift, priceStatus: "live" }]);
});

test("panic sells bought positions first, then a gift among junk, and looks for each junk token's pool once", async () => {
  const rig = await startRig();
  const [mint, onCurve, elsewhere] = [rig.launch(), rig.launch(), rig.launch({ launchpad: "believe" })];
  await rig.buy(mint);
  const [junk] = airdrop(rig, 60);
  for (const gift of [onCurve, elsewhere]) outsider(rig).give(gift, 5_000_000_000_000n);
  await rig.clock.advance(1_000);
  await rig.restart();
  await rig.clock.advance(1_500);
  rig.node.calls = [];
  await rig.engine.halts.halt(rig.userId);
  await rig.clock.advance(400);
  expect(rig.tokensOnChain(mint)).toBe(0n);
  expect(rig.node.callsOf("getProgramAccounts")).toEqual([]);
  await rig.clock.advance(4_000);
  expect(rig.tokensOnChain(onCurve)).toBe(0n);
  await rig.clock.advance(80_000);
  expect(rig.tokensOnChain(elsewhere)).toBe(0n);
  const searches = rig.node.callsOf("getProgramAccounts");
  expect(searches.filter(({ params }) => JSON.stringify(params).includes(junk!))).toHaveLength(1);
  expect(rig.positions()).toEqual([]);
}, 60_000);
