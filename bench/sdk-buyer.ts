import { createRequire } from "node:module";
import {
  ComputeBudgetProgram,
  type Connection,
  type Keypair,
  PublicKey,
  TransactionMessage,
  VersionedTransaction,
} from "@solana/web3.js";
import BN from "bn.js";

export const { bondingCurvePda, getBuyTokenAmountFromSolAmount, OnlinePumpSdk, PUMP_SDK } = createRequire(
  import.meta.url,
)("@pump-fun/pump-sdk");

/** Quotes, builds and signs a buy as the official SDK shows. `state` is what the SDK's `buyInstructions` takes. */
export async function signBuy(
  state: { global: { tokenTotalSupply: BN } },
  keys: Keypair,
  blockhash: string,
  lamports: bigint,
) {
  const solAmount = new BN(lamports.toString());
  const amount = getBuyTokenAmountFromSolAmount({
    ...state,
    mintSupply: state.global.tokenTotalSupply,
    amount: solAmount,
    quoteMint: PublicKey.default,
  });
  const instructions = [
    ComputeBudgetProgram.setComputeUnitLimit({ units: 150_000 }),
    ComputeBudgetProgram.setComputeUnitPrice({ microLamports: 666_666 }),
    ...(await PUMP_SDK.buyInstructions({ ...state, amount, solAmount, slippage: 10 })),
  ];
  const message = new TransactionMessage({ payerKey: keys.publicKey, recentBlockhash: blockhash, instructions });
  const transaction = new VersionedTransaction(message.compileToV0Message());
  transaction.sign([keys]);
  return transaction.serialize();
}

/** Reads a pump coin's state once. Returns a function that signs a buy from it. */
export async function sdkBuyer(connection: Connection, keys: Keypair, address: string) {
  const online = new OnlinePumpSdk(connection);
  const mint = new PublicKey(address);
  const tokenProgram = (await connection.getAccountInfo(mint))!.owner;
  const { blockhash } = await connection.getLatestBlockhash();
  const state = {
    mint,
    tokenProgram,
    user: keys.publicKey,
    global: await online.fetchGlobal(),
    feeConfig: await online.fetchFeeConfig(),
    ...(await online.fetchBuyState(mint, keys.publicKey, tokenProgram)),
  };
  return (lamports: bigint) => signBuy(state, keys, blockhash, lamports);
}
