import { useValue } from "@legendapp/state/react";
import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useMemo } from "react";
import type { ListName } from "../../../protocol/market/coin-query";
import { countFilters } from "../../../protocol/market/token-filters";
import { CommandKeys } from "../../commands/controls/CommandKeys";
import { documentQuery } from "../../services/account/documents";
import { settingsOrDefaults } from "../../state/account";
import {
  coins,
  coinSearch$,
  coinsError$,
  coinsHidden$,
  hiddenByUser$,
  coinsLoading$,
  missingCoins$,
  watchlist$,
} from "../../state/coins";
import { connection$, serverStatus$ } from "../../state/connection";
import { hasFollowedTrades } from "../../state/followed";
import { liveOf } from "../../state/live";
import { focusedPane$ } from "../../ui/focus";
import { CursorGrid } from "../../ui/lists/CursorGrid";
import { CursorTable } from "../../ui/lists/CursorTable";
import { Empty } from "../../ui/feedback/Empty";
import { counted } from "../../ui/display/format";
import { Spinner } from "../../ui/feedback/Spinner";
import { Loaded } from "../shared/Loaded";
import { coinColumns } from "./table/columns";
import { cardQuery, coinRows } from "./row-style";
import { currentList, currentOrder, currentTab, sortByHeading } from "./search";

export const NONE_FOUND = "No tokens found, Adjust your filters";

const WAITING = {
  new: ["Waiting for launches", "New coins appear here as they launch."],
  graduating: ["No coin is graduating", "Coins appear here once half of their curve is sold."],
  graduated: ["No coin has graduated yet", "Coins appear here when they move from their curve to a pool."],
} as const;

/** Why a post's list is empty. */
export function PostNote(): ReactNode {
  const hidden = useValue(() => coinsHidden$.get());
  const byUser = useValue(() => hiddenByUser$.get());
  if (hidden === 0 && byUser > 0) return `You have hidden ${counted(byUser, "coin")} of this post.`;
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

const NOT_CONNECTED = <Empty title="Not connected">Coins appear here once the server answers again.</Empty>;
const SEARCHING = <Spinner>Searching…</Spinner>;

export function NoListedCoins({ name, loading }: { name: ListName; loading: boolean }): ReactNode {
  const offline = useValue(() => connection$.get() === "disconnected");
  const filtered = useValue(() => countFilters(settingsOrDefaults().tokenFilters) > 0);
  const paused = useValue(() => serverStatus$.get()?.nodeBudget.givenUp.includes("launches"));
  if (loading) return offline ? NOT_CONNECTED : SEARCHING;
  if (paused) return <Empty title="Launches are paused">The node budget has run low, and refills by itself.</Empty>;
  return filtered ? <Empty title={NONE_FOUND} /> : <Empty title={WAITING[name][0]}>{WAITING[name][1]}</Empty>;
}

function NoCoins(): ReactNode {
  const loading = useValue(() => coinsLoading$.get());
  const error = useValue(() => coinsError$.get());
  const offline = useValue(() => connection$.get() === "disconnected");
  const tab = useValue(currentTab);
  const { query } = useValue(() => coinSearch$.get());
  if (error !== null) {
    return (
      <div role="alert" style={{ display: "contents" }}>
        <Empty title="No coin to show">{error}</Empty>
      </div>
    );
  }
  if (loading && offline) return NOT_CONNECTED;
  if (tab === "watchlist") return <NoWatchedCoins />;
  if (tab) return <NoListedCoins name={tab} loading={loading} />;
  if (loading) return SEARCHING;
  if (!("postId" in query)) return <NoMatch text={"text" in query ? query.text : ""} />;
  return (
    <Empty title={NONE_FOUND}>
      <PostNote />
    </Empty>
  );
}

/** Keeping an unused cursor in view would hide every new launch. In Chart and Developer it still counts as in use. */
export const isLeftBehind = (): boolean =>
  currentList() !== null && !["tokens", "chart", "developer"].includes(focusedPane$.peek());

const GRID = { list: coins, label: "Coins", keepCursorInView: true, letsGo: isLeftBehind };

function CoinTable(): ReactNode {
  const listing = useValue(() => currentList() ?? ("postId" in coinSearch$.get().query ? "post" : "other"));
  const sort = useValue(() => currentOrder()?.sort);
  const reversed = useValue(() => currentOrder()?.reversed ?? false);
  const hasFollowed = useValue(() => coins.ids$.get().some(hasFollowedTrades));
  const columns = useMemo(
    () => coinColumns(listing, sort ? { sort, reversed } : null, sortByHeading, hasFollowed),
    [listing, sort, reversed, hasFollowed],
  );
  return <CursorTable {...GRID} columns={columns} />;
}

export function CoinList(): ReactNode {
  const empty = useValue(() => coins.ids$.get().length === 0);
  const cards = useValue(() => coinRows.showsCards());
  const { data } = useQuery({ ...cardQuery, enabled: cards });
  if (empty) return <NoCoins />;
  return cards && data ? <CursorGrid {...GRID} Row={data.Card} estimatedRowHeight={104} /> : <CoinTable />;
}
