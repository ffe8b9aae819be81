import type { Launchpad } from "../../protocol/market/coin";
import type { Address } from "../../protocol/solana/address";

/** Many launchpads share LaunchLab and DBC. These addresses tell them apart; a mint's suffix proves nothing. */
export interface LaunchpadLabels {
  /** LaunchLab platform configs. */
  bonk: Address[];
  ray: Address[];
  /** The wallets that sign its DBC launches. */
  believe: Address[];
}

export const DEFAULT_LABELS: LaunchpadLabels = {
  bonk: [
    "FfYek5vEz23cMkWsdJwG2oa6EphsvXSHrGpdALN4g6W1",
    "BuM6KDpWiTcxvrpXywWFiw45R2RNH8WURdvqoTDV1BW4",
    "82NMHVCKwehXgbXMyzL41mvv3sdkypaMCtTxvJ4CtTzm",
    "5thqcDwKp5QQ8US4XRMoseGeGbmLKMmoKZmS6zHrQAsA",
  ],
  ray: ["4Bu96XjU84XjPDSpveTVf6LYGCkfW5FK7SNkREWcEfV4"],
  believe: ["5qWya6UjwWnGVhdSBL3hyZ7B45jbk6Byt1hwd7ohEGXE"],
};

export function platformLabel(labels: LaunchpadLabels, platformConfig: Address): Launchpad | null {
  return (["bonk", "ray"] as const).find((name) => labels[name].includes(platformConfig)) ?? null;
}

export function signerLabel(labels: LaunchpadLabels, signers: Address[]): Launchpad | null {
  return signers.some((signer) => labels.believe.includes(signer)) ? "believe" : null;
}
