import { useValue } from "@legendapp/state/react";
import type { ReactNode } from "react";
import { coins, coinSearch$, coinsLoading$, NEW_COINS } from "../../state/coins";
import { RowButton } from "../../ui/Button";
import { CursorGrid } from "../../ui/CursorGrid";
import { Empty } from "../../ui/Empty";
import { plain } from "../../ui/format";
import { pushRight } from "../../ui/layout.css";
import { clipped } from "../../ui/text.css";
import type { Pane } from "../pane";
import { CoinCard } from "./CoinCard";
import { followCoins } from "./follow-coins";
import { closeSearch } from "./search";

function Tokens(): ReactNode {
  const empty = useValue(() => coins.ids$.get().length === 0);
  const loading = useValue(() => coinsLoading$.get());
  const { post, query } = useValue(() => coinSearch$.get());
  if (!empty) return <CursorGrid list={coins} label="Coins" Row={CoinCard} estimatedRowHeight={105} keepCursorInView />;
  if (loading) return <Empty title="Searching…" />;
  if (query === NEW_COINS) return <Empty title="Waiting for launches">New coins appear here as they launch.</Empty>;
  return (
    <Empty title="No tokens found, Adjust your filters">
      {post && "Coins that cite this post appear here as they launch."}
    </Empty>
  );
}

function Summary(): ReactNode {
  const count = useValue(() => coins.ids$.get().length + coins.waiting$.get());
  const { post, query } = useValue(() => coinSearch$.get());
  if (query === NEW_COINS) return "New launches";
  return (
    <>
      {count > 0 && <span>Found {count} tokens</span>}
      {post && <span className={clipped}>for {plain(post.user.name)}</span>}
      <RowButton look="quiet" className={pushRight} onClick={closeSearch}>
        Close
      </RowButton>
    </>
  );
}

export const tokensPane: Pane = {
  id: "tokens",
  title: "Tokens",
  key: "t",
  path: "tokens",
  Body: Tokens,
  Summary,
  list: coins,
  start: followCoins,
};
