import { observe } from "@legendapp/state";
import { QueryObserver } from "@tanstack/react-query";
import { addressesIn } from "../../../protocol/text/addresses";
import { type Cancel, together } from "../../../protocol/base/clock";
import type { Coin } from "../../../protocol/market/coin";
import { MOST_WATCHED_COINS } from "../../../protocol/market/coin-query";
import { messageOf } from "../../../protocol/base/errors";
import { documentQuery, saveDocument } from "../../services/documents";
import { queryClient } from "../../services/queries";
import { sendMessage } from "../../services/socket";
import { watchlist$ } from "../../state/coins";
import { connection$ } from "../../state/connection";
import { plain } from "../../ui/display/format";
import { toast } from "../../ui/toasts/toast";

let savesInFlight = 0;

/** Every address in the document counts, so a damaged one loses nothing that can be read. */
function receive(text: string | null | undefined): void {
  if (text !== undefined && savesInFlight === 0) watchlist$.set(addressesIn(text ?? "").slice(0, MOST_WATCHED_COINS));
}

export const isWatched = (mint: string): boolean => watchlist$.get()?.includes(mint) ?? false;

export async function toggleWatch({ mint, symbol }: Pick<Coin, "mint" | "symbol">): Promise<void> {
  const { queryKey } = documentQuery("watchlist");
  const before = watchlist$.peek();
  if (before === null) {
    void queryClient.invalidateQueries({ queryKey });
    return toast.error("Your watchlist has not loaded", { description: "Try again in a moment." });
  }
  const mints = before.includes(mint) ? before.filter((other) => other !== mint) : [mint, ...before];
  if (mints.length > MOST_WATCHED_COINS) {
    return toast.error("Your watchlist is full", { description: `It holds ${MOST_WATCHED_COINS} coins.` });
  }
  watchlist$.set(mints);
  savesInFlight++;
  try {
    await saveDocument("watchlist", { mints });
  } catch (error) {
    toast.error(`Could not save ${plain(symbol)} on your watchlist`, { description: messageOf(error) });
  }
  savesInFlight--;
  receive(queryClient.getQueryData<string | null>(queryKey));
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
