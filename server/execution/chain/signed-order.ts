import { VersionedTransaction } from "@solana/web3.js";
import type { Address } from "../../../protocol/solana/address";
import { divideUp, type Lamports, lamports } from "../../../protocol/solana/money";
import { networkFee } from "../../chain/encoding/template";
import type { PendingOrder } from "../order-store";

export interface SignedOrder {
  payer: Address;
  networkFee: Lamports;
  /** The program of each instruction, in order. */
  programs: Address[];
}

/** Reads an order's stored bytes, with no request. Every template begins with its unit limit and its unit price. */
export function readSigned({ wire }: PendingOrder): SignedOrder {
  const { staticAccountKeys, compiledInstructions } = VersionedTransaction.deserialize(
    Buffer.from(wire, "base64"),
  ).message;
  const addressAt = (index: number): Address => String(staticAccountKeys[index]);
  const [limit, price] = compiledInstructions.map(({ data }) => Buffer.from(data));
  if (!limit || !price) throw new Error("A stored order has no compute budget");
  return {
    payer: addressAt(0),
    networkFee: networkFee(lamports(divideUp(BigInt(limit.readUInt32LE(1)) * price.readBigUInt64LE(1), 1_000_000n))),
    programs: compiledInstructions.map(({ programIdIndex }) => addressAt(programIdIndex)),
  };
}
