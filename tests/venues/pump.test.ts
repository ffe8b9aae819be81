import { createAssociatedTokenAccountIdempotentInstruction, MintLayout, NATIVE_MINT } from "@solana/spl-token";
import { PublicKey } from "@solana/web3.js";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { rentExempt } from "../../practice/chain/accounts";
import { associatedAccount, keyOf, namedAddress } from "../../practice/chain/addresses";
import { fromBn, toBn } from "../../practice/programs/anchor";
import { pumpGenesis } from "../../practice/programs/pump/genesis";
import * as net from "../../practice/programs/pump/sdk";
import { mintData, tokenAccountData } from "../../practice/programs/token-layouts";
import { NO_ADDRESS, TOKEN_2022_PROGRAM, TOKEN_PROGRAM, WRAPPED_SOL } from "../../protocol/solana/programs";
import { readCurve } from "../../server/venues/pump/accounts";
import { quoteCurve } from "../../server/venues/pump/route";
import { forSdk } from "../../server/venues/pump/sdk";
import type { SwapPlan } from "../../server/venues/venue";
import { corpusTest } from "../support/corpus";
import { recordedAccount, recordedTransactions } from "./support/mainnet";
import { anyScale, expectSameBytes, poolIn, SEED, TRADER, trader } from "./support/offline";

const { pumpSdk, poolSdk } = net;
const [{ PUMP_SDK }, { PUMP_AMM_SDK }] = [pumpSdk, poolSdk];
const [MINT, CREATOR] = [namedAddress("a mint"), namedAddress("a creator")];
const [mint, user] = [keyOf(MINT), trader.publicKey];
const SUPPLY = 10n ** 15n;
const genesis = new Map(pumpGenesis());
const global = PUMP_SDK.decodeGlobal(forSdk(genesis.get(net.GLOBAL)));
const globalConfig = PUMP_AMM_SDK.decodeGlobalConfig(forSdk(genesis.get(net.POOL_GLOBAL)));

const plain = { program: TOKEN_PROGRAM, cashback: false, mayhem: false, creator: CREATOR, supply: SUPPLY };
const KINDS = {
  "SPL Token": plain,
  "Token-2022": { ...plain, program: TOKEN_2022_PROGRAM },
  cashback: { ...plain, program: TOKEN_2022_PROGRAM, cashback: true },
  mayhem: { ...plain, program: TOKEN_2022_PROGRAM, mayhem: true, supply: 2n * SUPPLY },
  "no creator": { ...plain, creator: NO_ADDRESS },
};
const anyKind = fc.constantFrom(...Object.values(KINDS));

/** The SDKs pick a recipient at random. This pins the one that we picked, which must be among those allowed. */
function picked({ instructions }: SwapPlan, allowed: PublicKey[]) {
  const named = instructions.flatMap(({ keys }) => keys.map(({ pubkey }) => pubkey));
  const found = allowed.filter((key) => named.some((other) => other.equals(key)));
  expect(found).toHaveLength(1);
  return found[0]!;
}

function onCurve(kind: typeof plain, sold = 10n ** 14n) {
  const virtualTokens = 1_073_000_000_000_000n - sold;
  const fields = {
    virtualTokenReserves: virtualTokens,
    virtualQuoteReserves: (1_073_000_000_000_000n * 30_000_000_000n) / virtualTokens,
    realTokenReserves: 793_100_000_000_000n - sold,
    creator: kind.creator,
    isMayhemMode: kind.mayhem,
    isCashbackCoin: kind.cashback,
  };
  const account = rentExempt(net.pump.id, net.pump.encodeAccount("bondingCurve", fields, 151));
  const ledger = new Map(genesis).set(MINT, rentExempt(kind.program, mintData(kind.supply, 6)));
  ledger.set(pumpSdk.bondingCurvePda(mint).toBase58(), account);
  return { ledger, bondingCurve: PUMP_SDK.decodeBondingCurve(forSdk(account)) };
}

function inPool(
  kind: typeof plain,
  { tokens = 2n * 10n ** 14n, sol = 85n * 10n ** 9n, virtual = 0n, size = 300 } = {},
) {
  const poolKey = poolSdk.canonicalPumpPoolPda(mint);
  const address = poolKey.toBase58();
  const [base, quote] = [associatedAccount(address, MINT, kind.program), namedAddress("a quote vault")];
  const fields = {
    creator: poolSdk.pumpPoolAuthorityPda(mint),
    baseMint: MINT,
    quoteMint: WRAPPED_SOL,
    poolBaseTokenAccount: base,
    poolQuoteTokenAccount: quote,
    coinCreator: kind.creator,
    isMayhemMode: kind.mayhem,
    isCashbackCoin: kind.cashback,
    virtualQuoteReserves: virtual,
  };
  const account = rentExempt(net.pumpSwap.id, net.pumpSwap.encodeAccount("pool", fields, size));
  const ledger = new Map(genesis)
    .set(MINT, rentExempt(kind.program, mintData(kind.supply, 6)))
    .set(address, account)
    .set(base, rentExempt(kind.program, tokenAccountData(kind.program, MINT, address, tokens)))
    .set(quote, rentExempt(TOKEN_PROGRAM, tokenAccountData(TOKEN_PROGRAM, WRAPPED_SOL, address, sol)));
  const state = {
    globalConfig,
    feeConfig: PUMP_AMM_SDK.decodeFeeConfig(forSdk(genesis.get(net.POOL_FEE_CONFIG))),
    poolKey,
    poolAccountInfo: forSdk(account),
    pool: PUMP_AMM_SDK.decodePool(forSdk(account)),
    poolBaseAmount: toBn(tokens),
    poolQuoteAmount: toBn(sol),
    baseTokenProgram: keyOf(kind.program),
    quoteTokenProgram: keyOf(TOKEN_PROGRAM),
    baseMint: mint,
    baseMintAccount: MintLayout.decode(mintData(kind.supply, 6)),
    user,
    userBaseTokenAccount: keyOf(associatedAccount(TRADER, MINT, kind.program)),
    userQuoteTokenAccount: keyOf(associatedAccount(TRADER, WRAPPED_SOL, TOKEN_PROGRAM)),
    userBaseAccountInfo: null,
    userQuoteAccountInfo: null,
  };
  return { ledger, state };
}

describe.each(Object.entries(KINDS))("signed swaps equal the SDKs' byte for byte: %s", (_name, kind) => {
  const mayhemRecipients = [global.reservedFeeRecipient, ...global.reservedFeeRecipients];
  const { cashback, mayhem } = kind;

  test("on the curve", async () => {
    const pool = await poolIn(onCurve(kind).ledger, MINT);
    const tokenProgram = keyOf(kind.program);
    const accounts = (plan: SwapPlan) => ({
      user,
      mint,
      tokenProgram,
      creator: keyOf(kind.creator),
      feeRecipient: picked(plan, mayhem ? mayhemRecipients : [global.feeRecipient, ...global.feeRecipients]),
      buybackFeeRecipient: picked(plan, global.buybackFeeRecipients),
    });
    await expectSameBytes(pool, "sell", async ({ amountIn, minOut }, plan) => [
      await PUMP_SDK.getSellInstructionRaw({
        ...accounts(plan),
        cashback,
        amount: toBn(amountIn),
        solAmount: toBn(minOut),
      }),
    ]);
    const { coder } = pumpSdk.getPumpProgram(null as never);
    await expectSameBytes(pool, "buy", async ({ amountIn, minOut }, plan) => {
      // The SDK builds only the buy that fixes the tokens. The exact-in one takes the same accounts.
      const swap = await PUMP_SDK.getBuyInstructionRaw({ ...accounts(plan), amount: toBn(1n), solAmount: toBn(1n) });
      const args = { spendableSolIn: toBn(amountIn), minTokensOut: toBn(minOut), trackVolume: [true] };
      const partialFill = Buffer.of(1);
      swap.data = Buffer.concat([coder.instruction.encode("buyExactSolIn", args), partialFill]);
      const holding = keyOf(associatedAccount(TRADER, MINT, kind.program));
      return [createAssociatedTokenAccountIdempotentInstruction(user, holding, user, mint, tokenProgram), swap];
    });
  });

  test.each([300, 261])("in a pool of %i bytes", async (size) => {
    const { ledger, state } = inPool(kind, { size });
    const pool = await poolIn(ledger, MINT);
    const pinned = (plan: SwapPlan) => {
      const recipient = picked(plan, mayhem ? mayhemRecipients : globalConfig.protocolFeeRecipients);
      const only = {
        protocolFeeRecipients: mayhem ? [] : [recipient],
        reservedFeeRecipient: mayhem ? recipient : PublicKey.default,
        reservedFeeRecipients: [],
        buybackFeeRecipients: [picked(plan, globalConfig.buybackFeeRecipients)],
      };
      return { ...state, globalConfig: { ...globalConfig, ...only } };
    };
    await expectSameBytes(pool, "sell", ({ amountIn, minOut }, plan) =>
      PUMP_AMM_SDK.sellInstructions(pinned(plan), toBn(amountIn), toBn(minOut)),
    );
    await expectSameBytes(pool, "buy", async ({ amountIn, minOut }, plan) => {
      const instructions = await PUMP_AMM_SDK.buyInstructions(pinned(plan), toBn(1n), toBn(amountIn));
      const args = { spendableQuoteIn: toBn(amountIn), minBaseAmountOut: toBn(minOut), trackVolume: [true] };
      instructions.at(-2)!.data = poolSdk.OFFLINE_PUMP_AMM_PROGRAM.coder.instruction.encode("buyExactQuoteIn", args);
      return instructions;
    });
  });
});

test("curve quotes equal the SDK's over generated states", async () => {
  const feeConfig = PUMP_SDK.decodeFeeConfig(forSdk(genesis.get(net.CURVE_FEE_CONFIG)));
  const sold = fc.bigInt({ min: 0n, max: 793_099_999_999_999n });
  const amounts = [anyScale(200n * 10n ** 9n, 10n), anyScale(SUPPLY / 2n)] as const;
  const property = fc.asyncProperty(anyKind, sold, ...amounts, async (kind, sold, spend, tokens) => {
    const { ledger, bondingCurve } = onCurve(kind, sold);
    const pool = await poolIn(ledger, MINT);
    const state = { global, feeConfig, bondingCurve, mintSupply: toBn(kind.supply), quoteMint: NATIVE_MINT };
    const proceeds = fromBn(pumpSdk.getSellSolAmountFromTokenAmount({ ...state, amount: toBn(tokens) }));
    expect(pool.quote("sell", tokens).amountOut).toBe(proceeds > 0n ? proceeds : 0n);

    // We follow the program's own rounding, which its IDL documents. The SDK's estimate skips it.
    const estimate = (amount: bigint) =>
      fromBn(pumpSdk.getBuyTokenAmountFromSolAmount({ ...state, amount: toBn(amount) }));
    expect(pool.quote("buy", spend).amountOut).toBeLessThanOrEqual(estimate(spend));
    expect(pool.quote("buy", spend).amountOut).toBeGreaterThanOrEqual(estimate(spend - 2n));
  });
  await fc.assert(property, { seed: SEED, numRuns: 120 });
});

test("pool quotes equal the SDK's over generated states and fee tiers", async () => {
  const reserves = fc.record({
    tokens: fc.bigInt({ min: 10n ** 13n, max: 4n * 10n ** 14n }),
    sol: anyScale(10n ** 13n, 20n * 10n ** 9n),
    virtual: fc.oneof(fc.constant(0n), fc.bigInt({ min: -(10n ** 10n), max: 10n ** 10n })),
  });
  const amounts = [anyScale(10n ** 12n, 100n), anyScale(10n ** 13n, 10n ** 6n)] as const;
  const property = fc.asyncProperty(anyKind, reserves, ...amounts, async (kind, reserves, spend, tokens) => {
    const { ledger, state } = inPool(kind, reserves);
    const pool = await poolIn(ledger, MINT);
    const given = {
      ...state,
      ...state.pool,
      slippage: 0,
      baseReserve: state.poolBaseAmount,
      quoteReserve: state.poolQuoteAmount,
    };
    expect(pool.quote("buy", spend).amountOut).toBe(
      fromBn(poolSdk.buyQuoteInput({ ...given, quote: toBn(spend) }).base),
    );
    expect(pool.quote("sell", tokens).amountOut).toBe(
      fromBn(poolSdk.sellBaseInput({ ...given, base: toBn(tokens) }).uiQuote),
    );
  });
  await fc.assert(property, { seed: SEED, numRuns: 120 });
});

corpusTest("recorded curve trades re-quote to their real amounts", () => {
  const trades = recordedTransactions()
    .flatMap(({ actions }) => actions)
    .filter(({ venue, kind, mayhem }) => venue === "pump" && kind === "trade" && !mayhem);
  const free = { tiers: [{ fromMarketCap: 0n, rates: { lp: 0n, protocol: 0n, creator: 0n } }] } as never;
  expect(trades.length).toBeGreaterThan(10);
  for (const trade of trades) {
    const [tokens, sol] = [BigInt(trade.tokenAmount!), BigInt(trade.quoteAmount!)];
    const direction = trade.side === "buy" ? 1n : -1n;
    const virtualTokens = BigInt(trade.virtualTokenAfter!) + direction * tokens;
    const before = {
      virtualTokens,
      virtualQuote: BigInt(trade.virtualQuoteAfter!) - direction * sol,
      realTokens: virtualTokens - 279_900_000_000_000n,
      creator: NO_ADDRESS,
    } as never;
    const out = (side: "buy" | "sell", amount: bigint) => quoteCurve(free, before, SUPPLY, side, amount).amountOut;
    if (trade.side === "sell") expect(out("sell", tokens), trade.mint).toBe(sol);
    else if (trade.instruction === "buy_exact_sol_in") expect(out("buy", sol), trade.mint).toBe(tokens);
    else {
      // This buy fixed its tokens, so its cost is the lamport at which our quote passes them.
      expect(out("buy", sol), trade.mint).toBeLessThanOrEqual(tokens);
      expect(out("buy", sol + 1n), trade.mint).toBeGreaterThanOrEqual(tokens);
    }
  }
});

corpusTest("recorded curve accounts of every age read as the SDK reads them", () => {
  for (const file of ["pump_curve_49B_2024.json", "pump_curve_150B.json", "pump_curve_2026-07.json"]) {
    const account = recordedAccount(file);
    const theirs = PUMP_SDK.decodeBondingCurve(forSdk({ ...account, data: Buffer.concat([account.data], 151) }));
    expect(readCurve(account), file).toMatchObject({
      virtualTokens: fromBn(theirs.virtualTokenReserves),
      virtualQuote: fromBn(theirs.virtualQuoteReserves),
      realTokens: fromBn(theirs.realTokenReserves),
      realQuote: fromBn(theirs.realQuoteReserves),
      complete: false,
      creator: theirs.creator.toBase58(),
      cashback: file.includes("2026"),
      quoteMint: WRAPPED_SOL,
    });
  }
  expect(readCurve(recordedAccount("pump_global_2025.json"))).toBeNull();
});

corpusTest("mainnet's pool fee tiers price a swap as the practice net's do", async () => {
  for (const sol of [20n, 85n, 400n, 3_000n, 30_000n]) {
    const { ledger } = inPool(plain, { sol: sol * 10n ** 9n });
    const mainnet = new Map(ledger).set(net.POOL_FEE_CONFIG, recordedAccount("pumpswap_fee_config_2026-09-08.json"));
    expect((await poolIn(mainnet, MINT)).quote("buy", 10n ** 9n)).toEqual(
      (await poolIn(ledger, MINT)).quote("buy", 10n ** 9n),
    );
  }
});
