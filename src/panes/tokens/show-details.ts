import { createElement } from "react";
import type { Coin } from "../../../protocol/market/coin";
import { openWhenLoaded } from "../../ui/dialogs/lazy-dialogs";

export function showDetails(coin: Coin): void {
  openWhenLoaded(import("./CoinDialog").then(({ CoinDialog }) => createElement(CoinDialog, { listed: coin })));
}
