import type { PublicKey } from "@solana/web3.js";
import type { Address } from "../../../protocol/solana/address";
import { divideUp, sum } from "../../../protocol/solana/money";
import { keyOf } from "../../chain/addresses";
import type { AnchorCall, AnchorProgram } from "../anchor";
import { VOLUME_ACCUMULATOR_BYTES } from "./sdk";

export const feeOn = (amount: bigint, rate: bigint): bigint => divideUp(amount * rate, 10_000n);

/** What is left to swap once the fees come out of a budget, by the formula in the IDL's `buy_exact_sol_in`. */
export function netOfFees(budget: bigint, rates: bigint[]): bigint {
  const net = (budget * 10_000n) / (10_000n + sum(rates));
  const excess = net + sum(rates.map((rate) => feeOn(net, rate))) - budget;
  return excess > 0n ? net - excess : net;
}

export function isAmong(address: Address | undefined, allowed: PublicKey[]): address is Address {
  return address !== undefined && allowed.some((key) => key.equals(keyOf(address)));
}

/** A trader's first buy on a program opens this account, at the trader's cost. */
export function ensureVolumeAccumulator(program: AnchorProgram, { call, at }: AnchorCall): void {
  const address = at("userVolumeAccumulator");
  if (call.get(address)?.data.length) return;
  const data = program.encodeAccount("userVolumeAccumulator", { user: at("user") }, VOLUME_ACCUMULATOR_BYTES);
  call.create(at("user"), address, program.id, data);
}
