import { batch } from "@legendapp/state";
import { useValue } from "@legendapp/state/react";
import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useEffect, useLayoutEffect, useState } from "react";
import type { CoinDeveloper, Developer as WalletReport } from "../../../protocol/market/developer";
import { api } from "../../services/api";
import { restTimer } from "../../state/cursor-rest";
import { holderList, launchList, openedWallet$, shownDeveloper$, vettedCoin } from "../../state/developer";
import { liveOf } from "../../state/live";
import { Empty } from "../../ui/feedback/Empty";
import { Loaded } from "../shared/Loaded";
import * as css from "./Developer.css";
import { Footer } from "./Footer";
import { Report } from "./Report";

const REFRESH_MS = 2_000;
const restMs = restTimer();

function pathNow(): string | null {
  const wallet = openedWallet$.get();
  const coin = vettedCoin();
  return wallet ? `/developers/${wallet}` : coin && `/coins/${coin.mint}/developer`;
}

function LiveReport({ path }: { path: string }): ReactNode {
  const query = useQuery({
    queryKey: ["developer", path],
    queryFn: () => api<WalletReport | CoinDeveloper>(path),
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

/** Draws nothing until the cursor has rested. Give it a new key for each path. */
function RestedReport({ path }: { path: string }): ReactNode {
  const [hasRested, setHasRested] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setHasRested(true), restMs());
    return () => clearTimeout(timer);
  }, []);
  return hasRested && <LiveReport path={path} />;
}

function Body(): ReactNode {
  const path = useValue(pathNow);
  return (
    <div className={css.body}>
      {path === null ? (
        <Empty title="No coin chosen">
          This pane follows the cursor in Feed, Tokens, Positions and Chart. A pasted wallet opens here too.
        </Empty>
      ) : (
        <RestedReport key={path} path={path} />
      )}
    </div>
  );
}

export function Developer(): ReactNode {
  return (
    <>
      <Body />
      <Footer />
    </>
  );
}
