import type { PoolState } from "@meteora-ag/cp-amm-sdk";
import type { PoolConfig, VirtualPool } from "@meteora-ag/dynamic-bonding-curve-sdk";
import { NATIVE_MINT } from "@solana/spl-token";
import type { Transaction } from "@solana/web3.js";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { rentExempt } from "../../practice/chain/accounts";
import { keyOf, namedAddress } from "../../practice/chain/addresses";
import { fromBn, toBn } from "../../practice/programs/anchor";
import { damm, dammSdk, dbc, dbcSdk } from "../../practice/programs/meteora/sdk";
import { mintData } from "../../practice/programs/token-layouts";
import { World } from "../../practice/world";
import { Refusal } from "../../protocol/base/errors";
import { TOKEN_PROGRAM } from "../../protocol/solana/programs";
import type { Pool } from "../../server/venues/venue";
import { SOL, startRig } from "../support/rig";
import { VirtualClock } from "../support/virtual-clock";
import { withRateLimiter } from "./support/meteora";
import { anyScale, connectionTo, expectSameBytes, poolIn, SEED, TRADER, trader } from "./support/offline";

const SIDES = ["buy", "sell"] as const;
const believe = { launchpad: "believe", symbol: "FAITH", name: "Faith" } as const;

function launch(options: { token2022?: boolean; decayingFee?: boolean }) {
  const clock = new VirtualClock();
  const { chain, floor, drills } = new World({ clock, seed: 1, quiet: true });
  const coin = floor.launch({ ...believe, ...options });
  const pool = () => poolIn(chain.accounts, coin.mint, { clock });
  const point = () => toBn(BigInt(Math.floor(clock.now() / 1_000)));
  return { clock, chain, floor, drills, coin, pool, point, connection: connectionTo(chain, clock) };
}

/** The SDKs also open the account that a sale draws on, and open the coin's account before wrapping, not after. */
function inOurOrder({ instructions }: Transaction, side: string) {
  const [openInput, openOutput, ...rest] = instructions;
  return side === "sell" ? [openOutput!, ...rest] : [openInput!, ...rest.slice(0, 2), openOutput!, ...rest.slice(2)];
}

describe.each([false, true])("signed swaps equal the SDKs' byte for byte (Token-2022: %s)", (token2022) => {
  const owner = trader.publicKey;

  test.each([false, true])("on the curve (rate limiter: %s)", async (rateLimited) => {
    const { chain, connection, ...coin } = launch({ token2022 });
    const { address } = await coin.pool();
    const config = dbc().read<VirtualPool>(chain, address).poolState.config.toBase58();
    if (rateLimited) chain.put(config, withRateLimiter(chain.get(config)!));
    const client = new (dbcSdk().DynamicBondingCurveClient)(connection, "confirmed");
    // On a rate-limited sale we pass one account more than the SDK, which the real program ignores.
    for (const side of rateLimited ? (["buy"] as const) : SIDES) {
      await expectSameBytes(await coin.pool(), side, async ({ amountIn, minOut }) => {
        const amounts = { amountIn: toBn(amountIn), minimumAmountOut: toBn(minOut), swapMode: side === "buy" ? 1 : 0 };
        const accounts = { owner, pool: keyOf(address), referralTokenAccount: null };
        return inOurOrder(
          await client.pool.swap2({ ...accounts, ...amounts, swapBaseForQuote: side === "sell" }),
          side,
        );
      });
    }
  });

  test("in the pool", async () => {
    const { chain, drills, coin, connection, pool } = launch({ token2022 });
    drills.graduate(coin);
    const { address } = await pool();
    const poolState = damm().read<PoolState>(chain, address);
    const client = new (dammSdk().CpAmm)(connection);
    for (const side of SIDES) {
      const [inputTokenMint, outputTokenMint] =
        side === "buy" ? [NATIVE_MINT, keyOf(coin.mint)] : [keyOf(coin.mint), NATIVE_MINT];
      const programs = { tokenAProgram: keyOf(chain.get(coin.mint)!.owner), tokenBProgram: keyOf(TOKEN_PROGRAM) };
      const accounts = {
        ...poolState,
        ...programs,
        inputTokenMint,
        outputTokenMint,
        payer: owner,
        pool: keyOf(address),
      };
      await expectSameBytes(await pool(), side, async ({ amountIn, minOut }) => {
        const amounts = { amountIn: toBn(amountIn), minimumAmountOut: toBn(minOut), swapMode: 0 as const };
        return inOurOrder(await client.swap2({ ...accounts, ...amounts, poolState, referralTokenAccount: null }), side);
      });
    }
  });
});

test("quotes equal the SDKs' as other traders move the price and the fee decays", async () => {
  const { clock, chain, floor, drills, coin, pool, point, connection } = launch({ decayingFee: true });
  const curves = new (dbcSdk().DynamicBondingCurveClient)(connection, "confirmed").pool;
  const pools = new (dammSdk().CpAmm)(connection);
  const theirs = ({ venue, address }: Pool, side: string, amount: bigint) => {
    const common = { amountIn: toBn(amount), hasReferral: false, currentPoint: point() };
    if (venue === "damm2") {
      const inputTokenMint = side === "buy" ? NATIVE_MINT : keyOf(coin.mint);
      const poolState = damm().read<PoolState>(chain, address);
      return pools.getQuote2({
        ...common,
        poolState,
        inputTokenMint,
        slippage: 0,
        tokenADecimal: 6,
        tokenBDecimal: 9,
        swapMode: 0,
      });
    }
    const virtualPool = dbc().read<VirtualPool>(chain, address);
    const config = dbc().read<PoolConfig>(chain, virtualPool.poolState.config.toBase58());
    return curves.swapQuote2({
      ...common,
      virtualPool,
      config,
      swapBaseForQuote: side === "sell",
      swapMode: 1,
      eligibleForFirstSwapWithMinFee: false,
    });
  };
  const steps = fc.sample(
    fc.tuple(anyScale(2n * SOL, 1_000n), anyScale(200n * SOL, 1_000n), anyScale(10n ** 15n, 10n ** 6n)),
    {
      seed: SEED,
      numRuns: 60,
    },
  );
  for (const [index, [others, spend, tokens]] of steps.entries()) {
    if (index === 35) drills.graduate(coin);
    floor.buy(coin, coin.creator, others);
    await clock.advance(2_300);
    const ours = await pool();
    expect(ours.quote("buy", spend).amountOut).toBe(fromBn(theirs(ours, "buy", spend).outputAmount));
    // The SDK stops where the curve began. Only a paper holding goes further.
    const sale = theirs(ours, "sell", tokens);
    expect(ours.quote("sell", tokens - fromBn(sale.amountLeft)).amountOut).toBe(fromBn(sale.outputAmount));
    // A position is valued on every tick, so no amount may throw.
    for (const side of SIDES) for (const amount of [0n, 1n, 2n ** 64n - 1n]) ours.quote(side, amount);
  }
});

test("a buy is refused while the launch fee is above the cap, and a sale never is", async () => {
  const rig = await startRig({ env: { MAX_VENUE_FEE_PERCENT: "12,5 %" } });
  const coin = rig.world.floor.launch({ ...believe, decayingFee: true });
  rig.world.chain.produceBlock();
  const { pool } = await rig.engine.prices.tradable(coin.mint);
  expect(pool.feeBps!()).toBe(5_000);
  const refused = await rig.buy(coin.mint);
  expect(refused).toMatchObject({ status: "refused", code: "coin.feeTooHigh" });
  expect(refused.error).toContain("would take 50% of this buy, above the limit of 12.5%");
  expect(rig.node.callsOf("sendTransaction")).toEqual([]);
  expect(() => pool.quote("sell", 1_000n)).not.toThrow();

  await rig.clock.advance(30_000);
  expect(pool.feeBps!()).toBeLessThan(1_250);
  expect(await rig.buy(coin.mint)).toMatchObject({ status: "filled" });
});

test("the operator's signers decide what is called believe, and any other DBC coin still trades", async () => {
  const rig = await startRig({ env: { BELIEVE_SIGNERS: ` ${TRADER},\n` } });
  const mint = rig.launch({ launchpad: "believe" });
  expect(await rig.buy(mint)).toMatchObject({ status: "filled" });
  expect(rig.positions()).toMatchObject([{ mint, launchpad: null }]);
});

test("on a node that allows no search, held coins are still found after a restart, and sold", async () => {
  const rig = await startRig();
  const [onCurve, inPool] = [rig.launch({ launchpad: "believe" }), rig.launch({ launchpad: "believe" })];
  for (const mint of [onCurve, inPool]) await rig.buy(mint);
  await rig.restart(async () => {
    rig.world.drills.graduate({ mint: inPool });
    rig.node.intercept = (method, _params, answer) => {
      if (method === "getProgramAccounts") throw new Refusal("chain.unavailable", "Method not allowed.");
      return answer();
    };
  });
  await rig.clock.advance(2_000);
  for (const mint of [onCurve, inPool]) {
    expect(await rig.sell(mint, 100)).toMatchObject({ status: "filled" });
    expect(rig.tokensOnChain(mint)).toBe(0n);
  }
  const elsewhere = namedAddress("a coin of no venue");
  rig.world.chain.put(elsewhere, rentExempt(TOKEN_PROGRAM, mintData(1n, 6)));
  await expect(rig.engine.prices.tradable(elsewhere)).rejects.toThrow("needs getProgramAccounts. Method not allowed.");
});
