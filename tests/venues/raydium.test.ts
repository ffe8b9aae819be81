import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type { TransactionInstruction } from "@solana/web3.js";
import fc from "fast-check";
import { expect, test } from "vitest";
import { rentExempt } from "../../practice/chain/accounts";
import { associatedAccount, keyOf, namedAddress } from "../../practice/chain/addresses";
import { toBn } from "../../practice/programs/anchor";
import * as cpmm from "../../practice/programs/raydium/cpmm";
import * as lab from "../../practice/programs/raydium/curve-accounts";
import { launchInstruction } from "../../practice/programs/raydium/curve-program";
import { bonkLaunchpad } from "../../practice/programs/raydium/launchpads";
import { pack } from "../../practice/programs/raydium/layouts";
import { mintData } from "../../practice/programs/token-layouts";
import { World } from "../../practice/world";
import { TOKEN_2022_PROGRAM, TOKEN_PROGRAM, WRAPPED_SOL } from "../../protocol/solana/programs";
import { BLANK } from "../../server/chain/encoding/template";
import { parseTransaction } from "../../server/chain/encoding/transaction";
import { swapInCpmm } from "../../server/venues/cpmm/route";
import { quoteLaunchLab } from "../../server/venues/launchlab/route";
import { eventsInLogs, eventsInSelfCalls } from "../../server/venues/raw-events";
import { corpusTest } from "../support/corpus";
import { VirtualClock } from "../support/virtual-clock";
import { recordedTransactions } from "./support/mainnet";
import { anyScale, poolIn, pricesOver, SEED, TRADER } from "./support/offline";
import { curveAccount } from "./support/raydium";

const SDK_FOLDER = process.env.RAYDIUM_SDK_DIR;
const VECTORS = fileURLToPath(new URL("raydium-vectors.txt", import.meta.url));
const [MINT, CREATOR] = [namedAddress("a mint"), namedAddress("a creator")];
const { virtualBase, virtualQuote, forSale } = lab.STANDARD_CURVE;
const SIDES = ["buy", "sell"] as const;

const rate = fc.bigInt({ min: 0n, max: 20_000n });
const amounts = { spend: anyScale(150n * 10n ** 9n, 1_000n), tokens: anyScale(10n ** 14n, 1_000n) };
const sample = <Value>(cases: fc.Arbitrary<Value>) => fc.sample(cases, { seed: SEED, numRuns: 50 });
const curves = sample(
  fc.record({
    ...amounts,
    sold: fc.bigInt({ min: 10n ** 14n, max: forSale - 1n }),
    platform: rate,
    creator: rate,
    transferBps: fc.constantFrom(0, 0, 150),
  }),
);
const pools = sample(
  fc.record({
    ...amounts,
    coins: anyScale(10n ** 15n, 10n ** 12n),
    sol: anyScale(10n ** 13n, 10n ** 9n),
    trade: rate,
    creator: rate,
    onInput: fc.boolean(),
  }),
);
const raisedBy = (sold: bigint) => (sold * virtualQuote) / (virtualBase - sold);
const MOST_TRANSFER_FEE = 10n ** 11n;

const asText = ({ programId, keys, data }: TransactionInstruction) =>
  [
    programId,
    data.toString("hex"),
    ...keys.slice(1).map(({ pubkey, isWritable }) => `${pubkey}${isWritable ? "*" : ""}`),
  ].join(" ");

function withTransferFee(bps: number) {
  const schedule = pack(0n, MOST_TRANSFER_FEE, bps, 0);
  const extension = pack(1, 1, 0, 108, 0, Buffer.alloc(72), schedule, schedule);
  return rentExempt(TOKEN_2022_PROGRAM, Buffer.concat([Buffer.concat([mintData(10n ** 15n, 6)], 165), extension]));
}

function onCurve(changes: Partial<lab.Curve>, { platform = 10_000n, creator = 500n, transferBps = 0 } = {}) {
  const platformConfig = lab.platformLayout.encode({
    feeRate: platform,
    creatorRate: creator,
    cpmmConfig: cpmm.CPMM_CONFIG,
  });
  return new Map(lab.launchLabGenesis(lab.BONK_PLATFORM, 0n))
    .set(lab.BONK_PLATFORM, rentExempt(lab.LAUNCHLAB, platformConfig))
    .set(MINT, withTransferFee(transferBps))
    .set(lab.curveOf(MINT), curveAccount(MINT, changes));
}

function graduated() {
  const { chain } = new World({ clock: new VirtualClock(), seed: 1, quiet: true });
  const label = { name: "Bonk", symbol: "BONK", uri: "" };
  chain.fund(CREATOR, 10n ** 12n);
  chain.perform(CREATOR, [
    launchInstruction(lab.BONK_PLATFORM, { ...label, mint: MINT, creator: CREATOR, token2022: true }),
  ]);
  chain.perform(CREATOR, bonkLaunchpad.buy(chain, MINT, CREATOR, 10n ** 11n));
  chain.perform(CREATOR, bonkLaunchpad.migrate(chain, MINT, CREATOR));
  return { accounts: chain.accounts, mint: MINT, pool: cpmm.usualPoolOf(MINT) };
}

test("quotes and instructions equal the vectors made with Raydium's SDK", async () => {
  const lines: string[] = [];
  for (const state of curves) {
    const pool = await poolIn(onCurve({ sold: state.sold, raised: raisedBy(state.sold) }, state), MINT);
    const [buy, sell] = [pool.quote("buy", state.spend), pool.quote("sell", state.tokens)];
    lines.push(`curve ${buy.amountOut} ${buy.feeLamports} ${sell.amountOut} ${sell.feeLamports}`);
  }
  for (const { spend, tokens, coins, sol, onInput, ...rates } of pools) {
    const [buy, sell] = [
      swapInCpmm(spend, [sol, coins], rates, onInput),
      swapInCpmm(tokens, [coins, sol], rates, onInput),
    ];
    lines.push(`pool ${buy.amountOut} ${sell.amountOut}`);
  }
  const { accounts, mint } = graduated();
  for (const pool of [await poolIn(onCurve({}), MINT), await poolIn(accounts, mint)]) {
    for (const side of SIDES) lines.push(asText((await pool.plan(side, TRADER)).instructions.at(-2)!));
  }
  expect(lines).toEqual(readFileSync(VECTORS, "utf8").trim().split("\n"));
});

test.skipIf(!SDK_FOLDER)(
  `the vectors are the SDK's${SDK_FOLDER ? "" : " [skipped: RAYDIUM_SDK_DIR is not set]"}`,
  async () => {
    const sdk = createRequire(join(resolve(SDK_FOLDER!), "index.js"))("@raydium-io/raydium-sdk-v2");
    const lines: string[] = [];
    for (const { sold, spend, tokens, platform, creator, transferBps } of curves) {
      const poolInfo = sdk.LaunchpadPool.decode(curveAccount(MINT, { sold, raised: raisedBy(sold) }).data);
      const schedule = { epoch: 0n, maximumFee: MOST_TRANSFER_FEE, transferFeeBasisPoints: transferBps };
      const terms = {
        poolInfo,
        curveType: 0,
        slot: 1,
        protocolFeeRate: toBn(2_500n),
        platformFeeRate: toBn(platform),
        creatorFeeRate: toBn(creator),
        shareFeeRate: toBn(0n),
        transferFeeConfigA: { olderTransferFee: schedule, newerTransferFee: schedule },
      };
      const buy = sdk.Curve.buyExactIn({ ...terms, amountB: toBn(spend) });
      const sell = sdk.Curve.sellExactIn({ ...terms, amountA: toBn(tokens) });
      const feeOf = ({ splitFee }: typeof buy) =>
        Object.values(splitFee).reduce((total: bigint, part) => total + BigInt(`${part}`), 0n);
      lines.push(`curve ${buy.amountA.amount.sub(buy.amountA.fee)} ${feeOf(buy)} ${sell.amountB} ${feeOf(sell)}`);
    }
    for (const { spend, tokens, coins, sol, trade, creator, onInput } of pools) {
      const out = (...figures: bigint[]) =>
        sdk.CurveCalculator.swapBaseInput(...[...figures, trade, creator, 0n, 0n].map(toBn), onInput).outputAmount;
      lines.push(`pool ${out(spend, sol, coins)} ${out(tokens, coins, sol)}`);
    }

    const [owner, blanks] = [keyOf(TRADER), [BLANK.amountIn, BLANK.minOut].map(toBn)];
    const own = (mint: string, program: string) => keyOf(associatedAccount(TRADER, mint, program));
    const [launchLab, sol] = [sdk.LAUNCHPAD_PROGRAM, keyOf(WRAPPED_SOL)];
    const curve = sdk.LaunchpadPool.decode(curveAccount(MINT, {}).data);
    for (const build of [sdk.buyExactInInstruction, sdk.sellExactInInstruction]) {
      const configs = [
        sdk.getPdaLaunchpadAuth(launchLab).publicKey,
        curve.configId,
        curve.platformId,
        sdk.getPdaLaunchpadPoolId(launchLab, curve.mintA, sol).publicKey,
      ];
      const tokens = [
        own(MINT, TOKEN_2022_PROGRAM),
        own(WRAPPED_SOL, TOKEN_PROGRAM),
        curve.vaultA,
        curve.vaultB,
        curve.mintA,
        sol,
      ];
      const feeVaults = [
        sdk.getPdaPlatformVault(launchLab, curve.platformId, sol),
        sdk.getPdaCreatorVault(launchLab, keyOf(CREATOR), sol),
      ];
      const programs = [TOKEN_2022_PROGRAM, TOKEN_PROGRAM].map(keyOf);
      lines.push(
        asText(
          build(
            launchLab,
            owner,
            ...configs,
            ...tokens,
            ...programs,
            ...feeVaults.map(({ publicKey }) => publicKey),
            ...blanks,
          ),
        ),
      );
    }
    const { accounts, pool } = graduated();
    const [program, state] = [sdk.CREATE_CPMM_POOL_PROGRAM, sdk.CpmmPoolInfoLayout.decode(accounts.get(pool)!.data)];
    const poolId = sdk.getCpmmPdaPoolId(program, state.configId, state.mintA, state.mintB).publicKey;
    for (const sides of state.mintA.equals(sol) ? ["AB", "BA"] : ["BA", "AB"]) {
      const both = (field: string) => [...sides].map((side) => state[field + side]);
      const holdings = [...sides].map((side) => own(`${state[`mint${side}`]}`, `${state[`mintProgram${side}`]}`));
      const tokens = [...holdings, ...both("vault"), ...both("mintProgram"), ...both("mint"), state.observationId];
      lines.push(
        asText(
          sdk.makeSwapCpmmBaseInInstruction(
            program,
            owner,
            sdk.getPdaPoolAuthority(program).publicKey,
            state.configId,
            poolId,
            ...tokens,
            ...blanks,
          ),
        ),
      );
    }
    await expect(`${lines.join("\n")}\n`).toMatchFileSnapshot(VECTORS);
  },
);

corpusTest("recorded LaunchLab and CPMM trades re-quote to their real amounts", () => {
  const eventIn = (file: string, program: string) => {
    const { logs, instructions } = parseTransaction(
      recordedTransactions().find((one) => one.file.includes(file))!.result,
    );
    const wanted = (id: string) => id === program;
    const { data } = [...eventsInLogs(logs, wanted), ...eventsInSelfCalls(instructions, wanted)].at(-1)!;
    return (field: number) => data.readBigUInt64LE(40 + 8 * field);
  };
  for (const [file, side, feeRate] of [
    ["5LzhiG", "buy", 13_000n],
    ["3s8VMV", "sell", 10_500n],
  ] as const) {
    const at = eventIn(file, lab.LAUNCHLAB);
    const curve = { tokensForSale: at(0), virtualTokens: at(1), virtualQuote: at(2), tokensSold: at(3), raised: at(4) };
    expect(quoteLaunchLab(curve, feeRate, side, at(7)), file).toEqual({
      amountOut: at(8),
      feeLamports: at(9) + at(10) + at(11),
    });
  }
  for (const [file, trade, creator] of [
    ["4RoVbE", 2_500n, 0n],
    ["5GBS79", 2_500n, 0n],
    ["5si5yr", 50n, 7_500n],
  ] as const) {
    const at = eventIn(file, cpmm.CPMM);
    expect(swapInCpmm(at(2), [at(0), at(1)], { trade, creator }, false).amountOut, file).toBe(at(3));
  }
});

test("a coin that graduates to AMM v4 stops migrating, and says why it cannot be traded", async () => {
  const ledger = onCurve({ status: lab.STATUS.complete, migratesToCpmm: 0 });
  const prices = pricesOver(ledger);
  expect(await prices.current(MINT)).toMatchObject({ status: "migrating", launchpad: "bonk" });
  ledger.set(lab.curveOf(MINT), curveAccount(MINT, { status: lab.STATUS.migrated, migratesToCpmm: 0 }));
  await expect(prices.tradable(MINT)).rejects.toMatchObject({
    code: "coin.unsupported",
    message: expect.stringContaining("AMM v4"),
  });
  expect(prices.peek(MINT)).toMatchObject({ status: "unavailable" });
});
