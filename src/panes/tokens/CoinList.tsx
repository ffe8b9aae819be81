import { useValue } from "@legendapp/state/react";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { countFilters } from "../../../protocol/market/token-filters";
import { CommandKeys } from "../../commands/controls/CommandKeys";
import { documentQuery } from "../../services/documents";
import { settingsOrDefaults } from "../../state/account";
import {
  coins,
  coinSearch$,
  coinsError$,
  coinsHidden$,
  coinsLoading$,
  missingCoins$,
  watchlist$,
} from "../../state/coins";
import { connection$, serverStatus$ } from "../../state/connection";
import { liveOf } from "../../state/live";
import { focusedPane$ } from "../../ui/focus";
import { CursorGrid } from "../../ui/lists/CursorGrid";
import { Empty } from "../../ui/feedback/Empty";
import { counted } from "../../ui/display/format";
import { Spinner } from "../../ui/feedback/Spinner";
import { Loaded } from "../shared/Loaded";
import { CoinCard } from "./CoinCard";
import { currentOrder, currentTab } from "./search";

export const NONE_FOUND = "No tokens found, Adjust your filters";

const WAITING = {
  new: ["Waiting for launches", "New coins appear here as they launch."],
  graduating: ["No coin is graduating", "Coins appear here once half of their curve is sold."],
  graduated: ["No coin has graduated yet", "Coins appear here when they move from their curve to a pool."],
} as const;

/** Why a post's list is empty. */
export function PostNote(): ReactNode {
  const hidden = useValue(() => coinsHidden$.get());
  return hidden > 0
    ? `Your token filters hide ${counted(hidden, "coin")}.`
    : "Coins that match this post appear here as they launch.";
}

function NoMatch({ text }: { text: string }): ReactNode {
  const { data: mistake } = useQuery({
    queryKey: ["mistake", text],
    queryFn: async () => (await import("../../../protocol/text/pasted")).mistakeIn(text) ?? null,
  });
  return (
    <Empty title="No coin matches">
      {mistake ? (
        <span role="alert">{mistake}</span>
      ) : (
        "Only recent coins are known by name. Paste the address of any other."
      )}
    </Empty>
  );
}

function NoWatchedCoins(): ReactNode {
  const { error, refetch } = useQuery(documentQuery("watchlist"));
  const live = liveOf({ data: useValue(() => watchlist$.get()?.length), error });
  const listed = useValue(() => missingCoins$.get().length > 0);
  return (
    <Loaded live={live} failure="Error loading your watchlist" retry={refetch}>
      {(count) =>
        count > 0 ? (
          !listed && <Spinner />
        ) : (
          <Empty title="Your watchlist is empty">
            Star a coin, or press <CommandKeys id="tokens.watch" /> on it.
          </Empty>
        )
      }
    </Loaded>
  );
}

function NoCoins(): ReactNode {
  const loading = useValue(() => coinsLoading$.get());
  const error = useValue(() => coinsError$.get());
  const offline = useValue(() => connection$.get() === "disconnected");
  const filtered = useValue(() => countFilters(settingsOrDefaults().tokenFilters) > 0);
  const tab = useValue(currentTab);
  const { query } = useValue(() => coinSearch$.get());
  const paused = useValue(() => serverStatus$.get()?.nodeBudget.givenUp.includes("launches"));
  if (error !== null) {
    return (
      <div role="alert" style={{ display: "contents" }}>
        <Empty title="No coin to show">{error}</Empty>
      </div>
    );
  }
  if (loading && offline) return <Empty title="Not connected">Coins appear here once the server answers again.</Empty>;
  if (tab === "watchlist") return <NoWatchedCoins />;
  if (loading) return <Spinner>Searching…</Spinner>;
  if (tab && paused)
    return <Empty title="Launches are paused">The node budget has run low, and refills by itself.</Empty>;
  if (tab) return filtered ? <Empty title={NONE_FOUND} /> : <Empty title={WAITING[tab][0]}>{WAITING[tab][1]}</Empty>;
  if (!("postId" in query)) return <NoMatch text={"text" in query ? query.text : ""} />;
  return (
    <Empty title={NONE_FOUND}>
      <PostNote />
    </Empty>
  );
}

/** Keeping an unused cursor in view would hide every new launch. In Chart and Developer the cursor still counts as in use. */
const isLeftBehind = (): boolean =>
  currentOrder() !== null && !["tokens", "chart", "developer"].includes(focusedPane$.peek());

export function CoinList(): ReactNode {
  const empty = useValue(() => coins.ids$.get().length === 0);
  if (empty) return <NoCoins />;
  return (
    <CursorGrid
      list={coins}
      label="Coins"
      Row={CoinCard}
      estimatedRowHeight={104}
      keepCursorInView
      letsGo={isLeftBehind}
    />
  );
}
