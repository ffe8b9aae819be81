import { obtain } from "../../protocol/base/obtain";
import type { FollowedTrade, FollowedWallet } from "../../protocol/market/followed";
import { shortAddress } from "../../protocol/solana/address";
import { value } from "../ui/value";

const MOST_TRADES = 2_000;
const NO_TRADES: readonly FollowedTrade[] = [];

/** Oldest first. Null until the list has loaded. */
export const followedWallets$ = value<readonly FollowedWallet[] | null>(null);
const trades$ = value(NO_TRADES);
const indexes = new WeakMap<readonly FollowedTrade[], Map<string, FollowedTrade[]>>();

export const followedWallet = (address: string): FollowedWallet | undefined =>
  followedWallets$.get()?.find((wallet) => wallet.address === address);

/** Its short address, if it has no name. */
export const followedName = (address: string): string => followedWallet(address)?.name || shortAddress(address);

export function receiveFollowedTrades(trades: readonly FollowedTrade[], whole: boolean): void {
  trades$.set([...(whole ? [] : trades$.peek()), ...trades].slice(-MOST_TRADES));
}

/** What followed wallets were heard to do in one coin, oldest first. */
export function followedTradesIn(mint: string): readonly FollowedTrade[] {
  const trades = trades$.get();
  const byMint = obtain(indexes, trades, () => {
    const index = new Map<string, FollowedTrade[]>();
    for (const trade of trades) obtain(index, trade.mint, () => []).push(trade);
    return index;
  });
  return byMint.get(mint) ?? NO_TRADES;
}

export const hasFollowedTrades = (mint: string): boolean => followedTradesIn(mint).length > 0;
