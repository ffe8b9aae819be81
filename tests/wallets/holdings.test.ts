import { describe, expect, test } from "vitest";
import { Refusal } from "../../protocol/base/errors";
import { TOKEN_2022_PROGRAM } from "../../protocol/solana/programs";
import { outsider } from "../support/outsider";
import { type Rig, SOL, startRig } from "../support/rig";

const LIST = "getTokenAccountsByOwner";
const exits = { sl_trigger_percentage: 20, sl_sell_percentage: 100 };
const fillKinds = async (rig: Rig) =>
  (await rig.db.selectFrom("fills").select("kind").orderBy("ordinal").execute()).map(({ kind }) => kind);

async function fall(rig: Rig, mint: string) {
  rig.world.drills.move({ mint, percent: -40 });
  await rig.clock.advance(2_000);
}

function withoutLists(rig: Rig) {
  rig.node.intercept = (method, _, answer) =>
    method === LIST ? Promise.reject(new Refusal("chain.unavailable", "Not on this plan.")) : answer();
  rig.node.drops = ({ method }) => method === "programSubscribe";
}

/** Another app takes every token and closes the account, at someone else's cost, so the wallet's SOL stays as it is. */
function vanish(rig: Rig, mint: string) {
  rig.world.chain.put(rig.holdingOf(mint), undefined);
  rig.world.chain.produceBlock();
}

describe.each([
  ["lacks the account", () => []],
  ["has its earlier balance", (earlier: unknown) => earlier],
  ["has the wrong shape", () => [{ pubkey: 7 }]],
])("a list at the present slot that %s", (_, listed) => {
  test("books no removal, and the stop fires", async () => {
    const rig = await startRig();
    const mint = rig.launch();
    await rig.buy(mint, SOL / 10n, { exits });
    const { value: earlier } = (await rig.node.transport(LIST, [
      rig.wallet.address,
      { programId: TOKEN_2022_PROGRAM },
      { encoding: "base64" },
    ])) as { value: unknown };
    rig.node.intercept = (method, _params, answer) =>
      method === LIST ? { ...(answer() as object), value: listed(earlier) } : answer();
    await rig.buy(mint);
    await rig.clock.advance(4_000);
    await rig.restart();
    await rig.clock.advance(4_000);
    expect(await fillKinds(rig)).toEqual(["buy", "buy"]);
    await fall(rig, mint);
    expect(rig.tokensOnChain(mint)).toBe(0n);
  });
});

test("replies that lack every account book no removal, however long they last", async () => {
  const rig = await startRig();
  const mint = rig.launch();
  await rig.buy(mint, SOL / 10n, { exits });
  rig.node.intercept = (method, params, answer) =>
    method === "getMultipleAccounts"
      ? { ...(answer() as object), value: (params[0] as string[]).map(() => null) }
      : answer();
  await rig.clock.advance(40_000);
  expect(await fillKinds(rig)).toEqual(["buy"]);
  expect(rig.engine.balances.of(rig.wallet).lamports).toBe(rig.lamportsOnChain());
});

test("an empty list removes no received token, but a closed account does", async () => {
  const rig = await startRig();
  const [kept, gone] = [rig.launch(), rig.launch()];
  for (const mint of [kept, gone]) outsider(rig).give(mint, 5n);
  await rig.clock.advance(1_000);
  rig.node.intercept = (method, _, answer) => (method === LIST ? { ...(answer() as object), value: [] } : answer());
  await rig.restart(async () => vanish(rig, gone));
  await rig.clock.advance(3_000);
  expect(rig.engine.positionStore.openIn(rig.wallet.id).map(({ mint }) => mint)).toEqual([kept]);
  expect(await fillKinds(rig)).toEqual(["received", "received", "removed"]);
});

describe("on a node that neither lists nor reports a wallet's tokens", () => {
  test("a coin is bought, stopped out after a restart, and its rent comes back", async () => {
    const rig = await startRig();
    await rig.restart(async () => withoutLists(rig));
    const mint = rig.launch();
    expect(await rig.buy(mint, SOL / 10n, { exits })).toMatchObject({ status: "filled" });
    await rig.restart();
    await rig.clock.advance(1_500);
    await fall(rig, mint);
    await rig.clock.advance(5_000);
    expect(await fillKinds(rig)).toEqual(["buy", "sell", "fee"]);
    expect(rig.world.chain.get(rig.holdingOf(mint))).toBeUndefined();
  });

  test("a sale from another app is booked at once, and a closed account within seconds", async () => {
    const rig = await startRig();
    await rig.restart(async () => withoutLists(rig));
    const mint = rig.launch();
    await rig.buy(mint, SOL / 10n, { exits });
    await rig.clock.advance(3_000);
    outsider(rig).sellFromAnotherApp(mint, rig.tokensOnChain(mint) / 4n);
    await rig.clock.advance(100);
    expect(rig.positions()).toMatchObject([{ balanceRaw: String(rig.tokensOnChain(mint)) }]);
    vanish(rig, mint);
    await rig.clock.advance(1_500);
    expect(rig.positions()).toEqual([]);
  });
});

test.each([
  ["gives", 2, () => {}],
  ["refuses", 6, withoutLists],
])(
  "a node that %s token lists is asked for them once in ten minutes",
  async (_, mostAtFirst, setUp) => {
    const rig = await startRig();
    await rig.restart(async () => setUp(rig));
    const listsIn = async (minutes: number) => {
      rig.node.calls = [];
      await rig.clock.advance(minutes * 60_000);
      const asked = rig.node.callsOf(LIST).map(({ params }) => JSON.stringify(params));
      return asked.filter((params) => params.includes(rig.wallet.address) && params.includes(TOKEN_2022_PROGRAM))
        .length;
    };
    expect(await listsIn(10)).toBeLessThanOrEqual(mostAtFirst);
    expect(await listsIn(10)).toBe(1);
  },
  60_000,
);

test("a script that polls finds a token that the node never reported", async () => {
  const rig = await startRig();
  rig.node.drops = ({ method }) => method === "programSubscribe";
  await rig.clock.advance(40_000);
  const mint = rig.launch();
  outsider(rig).give(mint, 5n);
  await rig.engine.portfolio.allPositionsOf(rig.userId);
  await rig.clock.advance(1_000);
  expect(await rig.engine.portfolio.allPositionsOf(rig.userId)).toMatchObject([{ mint, balanceRaw: "5" }]);
});
