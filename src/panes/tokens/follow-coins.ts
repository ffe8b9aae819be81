import { observe } from "@legendapp/state";
import { type Cancel, together } from "../../../protocol/base/clock";
import { queryKey } from "../../../protocol/market/coin-query";
import { onMessage } from "../../services/socket-messages";
import { sendMessage } from "../../services/socket";
import { coinSearch$, coinsLoading$, currentQuery, failSearch, receiveCoins } from "../../state/coins";
import { connection$ } from "../../state/connection";
import { away$ } from "../../state/screen";
import { followPostCoins } from "./post-coins";
import { followWatchlist } from "./watchlist";

export function followCoins(): Cancel {
  let asked: { search: unknown; key: string } | undefined;
  return together(
    followPostCoins(),
    followWatchlist(),
    onMessage("search_tokens_response", ({ query, data }) => receiveCoins(query, data)),
    onMessage("token_refresh", ({ query, data }) => receiveCoins(query, data)),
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
      asked = { search, key: queryKey(query) };
      // A pasted address is still being resolved.
      if ("text" in query && query.text === "") return void sendMessage({ method: "unsubscribe" });
      sendMessage({ method: "search_tokens", data: query });
      sendMessage({ method: "subscribe", data: query });
    }),
  );
}
