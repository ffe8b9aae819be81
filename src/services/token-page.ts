import type { Launchpad } from "../../protocol/market/coin";

const PAGES: Record<Launchpad, string> = {
  pump: "https://pump.fun/coin/",
  bonk: "https://letsbonk.fun/token/",
  believe: "https://believe.app/coin/",
  ray: "https://raydium.io/launchpad/token/?mint=",
  fourmeme: "https://four.meme/token/",
};

export const explorerPage = (mint: string): string => `https://solscan.io/token/${mint}`;
export const launchpadPage = (launchpad: Launchpad | null, mint: string): string =>
  launchpad ? PAGES[launchpad] + mint : explorerPage(mint);
