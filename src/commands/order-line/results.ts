import type { Order } from "../../../protocol/trading/order";
import type { Wallet } from "../../../protocol/wallets/wallet";
import { received } from "../../services/socket";
import { nameOf } from "../../state/account";
import { plain } from "../../ui/display/format";
import { toast } from "../../ui/toasts/toast";

const LONGEST_WAIT_MS = 15_000;
const FAILURE_SHOWN_MS = 15_000;

export interface Result {
  wallet: Wallet;
  /** Undefined if it went through. */
  failure: string | undefined;
}

/** Resolves with why an order did not fill, or with nothing once it has. */
export function failureOfTrade(tradeId: string): Promise<string | undefined> {
  return new Promise((resolve) => {
    function end(failure: string | undefined): void {
      stop();
      clearTimeout(timer);
      resolve(failure);
    }
    function follow({ tradeId: id, status, error }: Order): void {
      if (id === tradeId && status !== "pending") end(status === "filled" ? undefined : (error ?? "Trade failed"));
    }
    const timer = setTimeout(() => end("Not confirmed yet, and may still fill. See Orders."), LONGEST_WAIT_MS);
    const stop = received.listen(({ type, data }) => {
      if (type === "order_update") follow(data);
      if (type === "recent_orders") data.forEach(follow);
      if (type === "trade_response" && data.tradeId === tradeId && !data.success) end(data.error ?? "Trade failed");
    });
  });
}

/** One toast shows at a time, so several wallets' results are told in one, failures first. `done` is a word such as "Filled". */
export function tellResults(done: string, symbol: string, results: readonly Result[]): void {
  const good = results.flatMap(({ wallet, failure }) => (failure === undefined ? nameOf(wallet) : []));
  const bad = results.flatMap(({ wallet, failure }) => (failure === undefined ? [] : `${nameOf(wallet)}: ${failure}`));
  const title = `${plain(symbol)}: ${done.toLowerCase()} in ${good.length} of ${results.length} wallets`;
  const description = [...bad, good.length > 0 && `${done}: ${good.join(", ")}.`].filter(Boolean).join(" ");
  if (bad.length === 0) toast.success(title, { description });
  else toast[good.length > 0 ? "warning" : "error"](title, { description, duration: FAILURE_SHOWN_MS });
}
