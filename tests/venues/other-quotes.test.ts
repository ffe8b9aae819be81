import { expect, test } from "vitest";
import * as lab from "../../practice/programs/raydium/curve-accounts";
import { pack } from "../../practice/programs/raydium/layouts";
import { USDC, USDC_PER_SOL } from "../../practice/programs/usdc";
import { WRAPPED_SOL } from "../../protocol/solana/programs";
import { addressAt } from "../../server/chain/encoding/bytes";
import { curveOf } from "../../server/venues/launchlab/accounts";
import { jupiterRig } from "../jupiter/support";
import type { Rig } from "../support/rig";

const DBC_CONFIG_AT = 72;

/** Puts USDC where the account names wrapped SOL. */
function requote({ world: { chain } }: Rig, address: string, moveTo = address) {
  const account = chain.get(address)!;
  const data = Buffer.from(account.data);
  pack(USDC).copy(data, data.indexOf(pack(WRAPPED_SOL)));
  chain.put(address, undefined);
  chain.put(moveTo, { ...account, data });
  chain.produceBlock();
}

const IN_USDC = {
  bonk: (rig: Rig, mint: string) => requote(rig, lab.curveOf(mint), curveOf(mint, USDC)),
  believe: (rig: Rig, _: string, curve: string) =>
    requote(rig, addressAt(rig.world.chain.get(curve)!.data, DBC_CONFIG_AT)),
};

test.each(["bonk", "believe"] as const)(
  "a %s curve in USDC is priced from its own account, and left to Jupiter once it graduates",
  async (launchpad) => {
    const { rig, pass } = await jupiterRig();
    const [onCurve, graduated] = [rig.launch({ launchpad }), rig.launch({ launchpad, token2022: false })];
    const inSol = (await rig.engine.prices.tradable(onCurve)).pool;
    const otherCurve = (await rig.engine.prices.tradable(graduated)).pool.address;
    await rig.restart(async () => {
      rig.world.drills.graduate({ mint: graduated });
      IN_USDC[launchpad](rig, onCurve, inSol.address);
      IN_USDC[launchpad](rig, graduated, otherCurve);
    });
    for (const mint of [onCurve, graduated]) rig.engine.prices.hold(mint);
    await pass(3_000);

    const coin = rig.engine.prices.peek(onCurve)!;
    expect(coin).toMatchObject({ status: "live", launchpad });
    expect(coin.pool!.price / inSol.price).toBeCloseTo(1_000 / USDC_PER_SOL, 6);
    expect(rig.engine.prices.peek(graduated)).toMatchObject({ status: "unavailable" });
  },
);
