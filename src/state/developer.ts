import { batch, observe } from "@legendapp/state";
import { type Cancel, together } from "../../protocol/base/clock";
import type { Coin } from "../../protocol/market/coin";
import type { HolderTrades, Launch } from "../../protocol/market/developer";
import type { Post } from "../../protocol/posts/post";
import { focusedPane$ } from "../ui/focus";
import { CursorList } from "../ui/lists/cursor-list";
import { value } from "../ui/value";
import { activeWallet, chosenWalletId$, walletById } from "./account";
import { coins } from "./coins";
import { focusPane } from "./layout/focus";
import { coinTarget, currentTarget, type Target, targetOf } from "./trading/target";

type Named = Pick<Coin, "mint" | "symbol" | "launchpad">;

interface Followed extends Named {
  /** Set for a position in a wallet other than the active one. */
  walletId?: string;
  post?: Post;
}

/** The coin that the cursor was last on in another pane. */
export const followedCoin$ = value<Followed | null>(null);
/** A wallet that was opened by its address. It is shown in place of the coin's developer. */
export const openedWallet$ = value<string | null>(null);
/** The wallet whose launches are on screen. Null until it is known. */
export const shownDeveloper$ = value<string | null>(null);

export const launchList = new CursorList<Launch>(({ mint }) => mint);
export const holderList = new CursorList<HolderTrades>(({ address }) => address);
/** Which table has the cursor. It stays set if the cursor's row goes. */
export const cursorTable$ = value<"launches" | "holders" | null>(null);

/** The coin whose developer and holders are shown, unless a wallet is. */
export const vettedCoin = (): Followed | null => (openedWallet$.get() === null ? followedCoin$.get() : null);

function show(coin: Followed | null, wallet: string | null): void {
  batch(() => {
    if (coin?.mint !== followedCoin$.peek()?.mint || wallet !== openedWallet$.peek()) {
      launchList.clear();
      holderList.clear();
      cursorTable$.set(null);
      shownDeveloper$.set(wallet);
    }
    followedCoin$.set(coin);
    openedWallet$.set(wallet);
  });
}

/** Opens a wallet in the Developer pane, and gives that pane the focus. */
export function showDeveloper(address: string): void {
  batch(() => {
    show(followedCoin$.peek(), address);
    focusPane("developer");
  });
}

export const closeWallet = (): void => show(followedCoin$.peek(), null);

/** The launch under the cursor. With the cursor on a holder or nowhere, it is the coin that is being vetted. */
export const coinInDeveloperPane = (): Named | undefined =>
  cursorTable$.get() === "launches" ? launchList.current() : (vettedCoin() ?? undefined);

export function developerTarget(): Target | undefined {
  const coin = coinInDeveloperPane();
  const vetted = vettedCoin();
  if (!vetted || coin?.mint !== vetted.mint) return coinTarget(coin);
  return targetOf(vetted, vetted.walletId === undefined ? activeWallet() : walletById(vetted.walletId), vetted.post);
}

function followTarget(): void {
  const pane = focusedPane$.get();
  if (pane === "developer") return;
  const target = currentTarget();
  // With no wallet there is no target, and a coin can be vetted all the same.
  const coin = target ?? (pane === "tokens" ? coins.current() : undefined);
  if (!coin) return;
  const { mint, symbol, launchpad } = coin;
  const walletId = target?.wallet.id === activeWallet()?.id ? undefined : target?.wallet.id;
  const before = openedWallet$.peek() === null ? followedCoin$.peek() : null;
  const same = before?.mint === mint && before.symbol === symbol;
  if (same && before.walletId === walletId && before.post === target?.post) return;
  show({ mint, symbol, launchpad, walletId, post: target?.post }, null);
}

/** The pane goes with the cursor in other panes, so its coin never changes by itself while it has the trade keys. */
export function followCursor(): Cancel {
  const keepOneCursor = (table: "launches" | "holders", other: CursorList<Launch> | CursorList<HolderTrades>) => {
    return (cursor: string | null): void => {
      if (cursor === null) return;
      other.cursor$.set(null);
      cursorTable$.set(table);
    };
  };
  return together(
    observe(followTarget),
    launchList.cursor$.onChange(keepOneCursor("launches", holderList)),
    holderList.cursor$.onChange(keepOneCursor("holders", launchList)),
    // Coming back must not find the trade keys on an old launch that was looked at earlier.
    focusedPane$.onChange((pane) => {
      if (pane === "developer") return;
      for (const list of [launchList, holderList]) list.cursor$.set(null);
      cursorTable$.set(null);
    }),
    // Whoever switches wallet here expects the next key to trade from that wallet.
    chosenWalletId$.onChange((chosen) => {
      const coin = followedCoin$.peek();
      if (chosen && coin && focusedPane$.peek() === "developer") followedCoin$.set({ ...coin, walletId: undefined });
    }),
    () => show(null, null),
  );
}
