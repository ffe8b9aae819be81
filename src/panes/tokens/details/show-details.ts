import { type ComponentProps, createElement } from "react";
import { openWhenLoaded } from "../../../ui/dialogs/lazy-dialogs";
import type { CoinDialog as Dialog } from "./CoinDialog";

export function showDetails(coin: ComponentProps<typeof Dialog>["listed"]): void {
  openWhenLoaded(import("./CoinDialog").then(({ CoinDialog }) => createElement(CoinDialog, { listed: coin })));
}
