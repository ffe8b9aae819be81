import { observe } from "@legendapp/state";
import { type Cancel, together } from "../../../protocol/base/clock";
import { queryKey } from "../../../protocol/market/query-terms";
import { MOST_WATCHED_COINS } from "../../../protocol/market/limits";
import { onMessage } from "../../services/socket-messages";
import { sendMessage } from "../../services/socket";
import {
  coinSearch$,
  coinsLoading$,
  currentQuery,
  failSearch,
  postDeleted$,
  receiveCoins,
  watchlist$,
  withFilters,
} from "../../state/coins";
import { connection$ } from "../../state/connection";
import { away$ } from "../../state/screen";
import { followPostCoins } from "./posts/post-coins";
import { preloadCards } from "./row-style";
import { isSideBySide, LIST_NAMES, mintsOnScreen, queryOf, receiveSideList } from "./side-by-side";
import { followWatchlist } from "./watchlist/watchlist";

/** Keys and scrolling change the coins on screen many times a second. */
const TELL_AFTER_MS = 300;

function tellCoinsOnScreen(): Cancel {
  let timer: number | undefined;
  let mints: string[] = [];
  return together(
    observe(() => {
      if (!isSideBySide() || connection$.get() !== "connected") return;
      mints = mintsOnScreen().slice(0, MOST_WATCHED_COINS);
      timer ??= window.setTimeout(() => {
        timer = undefined;
        sendMessage({ method: "coins_on_screen", data: { mints } });
      }, TELL_AFTER_MS);
    }),
    () => clearTimeout(timer),
  );
}

export function followCoins(): Cancel {
  let asked: { search: unknown; key: string; sideBySide: boolean } | undefined;
  return together(
    followPostCoins(),
    followWatchlist(),
    preloadCards(),
    tellCoinsOnScreen(),
    onMessage("search_tokens_response", ({ query, data, missing, hidden }) =>
      receiveCoins(query, data, missing, hidden),
    ),
    onMessage("token_refresh", ({ query, data, missing, hidden }) => {
      if (asked?.sideBySide) receiveSideList(query, data);
      // Until the search itself is answered, an empty list may only mean that the node is slow.
      if (data.length > 0 || missing || asked?.sideBySide || !coinsLoading$.peek())
        receiveCoins(query, data, missing, hidden);
    }),
    onMessage("posts_deleted", ({ data: { ids } }) => {
      if (ids.some((id) => id === coinSearch$.peek().post?.id_str)) postDeleted$.set(true);
    }),
    onMessage("error", ({ data }) => coinsLoading$.peek() && failSearch(data.error)),
    observe(() => {
      const search = coinSearch$.get();
      const query = currentQuery();
      const sideBySide = isSideBySide();
      if (connection$.get() !== "connected") return void (asked = undefined);
      if (away$.get()) {
        asked = undefined;
        return void sendMessage({ method: "unsubscribe" });
      }
      if (asked?.search === search && asked.key === queryKey(query) && asked.sideBySide === sideBySide) return;
      // A pasted address is still being resolved, or the watchlist is still loading.
      const pending = "text" in query ? query.text === "" : "mints" in query && watchlist$.get() === null;
      asked = pending ? undefined : { search, key: queryKey(query), sideBySide };
      if (pending) return void sendMessage({ method: "unsubscribe" });
      if (sideBySide) {
        const queries = LIST_NAMES.map((name) => withFilters(queryOf(name)));
        return void sendMessage({ method: "subscribe_lists", data: { queries } });
      }
      sendMessage({ method: "search_tokens", data: query });
      sendMessage({ method: "subscribe", data: query });
    }),
  );
}
