import { expect, test, vi } from "vitest";
import { crowd } from "../../practice/market/crowd";
import { Random } from "../../practice/random";
import type { Order } from "../../protocol/trading/order";
import { type Rig, SOL, startRig } from "../support/rig";
import { addPaperWallet } from "./support";
import { dump } from "../../practice/market/price-moves";

const VENUES = [
  ["pump", "pump", false],
  ["pumpswap", "pump", true],
  ["launchlab", "bonk", false],
  ["cpmm", "bonk", true],
  ["dbc", "believe", false],
  ["damm2", "believe", true],
] as const;
const ROUND_TRIPS = 4;

/** Each round trip is in a coin of its own. Another trader gets in between each key press and its landing. */
async function roundTrips(rig: Rig, walletId: string, launchpad: string, graduated: boolean, seed: number) {
  const random = new Random(seed);
  const { floor, drills, chain } = rig.world;
  const balance = () => rig.engine.execution.balancesOf(rig.engine.wallets.get(walletId)!).lamports!;
  const trips: { buy: Order; sale: Order; returned: bigint }[] = [];
  for (let trip = 0; trip < ROUND_TRIPS; trip++) {
    const mint = rig.launch({ launchpad, token2022: trip % 2 === 0 });
    if (graduated) drills.graduate({ mint });
    await rig.clock.advance(2_000);
    const tradingPreferences = { slippagePercentage: 30, mevProtection: trip === 1, priorityFeeSol: trip / 10_000 };
    async function trade(terms: object) {
      const { tradeId } = await rig.place({ tokenAddress: mint, walletId, tradingPreferences, ...terms });
      floor.buy(floor.coins.get(mint)!, crowd[trip]!, BigInt(random.whole(1, 20)) * (SOL / 100n));
      chain.produceBlock();
      await rig.clock.advance(2_000);
      return rig.order(tradeId);
    }
    const before = balance();
    const buy = await trade({ side: "buy", amountLamports: String(random.whole(10_000_000, 1_500_000_000)) });
    // After a rug, a curve holds none of the SOL that a paper buy would have put in.
    if (trip === 0) dump(floor, floor.coins.get(mint)!);
    else drills.move({ mint, percent: random.pick([-25, -5, 10, 40]) });
    await rig.clock.advance(1_000);
    const sale = await trade({ side: "sell", amount: 100 });
    // Long enough for a real wallet to get its rent back.
    await rig.clock.advance(4_000);
    trips.push({ buy, sale, returned: balance() - before });
  }
  return trips;
}

test.each(VENUES)(
  "on %s, a paper buy fills as the real one to the unit, and its round trip returns no more",
  async (venue, launchpad, graduated) => {
    const [real, twin] = [await startRig(), await startRig()];
    const { id } = await addPaperWallet(twin);
    const onChain = await roundTrips(real, real.wallet.id, launchpad, graduated, venue.length);
    vi.spyOn(twin.engine.landingDelay, "current").mockReturnValue(real.engine.landingDelay.current());
    const onPaper = await roundTrips(twin, id, launchpad, graduated, venue.length);

    for (const [at, { buy, sale, returned }] of onPaper.entries()) {
      const truth = onChain[at]!;
      expect([buy, sale, truth.buy, truth.sale]).toMatchObject(Array(4).fill({ status: "filled", venue }));
      expect(BigInt(buy.fill!.tokensRaw)).toBeLessThan(BigInt(buy.expectedOut!));
      expect({ ...buy.fill, slot: 0 }).toEqual({ ...truth.buy.fill, slot: 0 });
      expect(returned).toBeLessThanOrEqual(truth.returned);
      expect(Number(sale.fill!.swapLamports) / Number(truth.sale.fill!.swapLamports)).toBeGreaterThan(0.85);
      expect(sale.amountIn).toBe(buy.fill!.tokensRaw);
      expect(returned).toBe(BigInt(sale.fill!.realisedLamports));
    }
  },
);
