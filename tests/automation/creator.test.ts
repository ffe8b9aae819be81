import { expect, test } from "vitest";
import { curveOf } from "../../practice/programs/pump/curve-account";
import { ensureTokenAccount, transferTokens } from "../../practice/programs/token";
import { Refusal } from "../../protocol/base/errors";
import { jupiterRig } from "../jupiter/support";
import { SOL } from "../support/rig";

const CREATOR_SOLD = { creator_sell_percentage: 100 };
const OLDER_CURVE_BYTES = 166;

/** No logs reach this server, as none do while no terminal is open. */
async function position(launch: object, { olderCurve = false, history = true } = {}) {
  const { rig, buy, pass } = await jupiterRig();
  const { chain, drills } = rig.world;
  const subscribe = rig.node.subscribe.bind(rig.node);
  rig.node.subscribe = (wanted) => (wanted.method === "logsSubscribe" ? () => {} : subscribe(wanted));
  await rig.restart();
  const coin = drills.launch({ symbol: "DEV", ...launch });
  const { mint } = coin;
  const curve = chain.get(curveOf(mint))!;
  if (olderCurve) chain.put(curveOf(mint), { ...curve, data: curve.data.subarray(0, OLDER_CURVE_BYTES) });
  const node = { history, reads: 0 };
  rig.node.intercept = (method, params, answer) => {
    if (method !== "getSignaturesForAddress" || params[0] === mint) return answer();
    node.reads++;
    if (node.history) return answer();
    throw new Refusal("chain.unavailable", "Transaction history is not available from this node.");
  };
  await buy({ tokenAddress: mint, exits: CREATOR_SOLD });
  await pass(2_000);
  expect(rig.tokensOnChain(mint)).toBeGreaterThan(0n);
  return {
    ...{ rig, pass, node, ...coin },
    sells: (trader: string) => drills.trade({ mint, side: "sell", trader }),
    isSold: async (afterMs = 2_000) => (await pass(afterMs), rig.tokensOnChain(mint) === 0n),
    protection: async () =>
      rig.engine.automation.stateOf(rig.userId, await rig.engine.settings.of(rig.userId)).protections[0]!,
  };
}

test.each(["holderRewards", "feeSharing", "mayhem", "usdc"])(
  "the person's sale of a %s coin fires the level, after graduation and a restart too",
  async (kind) => {
    const { rig, mint, creator, sells, isSold, protection } = await position({ kind, signedByAnother: true });
    rig.world.drills.graduate({ mint });
    await rig.restart();
    rig.world.drills.trade({ mint, side: "sell" });
    expect([await isSold(), (await protection()).warning]).toEqual([false, null]);
    sells(creator);
    expect(await isSold()).toBe(true);
  },
);

test("a sale by the wallet that signed the launch fires it, even while the server is down", async () => {
  const { rig, signer, sells, isSold } = await position({ kind: "holderRewards", signedByAnother: true });
  await rig.restart(async () => void sells(signer));
  expect(await isSold(3_000)).toBe(true);
});

test.each([
  { kind: "holderRewards" },
  { kind: "feeSharing", signedByAnother: true },
  { kind: "feeSharing", token2022: false },
])("an older curve's person is read from its launch: %o", async (launch) => {
  const { creator, sells, isSold } = await position(launch, { olderCurve: true });
  sells(creator);
  expect(await isSold()).toBe(true);
});

test("the level says that it cannot fire while the person is unknown", async () => {
  const { node, pass, protection } = await position({ kind: "holderRewards" }, { olderCurve: true, history: false });
  const cannotFire = expect.stringContaining("cannot fire");
  expect(await protection()).toMatchObject({ warning: cannotFire, levels: [{ id: "creator", reason: cannotFire }] });
  node.history = true;
  await pass(12_000);
  expect(await protection()).toMatchObject({ warning: null, levels: [{ reason: null }] });
});

test("a transfer is no sale, and watching costs no reads of history while nothing moves", async () => {
  const { rig, mint, creator, node, isSold } = await position({ kind: "feeSharing" });
  const { chain, floor } = rig.world;
  const program = chain.get(mint)!.owner;
  const friend = floor.launch({ launchpad: "pump", name: "Other", symbol: "OTHER" }).creator;
  const transfer = transferTokens(program, rig.holdingOf(mint, creator), rig.holdingOf(mint, friend), creator, SOL);
  chain.perform(creator, [ensureTokenAccount(creator, friend, mint, program), transfer]);
  expect(await isSold()).toBe(false);
  node.reads = 0;
  expect([await isSold(45_000), node.reads]).toEqual([false, 0]);
});

test("a sale that the node cannot show yet is warned of, and fires once it can", async () => {
  const { creator, node, sells, isSold, protection } = await position({ kind: "holderRewards" });
  node.history = false;
  sells(creator);
  expect([await isSold(5_000), (await protection()).warning]).toEqual([
    false,
    expect.stringContaining("Tokens have left"),
  ]);
  node.history = true;
  expect(await isSold(5_000)).toBe(true);
});
