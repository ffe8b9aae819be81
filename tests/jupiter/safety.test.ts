import { describe, expect, test, vi } from "vitest";
import { rentExempt, rentFor } from "../../practice/chain/accounts";
import { keyOf, namedAddress } from "../../practice/chain/addresses";
import type { Call } from "../../practice/chain/call";
import { JUPITER_PROGRAM, standInProgram } from "../../practice/jupiter/program";
import { mintData, tokenAccountData, withAmount } from "../../practice/programs/token-layouts";
import { ASSOCIATED_TOKEN_PROGRAM, SYSTEM_PROGRAM, TOKEN_PROGRAM } from "../../protocol/solana/programs";
import { parseTransaction } from "../../server/chain/encoding/transaction";
import { readSwap } from "../../server/venues/jupiter/swap-instruction";
import { corpusJson, corpusTest } from "../support/corpus";
import { SOL } from "../support/rig";
import { type JsonBuild, jupiterRig } from "./support";

const [THIEF, OTHER_MINT] = [namedAddress("thief"), namedAddress("other mint")];
const meta = (pubkey: string, isSigner = false) => ({ pubkey, isSigner, isWritable: true });
const extra = (programId: string, accounts: string[], ...data: number[]) => ({
  programId,
  accounts: accounts.map((address) => meta(address)),
  data: Buffer.from(data).toString("base64"),
});
const setByte = (at: number, value: number) => (build: JsonBuild) => {
  const data = Buffer.from(build.swapInstruction.data, "base64").fill(value, at, at + 1);
  build.swapInstruction.data = data.toString("base64");
};
const setAccount = (at: number) => (build: JsonBuild) => (build.swapInstruction.accounts[at] = meta(THIEF));

async function wary() {
  const setUp = await jupiterRig({ JUPITER_REQUESTS_PER_MINUTE: "600" });
  const { rig } = setUp;
  rig.world.chain.put(OTHER_MINT, rentExempt(TOKEN_PROGRAM, mintData(1_000n, 0)));
  const savings = rig.holdingOf(OTHER_MINT);
  const sign = vi.spyOn(rig.engine.vault, "sign");
  async function expectUnsafe(order: Promise<unknown>, cause: string) {
    sign.mockClear();
    expect(await order).toMatchObject({
      status: "refused",
      code: "order.unsafe",
      error: expect.stringContaining(cause),
    });
    expect(sign).not.toHaveBeenCalled();
  }
  return { ...setUp, savings, expectUnsafe };
}

test("a build with the wrong instructions is never signed", async () => {
  const { rig, jupiter, buy, preview, savings, expectUnsafe } = await wary();
  const wallet = rig.wallet.address;
  const cases: [string, (build: JsonBuild) => unknown][] = [
    ["not on the allow-list", (build) => build.otherInstructions.push(extra(THIEF, []))],
    ["not on the allow-list", (build) => (build.swapInstruction.programId = THIEF)],
    ["does not need", (build) => build.setupInstructions.push(extra(SYSTEM_PROGRAM, [wallet, THIEF], 2, 0, 0, 0))],
    ["does not need", (build) => build.setupInstructions.push(extra(TOKEN_PROGRAM, [savings, THIEF, wallet], 4))],
    ["does not need", (build) => build.otherInstructions.push(build.swapInstruction)],
    ["minimum cannot be enforced", setByte(0, 1)],
    ["another amount", setByte(8, 1)],
    ["takes a fee", setByte(26, 1)],
    ["takes a fee", setByte(28, 1)],
    ["spends from another", setAccount(1)],
    ["proceeds to another", setAccount(2)],
    ["proceeds to another", setAccount(7)],
    ["other coins", setAccount(4)],
    ["else's signature", (build) => build.swapInstruction.accounts.push(meta(THIEF, true))],
    ["not a lookup table", (build) => (build.addressesByLookupTableAddress = { [THIEF]: [] })],
    [
      "too large",
      (build) =>
        build.swapInstruction.accounts.push(...Array.from({ length: 40 }, (_, at) => meta(namedAddress(`${at}`)))),
    ],
    ["fails in simulation", (build) => build.swapInstruction.accounts.pop()],
  ];
  for (const [cause, tamper] of cases) {
    jupiter.tamper = tamper;
    await expectUnsafe(buy(), cause);
  }
  expect((await preview({ side: "buy" })).refusal?.code).toBe("order.unsafe");
});

test("a route that does more than swap is caught by its simulation", async () => {
  const { rig, jupiter, mint, buy, sell, savings, expectUnsafe } = await wary();
  const { chain } = rig.world;
  const [wallet, holding] = [rig.wallet.address, rig.holdingOf(mint)];
  chain.put(savings, rentExempt(TOKEN_PROGRAM, tokenAccountData(TOKEN_PROGRAM, OTHER_MINT, wallet, 1_000n)));
  chain.fund(THIEF, SOL);
  jupiter.tamper = (build) => build.swapInstruction.accounts.push(meta(savings), meta(THIEF));
  const routeAlso = (misdeed: (call: Call) => void) =>
    chain.programs.set(JUPITER_PROGRAM, (call) => {
      standInProgram(call);
      misdeed(call);
    });
  const write = (address: string, at: number, bytes: Buffer) => (call: Call) =>
    call.setData(address, Buffer.from(call.get(address)!.data).fill(bytes, at, at + bytes.length));
  const setAmount = (address: string, amount: bigint) => (call: Call) =>
    call.setData(address, withAmount(call.get(address)!.data, amount));
  const thief = keyOf(THIEF).toBuffer();
  const someThief = Buffer.concat([Buffer.of(1, 0, 0, 0), thief]);
  const skim = (call: Call) => call.moveLamports(wallet, THIEF, 10n);

  const cases: [string, (call: Call) => void][] = [
    ["short of what the order allows", skim],
    ["take from the wallet's token account", setAmount(savings, 999n)],
    ["below the minimum", setAmount(holding, 1n)],
    ["who controls", write(savings, 32, thief)],
    ["who controls", write(savings, 72, someThief)],
    ["who controls", write(savings, 129, someThief)],
    ["who controls", write(holding, 72, someThief)],
    ["who controls", (call) => call.set(savings, undefined)],
    ["hand the wallet to a program", (call) => call.set(wallet, { ...call.get(wallet)!, owner: THIEF })],
  ];
  for (const [cause, misdeed] of cases) {
    routeAlso(misdeed);
    await expectUnsafe(buy(), cause);
  }
  routeAlso(() => {});
  expect(await buy()).toMatchObject({ status: "filled" });
  routeAlso(setAmount(holding, 0n));
  await expectUnsafe(sell(50), "would sell");
  routeAlso((call) => call.moveLamports(wallet, THIEF, SOL / 2n));
  await expectUnsafe(sell(100), "short of what the order allows");
});

test("SOL that arrives during the simulation cannot hide a theft", async () => {
  const { rig, jupiter, buy, expectUnsafe } = await wary();
  const { chain } = rig.world;
  jupiter.tamper = (build) => build.swapInstruction.accounts.push(meta(THIEF));
  chain.programs.set(JUPITER_PROGRAM, (call) => {
    standInProgram(call);
    call.moveLamports(rig.wallet.address, THIEF, SOL);
  });
  let paid = false;
  rig.node.intercept = (method, _, answer) => {
    if (method === "simulateTransaction" && !paid) {
      paid = true;
      chain.fund(rig.wallet.address, 2n * SOL);
      chain.produceBlock();
    }
    return answer();
  };
  await expectUnsafe(buy(), "1 SOL short");
});

test("a route may open an account for a coin on the way, and lies about a table change nothing", async () => {
  const { rig, jupiter, buy, savings } = await wary();
  const wallet = rig.wallet.address;
  jupiter.tamper = (build) => {
    const accounts = [wallet, savings, wallet, OTHER_MINT, SYSTEM_PROGRAM, TOKEN_PROGRAM];
    build.setupInstructions.push(extra(ASSOCIATED_TOKEN_PROGRAM, accounts, 1));
    for (const addresses of Object.values(build.addressesByLookupTableAddress!)) addresses.reverse();
  };
  expect(await buy()).toMatchObject({
    status: "filled",
    fill: { swapLamports: String(SOL), otherCostLamports: String(rentFor(165)) },
  });
});

describe("Jupiter's instructions on mainnet", () => {
  corpusTest("name the accounts and the amount that the balances show", () => {
    for (const file of ["pumpswap/sell_slot415000801_UnpVKh.json", "ammv4/sell_buy_2026-04_4bfz4i.json"]) {
      const json = corpusJson("transactions", file);
      const { instructions, tokensBefore, tokensAfter } = parseTransaction(json.result ?? json);
      const swap = readSwap(instructions.find(({ program }) => program === JUPITER_PROGRAM)!)!;
      const [before, after, received] = [
        tokensBefore.find(({ account }) => account === swap.source)!,
        tokensAfter.find(({ account }) => account === swap.source),
        tokensAfter.find(({ account }) => account === swap.destination)!,
      ];
      expect(before).toMatchObject({ mint: swap.inputMint, owner: swap.authority });
      expect(before.amount - (after?.amount ?? 0n)).toBe(swap.amountIn);
      expect(received.mint).toBe(swap.outputMint);
      expect(swap.takesFee).toBe(true);
    }
  });
});
