import { useValue } from "@legendapp/state/react";
import { Coins } from "lucide-react";
import type { ReactNode } from "react";
import { coins, coinSearch$, coinsHidden$, hiddenByUser$ } from "../../state/coins";
import { isLive } from "../../state/connection";
import { coinTarget } from "../../state/trading/target";
import { RowButton } from "../../ui/controls/Button";
import { chip } from "../../ui/controls/controls.css";
import { plain } from "../../ui/display/format";
import { pushRight } from "../../ui/styles/layout.css";
import { clipped } from "../../ui/styles/text.css";
import type { Pane } from "../pane";
import { tokensPaneCommands } from "./commands";
import { followCoins } from "./follow-coins";
import { closeSearch, currentTab } from "./search";
import { stepToList } from "./side-by-side";
import { Tokens } from "./Tokens";

function SearchSummary(): ReactNode {
  const count = useValue(() => coins.ids$.get().length + coins.waiting$.get());
  const hidden = useValue(() => coinsHidden$.get() + hiddenByUser$.get());
  const { post } = useValue(() => coinSearch$.get());
  if (useValue(currentTab) !== null) return null;
  return (
    <>
      {count > 0 && <span>Found {count} tokens</span>}
      <span className={clipped}>
        {hidden > 0 && `${hidden} hidden `}
        {post && `for ${plain(post.user.name)}`}
      </span>
      <RowButton look="quiet" className={pushRight} onClick={closeSearch}>
        Close
      </RowButton>
    </>
  );
}

function Summary(): ReactNode {
  const isStale = useValue(() => !isLive() && coins.ids$.get().length > 0);
  return (
    <>
      {isStale && <span className={chip({ look: "notice" })}>Out of date</span>}
      <SearchSummary />
    </>
  );
}

export const tokensPane: Pane = {
  id: "tokens",
  title: "Tokens",
  key: "t",
  path: "tokens",
  Icon: Coins,
  navigationOrder: 2,
  Body: Tokens,
  Summary,
  commands: tokensPaneCommands,
  list: coins,
  target: () => coinTarget(coins.current(), coinSearch$.get().post),
  stepWithin: stepToList,
  start: followCoins,
};
