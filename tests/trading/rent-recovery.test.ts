import { expect, test } from "vitest";
import { rentExempt, rentFor } from "../../practice/chain/accounts";
import { pump, pumpSwap } from "../../practice/programs/pump/sdk";
import { pack } from "../../practice/programs/raydium/layouts";
import { tokenBalance, withheldIn } from "../../practice/programs/token-layouts";
import { sleep } from "../../protocol/base/clock";
import { sum } from "../../protocol/solana/money";
import { TOKEN_2022_PROGRAM } from "../../protocol/solana/programs";
import { fillFromRow } from "../../server/positions/position-store";
import { accumulatorOf } from "../../server/venues/pump/accounts";
import { closeHolding, wrappedSolOf } from "../../server/venues/token-instructions";
import { type Rig, SOL, startRig } from "../support/rig";

const closes = async (rig: Rig) =>
  (await rig.db.selectFrom("orders").select("status").where("action", "=", "close").orderBy("trade_id").execute()).map(
    ({ status }) => status,
  );

function unclaimed({ world: { chain }, wallet }: Rig) {
  const { lamports, data } = chain.get(accumulatorOf(pump.id, wallet.address))!;
  const inPool = tokenBalance(chain, wrappedSolOf(accumulatorOf(pumpSwap.id, wallet.address)));
  return { onCurve: lamports - rentFor(data.length), inPool };
}

/** With no position open, the wallet has changed by what was realised, less the deposits still out. */
async function expectBooksToAddUp(rig: Rig, before: bigint) {
  const fills = (await rig.db.selectFrom("fills").selectAll().execute()).map(fillFromRow);
  expect(sum(fills.map(({ realised, rent }) => realised - rent))).toBe(rig.lamportsOnChain() - before);
}

test("cashback from the curve and from the pool is claimed with the rent, and the books add up", async () => {
  const rig = await startRig();
  const before = rig.lamportsOnChain();
  const mint = rig.launch({ cashback: true });
  await rig.buy(mint, SOL);
  rig.world.drills.graduate({ mint });
  await rig.clock.advance(2_000);
  await rig.buy(mint, SOL);
  expect(unclaimed(rig).onCurve).toBeGreaterThan(1_000_000n);
  expect(unclaimed(rig).inPool).toBeGreaterThan(1_000_000n);
  await rig.sell(mint, 100);
  await rig.clock.advance(5_000);
  expect(await closes(rig)).toEqual(["filled"]);
  expect(unclaimed(rig)).toEqual({ onCurve: 0n, inPool: 0n });
  await expectBooksToAddUp(rig, before);
});

test("a claim that fails does not keep the rent", async () => {
  const rig = await startRig();
  const before = rig.lamportsOnChain();
  const mint = rig.launch({ cashback: true });
  await rig.buy(mint, SOL);
  await rig.sell(mint, 100);
  const { chain } = rig.world;
  const address = accumulatorOf(pump.id, rig.wallet.address);
  rig.node.intercept = (method, _, answer) => {
    if (method === "sendTransaction") chain.put(address, undefined);
    return answer();
  };
  await rig.clock.advance(8_000);
  expect(await closes(rig)).toEqual(["failed", "filled"]);
  expect(chain.get(rig.holdingOf(mint))).toBeUndefined();
  await expectBooksToAddUp(rig, before);
});

test("withheld transfer fees keep an account from closing, so they are harvested first", async () => {
  const rig = await startRig();
  const { chain } = rig.world;
  const mint = rig.launch({ token2022: true });
  await rig.buy(mint);
  const extend = (address: string, extension: Buffer) => {
    const account = chain.get(address)!;
    chain.put(address, rentExempt(account.owner, Buffer.concat([account.data, extension])));
  };
  extend(mint, pack(1, 0, 108, 0, Buffer.alloc(108)));
  extend(rig.holdingOf(mint), pack(2, 0, 8, 0, 1_234n));
  const { tradeId } = await rig.place({ side: "sell", tokenAddress: mint, amount: 100 });
  await rig.clock.advance(400);
  expect(await rig.order(tradeId)).toMatchObject({ status: "filled", error: null });
  const { keys, data } = closeHolding(rig.wallet.address, { address: mint, program: TOKEN_2022_PROGRAM });
  const accounts = keys.map((key) => ({ address: `${key.pubkey}`, signer: key.isSigner, writable: key.isWritable }));
  const { fault } = chain.perform(rig.wallet.address, [{ program: TOKEN_2022_PROGRAM, accounts, data }]);
  expect(fault).toEqual({ InstructionError: [0, { Custom: 35 }] });

  await rig.clock.advance(5_000);
  expect(await closes(rig)).toEqual(["filled"]);
  expect(chain.get(rig.holdingOf(mint))).toBeUndefined();
  expect(withheldIn(chain.get(mint)!.data)).toBe(1_234n);
});

test("a sweep that is waiting for the node when the server stops sends nothing, and the next start closes", async () => {
  const rig = await startRig();
  const mint = rig.launch();
  await rig.buy(mint);
  const accumulator = accumulatorOf(pump.id, rig.wallet.address);
  let stalled = false;
  rig.node.intercept = (method, params, answer) => {
    if (method !== "getMultipleAccounts" || !JSON.stringify(params).includes(accumulator)) return answer();
    stalled = rig.tokensOnChain(mint) === 0n;
    return stalled ? sleep(rig.clock, 1_000).then(answer) : answer();
  };
  await rig.place({ side: "sell", tokenAddress: mint, amount: 100 });
  for (let steps = 0; !stalled && steps < 50; steps++) await rig.clock.advance(100);
  expect(stalled).toBe(true);
  await rig.restart(async () => {
    await rig.clock.advance(2_000);
    expect(await closes(rig)).toEqual([]);
  });
  await rig.clock.advance(8_000);
  expect(await closes(rig)).toEqual(["filled"]);
});
