import type { Launchpad } from "../../protocol/market/coin";
import { LAUNCHPAD_PAGES } from "../../protocol/market/launchpads";

export const explorerPage = (mint: string): string => `https://solscan.io/token/${mint}`;
export const launchpadPage = (launchpad: Launchpad | null, mint: string): string =>
  launchpad ? LAUNCHPAD_PAGES[launchpad] + mint : explorerPage(mint);
