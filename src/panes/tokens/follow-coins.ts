import { observe } from "@legendapp/state";
import { type Cancel, together } from "../../../protocol/clock";
import { onMessage } from "../../services/messages";
import { sendMessage } from "../../services/socket";
import { coinSearch$, coinsLoading$, receiveCoins } from "../../state/coins";
import { connection$ } from "../../state/connection";
import { followPostCoins } from "./post-coins";

export function followCoins(): Cancel {
  return together(
    followPostCoins(),
    onMessage("search_tokens_response", ({ query, data }) => receiveCoins(query, data)),
    onMessage("token_refresh", ({ query, data }) => receiveCoins(query, data)),
    onMessage("error", () => coinsLoading$.set(false)),
    observe(() => {
      const { query } = coinSearch$.get();
      if (connection$.get() !== "connected") return;
      sendMessage({ method: "search_tokens", data: query });
      sendMessage({ method: "subscribe", data: query });
    }),
  );
}
