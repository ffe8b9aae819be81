import { describe, expect, test } from "vitest";
import { agentTrades } from "../../practice/market/mayhem";
import { Random } from "../../practice/random";
import { MAYHEM_AGENT } from "../../server/venues/pump/accounts";
import { BUDGETS, shownCard } from "../support/market";
import { type Rig, startRig } from "../support/rig";

const supplyOf = ({ world }: Rig, mint: string) => Number(world.chain.get(mint)!.data.readBigUInt64LE(36));
const shareOf = (rig: Rig, mint: string, owner: string) =>
  Math.round((Number(rig.tokensOnChain(mint, owner)) / supplyOf(rig, mint)) * 1e4) / 100;

describe.each(BUDGETS)("%s", (_, limit) => {
  test.each(["holderRewards", "feeSharing", "mayhem", "usdc"] as const)(
    "a %s coin's Dev share is the person's, whoever signed the launch, after a restart and graduation too",
    async (kind) => {
      const rig = await startRig(limit);
      const { mint, creator } = rig.world.drills.launch({ symbol: "KIND", kind, signedByAnother: true });
      const devWalletPercent = shareOf(rig, mint, creator);
      expect(devWalletPercent).toBeGreaterThan(0);
      const before = await shownCard(rig, mint);
      expect(before).toMatchObject({ devWalletPercent, stage: "curve" });
      expect(before.marketCap).toBeGreaterThan(4_000);
      await rig.restart();
      await rig.clock.advance(1_500);
      expect(await shownCard(rig, mint)).toMatchObject({ devWalletPercent, marketCap: before.marketCap });

      await rig.clock.advance(60_000);
      rig.world.drills.graduate({ mint });
      const after = await shownCard(rig, mint, 4_000);
      expect(after).toMatchObject({ devWalletPercent, stage: "graduated" });
      expect(after.marketCap).toBeGreaterThan(3 * before.marketCap!);
      rig.world.drills.trade({ mint, side: "sell", trader: creator });
      expect((await shownCard(rig, mint)).warnings).toContain("Creator has sold");
    },
  );
});

test("a mayhem coin carries a warning, and pump's agent is none of its holders", async () => {
  const rig = await startRig();
  const mint = rig.launch({ kind: "mayhem" });
  const { holders } = await shownCard(rig, mint);
  const random = new Random(1);
  for (let trade = 0; trade < 10; trade++) agentTrades(rig.world.floor, rig.world.floor.coins.get(mint)!, random);
  const coin = rig.engine.coins.get(mint)!;
  rig.engine.coinLists.detail(coin);
  await rig.clock.advance(1_000);
  const detail = rig.engine.coinLists.detail(coin);
  expect([coin.supply, supplyOf(rig, mint)]).toEqual([2e15, 2e15]);
  expect(detail.coin.warnings).toContain("Mayhem mode");
  expect(detail.coin.holders).toBe(holders);
  expect(coin.chartData.recent.map(({ trader }) => trader)).toContain(MAYHEM_AGENT);
});
