import { type AccountMeta, TransactionInstruction } from "@solana/web3.js";
import type { Address } from "../../protocol/solana/address";
import type { Side } from "../../protocol/trading/order";
import { derive, keyOf } from "../chain/encoding/addresses";
import { BLANK } from "../chain/encoding/template";

export const readonly = (address: Address): AccountMeta => ({
  pubkey: keyOf(address),
  isSigner: false,
  isWritable: false,
});
export const writable = (address: Address): AccountMeta => ({ ...readonly(address), isWritable: true });
export const signer = (address: Address): AccountMeta => ({ ...writable(address), isSigner: true });

/** The two accounts that a program needs to send itself an event. */
export const eventAccounts = (program: Address): AccountMeta[] =>
  [derive(program, Buffer.from("__event_authority")), program].map(readonly);

/** What goes in, then what comes out. */
export const inThenOut = <Item>(side: Side, sol: Item, coin: Item): [Item, Item] =>
  side === "buy" ? [sol, coin] : [coin, sol];

/** An exact-in swap: the amount, the least to receive, and then whatever else the program asks for. */
export function swapInstruction(
  program: Address,
  discriminator: string,
  keys: AccountMeta[],
  rest = Buffer.alloc(0),
): TransactionInstruction {
  const amounts = Buffer.alloc(16);
  amounts.writeBigUInt64LE(BLANK.amountIn);
  amounts.writeBigUInt64LE(BLANK.minOut, 8);
  const data = Buffer.concat([Buffer.from(discriminator, "hex"), amounts, rest]);
  return new TransactionInstruction({ programId: keyOf(program), keys, data });
}
