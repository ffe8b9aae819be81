import { shortAddress } from "../solana/address";

interface Labelled {
  mint: string;
  symbol: string | null;
  namesake?: string | null;
}

/** "PEPE", or "PEPE (Pepe the King)" where several coins share that ticker. */
export function coinLabel({ mint, symbol, namesake }: Labelled): string {
  if (!symbol) return shortAddress(mint);
  return namesake ? `${symbol} (${namesake})` : symbol;
}
