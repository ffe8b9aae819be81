import { useValue } from "@legendapp/state/react";
import { type ReactNode, useEffect, useMemo } from "react";
import type { CoinSort, ListName } from "../../../protocol/market/coin-query";
import { CommandKeys } from "../../commands/controls/CommandKeys";
import { coins, coinsLoading$ } from "../../state/coins";
import { hasFollowedTrades } from "../../state/followed";
import { restoreFocus } from "../../ui/focus";
import { CursorTable } from "../../ui/lists/CursorTable";
import { isLeftBehind, NoListedCoins } from "./CoinList";
import { coinColumns } from "./table/columns";
import { currentList, orderOf, sortByHeading, TABS } from "./search";
import { clearSideLists, goToList, LIST_NAMES, queryOf, sideLists } from "./side-by-side";
import * as css from "./Tokens.css";

function List({ name }: { name: ListName }): ReactNode {
  const side = sideLists[name];
  const hasCursor = useValue(() => currentList() === name);
  const list = hasCursor ? coins : side.list;
  const empty = useValue(() => list.ids$.get().length === 0);
  const loading = useValue(() => (hasCursor ? coinsLoading$.get() : !side.loaded$.get()));
  const { sort, reversed } = orderOf(useValue(() => queryOf(name)));
  const hasFollowed = useValue(() => list.ids$.get().some(hasFollowedTrades));
  const columns = useMemo(() => {
    const choose = (chosen: CoinSort): void => {
      goToList(name);
      sortByHeading(chosen);
    };
    return coinColumns(name, { sort, reversed }, choose, hasFollowed);
  }, [name, sort, reversed, hasFollowed]);
  useEffect(() => {
    // A screen reader follows the browser's focus, which is still on the list that the cursor has left.
    if (hasCursor && document.activeElement?.matches('[data-pane="tokens"] [role="grid"]')) restoreFocus();
  }, [hasCursor]);
  return (
    <div className={css.list} aria-current={hasCursor}>
      <h3 className={css.listTitle}>
        {TABS[name]}
        <span aria-hidden>
          <CommandKeys id={`tokens.tab.${name}`} />
        </span>
      </h3>
      {empty ? (
        <NoListedCoins name={name} loading={loading} />
      ) : (
        <CursorTable
          list={list}
          label={TABS[name]}
          columns={columns}
          keepCursorInView
          letsGo={isLeftBehind}
          idle={!hasCursor}
          inView$={side.inView$}
        />
      )}
    </div>
  );
}

export function SideBySide(): ReactNode {
  // Their rows would be out of date by the next time.
  useEffect(() => clearSideLists, []);
  return (
    <div className={css.lists}>
      {LIST_NAMES.map((name) => (
        <List key={name} name={name} />
      ))}
    </div>
  );
}
