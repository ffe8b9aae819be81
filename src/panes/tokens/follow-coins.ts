import { observe } from "@legendapp/state";
import { type Cancel, together } from "../../../protocol/base/clock";
import { queryKey } from "../../../protocol/market/coin-query";
import { onMessage } from "../../services/socket-messages";
import { sendMessage } from "../../services/socket";
import { coinSearch$, coinsLoading$, currentQuery, failSearch, receiveCoins, watchlist$ } from "../../state/coins";
import { connection$ } from "../../state/connection";
import { away$ } from "../../state/screen";
import { followPostCoins } from "./post-coins";
import { followWatchlist } from "./watchlist";

export function followCoins(): Cancel {
  let asked: { search: unknown; key: string } | undefined;
  return together(
    followPostCoins(),
    followWatchlist(),
    onMessage("search_tokens_response", ({ query, data, missing }) => receiveCoins(query, data, missing)),
    onMessage("token_refresh", ({ query, data, missing }) => {
      // Until the search itself is answered, an empty list may only mean that the node is slow.
      if (data.length > 0 || missing || !coinsLoading$.peek()) receiveCoins(query, data, missing);
    }),
    onMessage("error", ({ data }) => coinsLoading$.peek() && failSearch(data.error)),
    observe(() => {
      const search = coinSearch$.get();
      const query = currentQuery();
      if (connection$.get() !== "connected") return void (asked = undefined);
      if (away$.get()) {
        asked = undefined;
        return void sendMessage({ method: "unsubscribe" });
      }
      if (asked?.search === search && asked.key === queryKey(query)) return;
      // A pasted address is still being resolved, or the watchlist is still loading.
      const pending = "text" in query ? query.text === "" : "mints" in query && watchlist$.get() === null;
      asked = pending ? undefined : { search, key: queryKey(query) };
      if (pending) return void sendMessage({ method: "unsubscribe" });
      sendMessage({ method: "search_tokens", data: query });
      sendMessage({ method: "subscribe", data: query });
    }),
  );
}
