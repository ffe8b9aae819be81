import { createRequire } from "node:module";
import { getAccount, getAssociatedTokenAddressSync, TOKEN_2022_PROGRAM_ID, TOKEN_PROGRAM_ID } from "@solana/spl-token";
import {
  Connection,
  Keypair,
  PublicKey,
  SystemProgram,
  Transaction,
  type TransactionInstruction,
} from "@solana/web3.js";
import BN from "bn.js";
import { expect, test } from "vitest";
import { drillsAt } from "../support/command";
import { startNet } from "../support/stack";

const require = createRequire(import.meta.url);
const {
  getBuyTokenAmountFromSolAmount,
  getSellSolAmountFromTokenAmount,
  OnlinePumpSdk,
  PUMP_SDK,
} = require("@pump-fun/pump-sdk");
const { canonicalPumpPoolPda, OnlinePumpAmmSdk, PUMP_AMM_SDK } = require("@pump-fun/pump-swap-sdk");

/** Nothing of Mintwire's server: only web3.js and a URL. */
async function trader() {
  const { url } = await startNet();
  const connection = new Connection(url, "confirmed");
  const keys = Keypair.generate();
  await connection.requestAirdrop(keys.publicKey, 5e9);
  async function signed(instructions: TransactionInstruction[], recentBlockhash?: string) {
    const transaction = new Transaction({ feePayer: keys.publicKey, ...(await connection.getLatestBlockhash()) }).add(
      ...instructions,
    );
    transaction.recentBlockhash = recentBlockhash ?? transaction.recentBlockhash;
    transaction.sign(keys);
    return transaction.serialize();
  }
  async function send(instructions: TransactionInstruction[]) {
    const signature = await connection.sendRawTransaction(await signed(instructions));
    await expect.poll(async () => (await connection.getSignatureStatus(signature)).value?.err).toBeNull();
    return (await connection.getTransaction(signature, { maxSupportedTransactionVersion: 0 }))!;
  }
  return { connection, user: keys.publicKey, signed, send, drill: drillsAt(url) };
}

test.each([
  ["Token-2022", TOKEN_2022_PROGRAM_ID],
  ["SPL Token", TOKEN_PROGRAM_ID],
])("web3.js and the official SDKs trade a %s coin on its curve and in its pool", async (_, tokenProgram) => {
  const { connection, user, send, drill } = await trader();
  const mint = new PublicKey(
    (await drill("launch", { launchpad: "pump", symbol: "SDK", token2022: tokenProgram === TOKEN_2022_PROGRAM_ID }))
      .mint,
  );
  const held = async () =>
    (
      await getAccount(
        connection,
        getAssociatedTokenAddressSync(mint, user, false, tokenProgram),
        "confirmed",
        tokenProgram,
      )
    ).amount;
  const online = new OnlinePumpSdk(connection);
  const [global, feeConfig] = [await online.fetchGlobal(), await online.fetchFeeConfig()];
  const terms = { global, feeConfig, mint, user, tokenProgram, slippage: 1, mintSupply: global.tokenTotalSupply };

  const buying = await online.fetchBuyState(mint, user, tokenProgram);
  const solAmount = new BN(1e9);
  const amount = getBuyTokenAmountFromSolAmount({
    ...terms,
    ...buying,
    amount: solAmount,
    quoteMint: PublicKey.default,
  });
  await send(await PUMP_SDK.buyInstructions({ ...terms, ...buying, amount, solAmount }));
  expect(await held()).toBe(BigInt(amount));

  const selling = {
    ...terms,
    ...(await online.fetchSellState(mint, user, tokenProgram)),
    amount: amount.divn(2),
    mayhemMode: false,
  };
  const proceeds = getSellSolAmountFromTokenAmount(selling);
  const { meta } = await send(await PUMP_SDK.sellInstructions({ ...selling, solAmount: proceeds }));
  expect(meta!.postBalances[0]! - meta!.preBalances[0]! + meta!.fee).toBe(proceeds.toNumber());

  await drill("graduate", { mint });
  const poolState = () => new OnlinePumpAmmSdk(connection).swapSolanaState(canonicalPumpPoolPda(mint), user);
  const before = await held();
  await send(await PUMP_AMM_SDK.buyQuoteInput(await poolState(), solAmount, 1));
  expect(await held()).toBeGreaterThan(before);
  await send(await PUMP_AMM_SDK.sellBaseInput(await poolState(), new BN(String(await held())), 1));
  expect(await held()).toBe(0n);
});

test("the net checks signatures, blockhashes, balances, rent, account lists and slippage", async () => {
  const { connection, user, signed, drill } = await trader();
  const pay = (lamports: number) => [
    SystemProgram.transfer({ fromPubkey: user, toPubkey: Keypair.generate().publicKey, lamports }),
  ];
  const refusal = async (bytes: Buffer) => connection.sendRawTransaction(bytes).then(() => "accepted", String);

  const forged = await signed(pay(1e9));
  forged[5]! ^= 1;
  expect(await refusal(forged)).toMatch(/signature verification failure/);
  expect(await refusal(await signed(pay(1e9), user.toBase58()))).toMatch(/BlockhashNotFound/);
  expect(await refusal(await signed(pay(6e9)))).toMatch(/"Custom":1\b/);
  expect(await refusal(await signed(pay(100)))).toMatch(/InsufficientFundsForRent/);

  const mint = new PublicKey((await drill("launch", { symbol: "SDK" })).mint);
  const online = new OnlinePumpSdk(connection);
  const state = {
    global: await online.fetchGlobal(),
    ...(await online.fetchBuyState(mint, user, TOKEN_2022_PROGRAM_ID)),
  };
  const buy = (solAmount: number): Promise<TransactionInstruction[]> =>
    PUMP_SDK.buyInstructions({
      ...state,
      mint,
      user,
      tokenProgram: TOKEN_2022_PROGRAM_ID,
      slippage: 0,
      amount: new BN(1e12),
      solAmount: new BN(solAmount),
    });
  expect(await refusal(await signed(await buy(1_000)))).toMatch(/"Custom":6002/);
  const wrongVault = await buy(1e9);
  wrongVault.at(-1)!.keys[9]!.pubkey = Keypair.generate().publicKey;
  expect(await refusal(await signed(wrongVault))).toMatch(/"Custom":2006/);
  expect(await refusal(await signed(await buy(1e9)))).toBe("accepted");
});
