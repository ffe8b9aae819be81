import { observe } from "@legendapp/state";
import { queryOptions } from "@tanstack/react-query";
import type { Cancel } from "../../../protocol/base/clock";
import { queryClient } from "../../services/queries";
import { rowStyleOf } from "../../state/row-style";

export const coinRows = rowStyleOf("tokens");

const AGAIN_MS = 5_000;

/** The card's code is not in the first paint. The table stands in until it has come, so the cursor is never unseen. */
export const cardQuery = queryOptions({
  queryKey: ["code", "coin card"],
  queryFn: async () => ({ Card: (await import("./card/CoinCard")).CoinCard }),
  gcTime: Infinity,
  staleTime: Infinity,
  refetchInterval: ({ state }) => state.status === "error" && AGAIN_MS,
});

export const preloadCards = (): Cancel =>
  observe(() => {
    // If this fails, the list asks again.
    if (coinRows.showsCards()) queryClient.query(cardQuery).catch(() => undefined);
  });
