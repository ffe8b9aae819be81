import { type Launchpad, LAUNCHPAD_PAGES } from "../../protocol/market/coin";

export const explorerPage = (mint: string): string => `https://solscan.io/token/${mint}`;
export const launchpadPage = (launchpad: Launchpad | null, mint: string): string =>
  launchpad ? LAUNCHPAD_PAGES[launchpad] + mint : explorerPage(mint);
