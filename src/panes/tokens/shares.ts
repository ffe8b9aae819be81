import type { Coin } from "../../../protocol/market/coin";
import type { CoinDetail } from "../../../protocol/market/coin-detail";

interface Share {
  id: keyof CoinDetail["wallets"];
  name: string;
  of: (coin: Coin) => number | null;
  definition: string;
}

/** Each is what those wallets hold now, over the supply. */
export const SHARES: Share[] = [
  { id: "dev", name: "Dev", of: (coin) => coin.devWalletPercent, definition: "Held by the coin's creator." },
  {
    id: "top10",
    name: "Top 10",
    of: (coin) => coin.top10Percent,
    definition: "Held by the ten largest owners, leaving out curve, pool and burn accounts.",
  },
  {
    id: "bundle",
    name: "Bundle",
    of: (coin) => coin.bundlePercentage,
    definition: "Held by other wallets that bought in the creation slot.",
  },
  {
    id: "sniper",
    name: "Sniper",
    of: (coin) => coin.sniperPercentage,
    definition: "Held by wallets that first bought in the three slots after the creation slot.",
  },
];
