import { observe } from "@legendapp/state";
import { QueryObserver } from "@tanstack/react-query";
import { addressesIn } from "../../../../protocol/text/addresses";
import { type Cancel, together } from "../../../../protocol/base/clock";
import type { Coin } from "../../../../protocol/market/coin";
import { MOST_WATCHED_COINS } from "../../../../protocol/market/limits";
import { messageOf } from "../../../../protocol/base/errors";
import { changeDocument, documentQuery } from "../../../services/account/documents";
import { queryClient } from "../../../services/queries";
import { sendMessage } from "../../../services/socket";
import { watchlist$ } from "../../../state/coins";
import { connection$ } from "../../../state/connection";
import { plain } from "../../../ui/display/format";
import { toast } from "../../../ui/toasts/toast";

const LIMIT = `It holds ${MOST_WATCHED_COINS} coins.`;

let savesInFlight = 0;

/** Every address in the document counts, so a damaged one loses nothing that can be read. */
const mintsIn = (text: string | null): string[] => addressesIn(text ?? "").slice(0, MOST_WATCHED_COINS);

function receive(text: string | null | undefined): void {
  if (text !== undefined && savesInFlight === 0) watchlist$.set(mintsIn(text));
}

export const isWatched = (mint: string): boolean => watchlist$.get()?.includes(mint) ?? false;

/** Shows the change at once, and takes it back if it cannot be saved. */
async function changeWatchlist(what: string, change: (mints: readonly string[]) => string[]): Promise<void> {
  const { queryKey } = documentQuery("watchlist");
  const before = watchlist$.peek();
  if (before === null) {
    void queryClient.invalidateQueries({ queryKey });
    return toast.error("Your watchlist has not loaded", { description: "Try again in a moment." });
  }
  if (change(before).length > MOST_WATCHED_COINS) return toast.error("Your watchlist is full", { description: LIMIT });
  watchlist$.set(change(before));
  savesInFlight++;
  try {
    await changeDocument("watchlist", (stored) => {
      const mints = change(mintsIn(stored));
      if (mints.length > MOST_WATCHED_COINS) throw new Error(LIMIT);
      return { mints };
    });
  } catch (error) {
    toast.error(`Could not save ${what} on your watchlist`, { description: messageOf(error) });
  }
  savesInFlight--;
  receive(queryClient.getQueryData<string | null>(queryKey));
}

export const unwatch = (leaving: readonly string[], what = "the change"): Promise<void> =>
  changeWatchlist(what, (mints) => mints.filter((mint) => !leaving.includes(mint)));

export function toggleWatch({ mint, symbol }: Pick<Coin, "mint" | "symbol">): Promise<void> {
  if (isWatched(mint)) return unwatch([mint], plain(symbol));
  return changeWatchlist(plain(symbol), (mints) => [...new Set([mint, ...mints])]);
}

export function followWatchlist(): Cancel {
  const observer = new QueryObserver(queryClient, documentQuery("watchlist"));
  receive(observer.getCurrentResult().data);
  return together(
    observer.subscribe(({ data }) => receive(data)),
    observe(() => {
      const mints = watchlist$.get();
      if (mints && connection$.get() === "connected")
        sendMessage({ method: "keep_coins", data: { mints: [...mints] } });
    }),
    () => watchlist$.set(null),
  );
}
