import type { Launchpad } from "../../../protocol/market/coin";
import type { Post } from "../../../protocol/posts/post";
import type { Position } from "../../../protocol/trading/position";
import type { Wallet } from "../../../protocol/wallets/wallet";
import { focusedPane$, type PaneId } from "../../ui/focus";
import { plain } from "../../ui/display/format";
import { activeWallet, walletById } from "../account";
import { coins, coinSearch$ } from "../coins";
import { positionIn } from "./positions";

/** A coin and the wallet that would trade it. */
export interface Target {
  mint: string;
  symbol: string;
  launchpad: Launchpad | null;
  wallet: Wallet;
  position: Position | undefined;
  /** The post that led to the coin. A buy remembers it. */
  post?: Post;
  /** Set if the coin came under the cursor by itself: when it did, on the page's clock. */
  shownAt?: number;
}

type Named = Pick<Target, "mint" | "symbol" | "launchpad">;

export function targetOf(coin: Named | undefined, wallet: Wallet | undefined, post?: Post): Target | undefined {
  if (!coin || !wallet) return undefined;
  const { mint, symbol, launchpad } = coin;
  return { mint, symbol, launchpad, wallet, position: positionIn(wallet.id, mint), post };
}

export const coinTarget = (coin: Named | undefined, post?: Post): Target | undefined =>
  targetOf(coin, activeWallet(), post);
export const positionTarget = (position: Position | undefined): Target | undefined =>
  position && targetOf(position, walletById(position.walletId));

interface TargetSource {
  id: PaneId;
  target?: () => Target | undefined;
}

let sources: readonly TargetSource[] = [];

export function registerTargets(panes: readonly TargetSource[]): void {
  sources = panes;
}

/** What a trade key would act on: the coin that the focused pane highlights, and nothing else. */
export function currentTarget(): Target | undefined {
  const pane = focusedPane$.get();
  return sources.find(({ id }) => id === pane)?.target?.();
}

/** The post that an order line for this coin is made on: the coin is under the cursor, or in the same post's list. */
export function postBehind(mint: string): Post | undefined {
  const target = currentTarget();
  if (target?.mint === mint) return target.post;
  const inList = focusedPane$.peek() === "tokens" && coins.all().some((coin) => coin.mint === mint);
  return inList ? coinSearch$.peek().post : undefined;
}

/** A key pressed sooner than this after a coin appeared was decided on before it could be seen. */
const SEEN_AFTER_MS = 600;

export function whyTooSoon(): string | undefined {
  const { shownAt = -Infinity, symbol = "" } = currentTarget() ?? {};
  if (performance.now() - shownAt >= SEEN_AFTER_MS) return undefined;
  return `${plain(symbol)} has only just taken the lead, so nothing was traded. Press again to trade it.`;
}
