import type { BondingCurve } from "@pump-fun/pump-sdk";
import { PublicKey } from "@solana/web3.js";
import type { Address } from "../../../protocol/solana/address";
import { WRAPPED_SOL } from "../../../protocol/solana/programs";
import { derive, keyOf } from "../../chain/addresses";
import { fromBn } from "../anchor";
import { pump } from "./sdk";

/** The SDK's IDL ends here. The program has added the other fields since. */
const KNOWN_BYTES = 125;
const CURVE_BYTES = 206;
const OFFSET = { initialVirtualQuote: 142, createdAtSlot: 166, taxExemptCreator: 174 };

export const curveOf = (mint: Address): Address => derive(pump.id, Buffer.from("bonding-curve"), mint);
export const quoteMintOf = ({ quoteMint }: BondingCurve): Address =>
  quoteMint.equals(PublicKey.default) ? WRAPPED_SOL : quoteMint.toBase58();

/** `person` is the `creator` that the launch named, wherever the fees go. */
export function newCurveData(curve: BondingCurve, person: Address, slot: number): Buffer {
  const data = pump.encodeAccount("bondingCurve", curve, CURVE_BYTES);
  data.writeBigUInt64LE(fromBn(curve.virtualQuoteReserves), OFFSET.initialVirtualQuote);
  data.writeBigUInt64LE(BigInt(slot), OFFSET.createdAtSlot);
  keyOf(person).toBuffer().copy(data, OFFSET.taxExemptCreator);
  return data;
}

/** An older curve keeps its length, and a newer one the fields that the SDK lacks. */
export function withCurve(data: Buffer | undefined, fields: object): Buffer {
  return Buffer.concat([
    pump.encodeAccount("bondingCurve", fields, KNOWN_BYTES),
    data?.subarray(KNOWN_BYTES) ?? Buffer.of(),
  ]);
}
