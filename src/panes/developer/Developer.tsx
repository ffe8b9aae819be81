import { batch } from "@legendapp/state";
import { useValue } from "@legendapp/state/react";
import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useLayoutEffect } from "react";
import { sleep, systemClock } from "../../../protocol/base/clock";
import type { CoinDeveloper, Developer as WalletReport } from "../../../protocol/market/developer";
import { api } from "../../services/api";
import { holderList, launchList, openedWallet$, shownDeveloper$, vettedCoin } from "../../state/developer";
import { liveOf } from "../../state/live";
import { Empty } from "../../ui/feedback/Empty";
import { Loaded } from "../shared/Loaded";
import * as css from "./Developer.css";
import { Footer } from "./Footer";
import { Report } from "./Report";

const REFRESH_MS = 2_000;
/** A held key passes over many coins. Only the one that it rests on is asked about. */
const ASK_AFTER_MS = 80;

function pathNow(): string | null {
  const wallet = openedWallet$.get();
  const coin = vettedCoin();
  return wallet ? `/developers/${wallet}` : coin && `/coins/${coin.mint}/developer`;
}

function LiveReport({ path }: { path: string }): ReactNode {
  const query = useQuery({
    queryKey: ["developer", path],
    async queryFn({ signal }) {
      await sleep(systemClock, ASK_AFTER_MS);
      signal.throwIfAborted();
      return api<WalletReport | CoinDeveloper>(path, { failure: "The server cannot be reached." });
    },
    refetchInterval: ({ state }) => (state.error ? 5 : 1) * REFRESH_MS,
    gcTime: 0,
    retry: false,
  });
  const { data, dataUpdatedAt } = query;
  useLayoutEffect(() => {
    // The cursor may have moved on since this was drawn.
    if (!data || path !== pathNow()) return;
    batch(() => {
      shownDeveloper$.set(data.address);
      launchList.replace(data.launches);
      holderList.replace(("holders" in data && data.holders) || []);
    });
  }, [data, dataUpdatedAt, path]);
  return (
    <Loaded live={liveOf(query)} failure="The developer could not be looked up" retry={query.refetch}>
      {(report) => <Report report={report} />}
    </Loaded>
  );
}

export function Developer(): ReactNode {
  const path = useValue(pathNow);
  return (
    <>
      <div className={css.body}>
        {path === null ? (
          <Empty title="No coin chosen">
            This pane follows the cursor in Feed, Tokens, Positions and Chart. A pasted wallet opens here too.
          </Empty>
        ) : (
          <LiveReport key={path} path={path} />
        )}
      </div>
      <Footer />
    </>
  );
}
