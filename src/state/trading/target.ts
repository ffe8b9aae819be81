import type { Launchpad } from "../../../protocol/market/coin";
import type { Position } from "../../../protocol/trading/position";
import type { Wallet } from "../../../protocol/wallets/wallet";
import { focusedPane$ } from "../../ui/focus";
import { activeWallet, walletById } from "../account";
import { coins } from "../coins";
import { positionIn, positionList } from "./positions";

/** A coin and the wallet that would trade it. */
export interface Target {
  mint: string;
  symbol: string;
  launchpad: Launchpad | null;
  wallet: Wallet;
  position: Position | undefined;
}

type Named = Pick<Target, "mint" | "symbol" | "launchpad">;

function targetOf({ mint, symbol, launchpad }: Named, wallet: Wallet | undefined): Target | undefined {
  return wallet && { mint, symbol, launchpad, wallet, position: positionIn(wallet.id, mint) };
}

export const coinTarget = (coin: Named): Target | undefined => targetOf(coin, activeWallet());
export const positionTarget = (position: Position): Target | undefined =>
  targetOf(position, walletById(position.walletId));

/** What a trade key would act on: the highlighted row of the focused pane, and nothing else. */
export function currentTarget(): Target | undefined {
  const pane = focusedPane$.get();
  const coin = pane === "tokens" ? coins.current() : undefined;
  const position = pane === "positions" ? positionList.current() : undefined;
  return coin ? coinTarget(coin) : position && positionTarget(position);
}
