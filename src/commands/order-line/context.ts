import { queryOptions, type UseQueryOptions } from "@tanstack/react-query";
import { shortAddress } from "../../../protocol/solana/address";
import type { Coin, CoinEntry } from "../../../protocol/market/coin";
import { api } from "../../services/api";
import { queryClient } from "../../services/queries";
import { activeWallet, walletById, wallets$ } from "../../state/account";
import { coins } from "../../state/coins";
import { positions$ } from "../../state/trading/positions";
import type { Target } from "../../state/trading/target";
import { type Findable, findable, type NamedCoin } from "./coin-search";
import type { Known } from "./plan";

export const coinIndexQuery = queryOptions({
  queryKey: ["coins", "index"],
  queryFn: async () => (await api<CoinEntry[]>("/coins/index", { failure: "Failed to fetch coins" })).map(findable),
  // Comparing thousands of entries would cost a frame, and nearly all of them change anyway.
  structuralSharing: false,
  gcTime: Infinity,
  retry: false,
});

export function pastedCoinQuery(text: string): UseQueryOptions<Coin> {
  return {
    queryKey: ["coins", "resolve", text],
    queryFn: () => api<Coin>(`/coins/resolve?q=${encodeURIComponent(text)}`, { failure: "Failed to look that up" }),
    gcTime: 0,
    retry: false,
  };
}

/** Held coins come first, then those on screen, then the server's list, newest first. */
export function knownCoins(index = queryClient.getQueryData(coinIndexQuery.queryKey) ?? []): Findable[] {
  const live = positions$.get();
  const held = ("data" in live ? live.data : []).map(({ mint, name, symbol, launchpad, marketcapUSD }): NamedCoin => {
    return { mint, name, symbol, launchpad, marketCap: marketcapUSD, created_at: null };
  });
  const near = new Map([...held, ...coins.all()].map((coin) => [coin.mint, coin]));
  return [...[...near.values()].map(findable), ...index.filter(({ coin }) => !near.has(coin.mint))];
}

export function coinWithMint(among: readonly Findable[], mint: string, symbol = shortAddress(mint)): NamedCoin {
  const found = among.find(({ coin }) => coin.mint === mint)?.coin;
  return found ?? { mint, symbol, name: "", launchpad: null, created_at: null, marketCap: null };
}

export function knownNow(cursor: Target | undefined, among: readonly Findable[]): Known {
  const live = positions$.get();
  return {
    wallets: wallets$.peek(),
    wallet: activeWallet(),
    cursorWallet: walletById(cursor?.wallet.id ?? null),
    cursor: cursor && coinWithMint(among, cursor.mint, cursor.symbol),
    positions: "data" in live ? live.data : null,
    coins: among,
    coinsAreFresh: false,
  };
}
