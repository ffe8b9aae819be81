import type { PublicKey } from "@solana/web3.js";
import type { Address } from "../../../protocol/solana/address";
import { keyOf } from "../../chain/addresses";
import type { AnchorCall, AnchorProgram } from "../anchor";
import { VOLUME_ACCUMULATOR_BYTES } from "./sdk";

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
