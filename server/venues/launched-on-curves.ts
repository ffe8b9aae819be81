import type { Address } from "../../protocol/solana/address";
import type { Rpc } from "../chain/rpc";
import { curveOf as launchLabCurveOf } from "./launchlab/accounts";
import { curveOf as pumpCurveOf } from "./pump/accounts";

const CURVES = [pumpCurveOf, launchLabCurveOf];

/** Those of the coins that have, or had, a curve whose address follows from the mint. It needs no search. */
export async function launchedOnCurves(rpc: Rpc, mints: Address[]): Promise<Set<Address>> {
  const { value } = await rpc.accounts(mints.flatMap((mint) => CURVES.map((curveOf) => curveOf(mint))));
  return new Set(mints.filter(() => value.splice(0, CURVES.length).some((account) => account?.data.length)));
}
