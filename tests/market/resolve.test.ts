import { expect, test } from "vitest";
import { WRAPPED_SOL } from "../../protocol/solana/programs";
import { wallet } from "../support/market";
import { UNLIMITED } from "../support/market";
import { startRig } from "../support/rig";
import { startStack } from "../support/stack";

test("a mint with spaces, or inside a link, is that coin; anything else is named for what it is", async () => {
  const { drills, engine, net, signIn } = await startStack();
  const { call, get } = await signIn("ann");
  const older = drills.launch({ symbol: "OLD" }).mint;
  const { mint } = drills.graduate(drills.launch({ symbol: "PEPE" }));
  await expect.poll(() => engine.coins.get(mint)?.stage).toBe("graduated");
  const pool = engine.coins.get(mint)!.pools[1]!;
  const resolve = async (q: string) => (await call("GET", `/coins/resolve?q=${encodeURIComponent(q)}`)).body;

  for (const pasted of [
    `  ${mint}\n`,
    `CA: ${mint}\u200b`,
    `https://pump.fun/coin/${mint}?ref=${older}`,
    `pump.fun/${mint}`,
    `https://jup.ag/swap?sell=${WRAPPED_SOL}&buy=${mint}`,
    `https://jup.ag/swap/${WRAPPED_SOL}-${mint}`,
    `https://birdeye.so/solana/token/${mint}/${pool}`,
    `https://solscan.io/token/${mint}#holders`,
    `https://raydium.io/launchpad/token/?mint=${mint}`,
    `https://dexscreener.com/solana/${pool}`,
    `https://dexscreener.com/solana/${pool.toLowerCase()}?maker=${older}`,
  ]) {
    expect(await resolve(pasted), pasted).toMatchObject({ mint, symbol: "PEPE", stage: "graduated" });
  }

  const { creator } = net.world.floor.coins.get(mint)!;
  for (const [pasted, cause] of [
    [`https://solscan.io/account/${creator}`, "is a wallet"],
    [wallet("nobody"), "Nothing exists"],
    [`https://solscan.io/tx/${"5".repeat(88)}`, "signature"],
    [`0x${"ab".repeat(20)}`, "another chain"],
    [`${mint.slice(0, 4)}...${mint.slice(-4)}`, "shortened"],
    [`https://dexscreener.com/solana/${creator.toLowerCase()}`, "lost the capitals"],
    [`${mint} ${older}`, "several addresses"],
    ["pepe", "no Solana address"],
  ] as const) {
    expect((await resolve(pasted)).error, pasted).toContain(cause);
  }

  const lookUp = (pasted: string) => get(`/lookup?q=${encodeURIComponent(pasted)}`);
  expect(await lookUp(pool)).toMatchObject({ kind: "coin", coin: { mint } });
  expect(await lookUp(creator)).toEqual({ kind: "wallet", address: creator });
  // An emptied wallet has no account, and is known by its launches.
  net.world.chain.put(creator, undefined);
  expect(await lookUp(creator)).toEqual({ kind: "wallet", address: creator });
  expect((await lookUp(wallet("nobody"))).error).toContain("Nothing exists");
  expect(await lookUp("x.com/ada/status/7")).toEqual({ kind: "post", postId: "7", post: null });
  expect((await get("/coins/index")).map(({ symbol }: { symbol: string }) => symbol)).toEqual(["PEPE", "OLD"]);
});

test("the curve or pool of a coin that the server has never seen leads to the coin", async () => {
  for (const place of [0, 1]) {
    const rig = await startRig(UNLIMITED);
    const { mint } = rig.world.drills.graduate({ mint: rig.launch() });
    const address = rig.engine.coins.get(mint)!.pools[place]!;
    rig.node.intercept = (method, _params, answer) => (method === "getSignaturesForAddress" ? [] : answer());
    await rig.restart();
    expect(rig.engine.coins.get(mint)).toBeUndefined();
    expect(await rig.clock.finish(rig.engine.coinResolver.resolve(address))).toMatchObject({ mint, symbol: "PEPE" });
  }
});
