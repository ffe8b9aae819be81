import { useValue } from "@legendapp/state/react";
import { ArrowDownWideNarrow, ArrowUpNarrowWide, ArrowUpDown, Funnel, LayoutList, Table2 } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { countFilters } from "../../../protocol/market/token-filters";
import { runCommand } from "../../commands/registry";
import { settingsOrDefaults } from "../../state/account";
import { coins, coinSearch$, selectFirstCoin, typed$ } from "../../state/coins";
import { smallScreen$ } from "../../state/screen";
import { RowButton } from "../../ui/controls/Button";
import { CommandItem } from "../../commands/controls/CommandItem";
import { counted } from "../../ui/display/format";
import { restoreFocus } from "../../ui/focus";
import { Menu, MenuRule } from "../../ui/menus/Menu";
import { SearchBox } from "../../ui/controls/SearchBox";
import * as css from "../../ui/controls/toolbar.css";
import { coinRows } from "./row-style";
import { currentList, currentOrder, currentTab, searchFor, SORT_NAMES, SORTS, type Tab, TABS } from "./search";
import { chooseTab } from "./side-by-side";

const TYPING_PAUSE_MS = 120;

function CoinSearch(): ReactNode {
  const typed = useValue(() => typed$.get());
  const timer = useRef<number>(undefined);
  useEffect(() => () => clearTimeout(timer.current), []);
  const search = (complete: boolean): void => {
    clearTimeout(timer.current);
    timer.current = undefined;
    void searchFor(typed$.peek(), complete);
  };
  const goToMatches = (): void => {
    if (timer.current !== undefined || ("text" in coinSearch$.peek().query && coins.ids$.peek().length === 0))
      search(true);
    selectFirstCoin();
    restoreFocus();
  };
  return (
    <SearchBox
      data-coin-search
      aria-label="Find a token"
      placeholder="Name or address"
      value={typed}
      goToMatches={goToMatches}
      onChange={({ target, nativeEvent }) => {
        typed$.set(target.value);
        clearTimeout(timer.current);
        timer.current = window.setTimeout(
          search,
          TYPING_PAUSE_MS,
          (nativeEvent as InputEvent).inputType === "insertFromPaste",
        );
      }}
    />
  );
}

function SortMenu(): ReactNode {
  const sort = useValue(() => currentOrder()?.sort);
  const reversed = useValue(() => currentOrder()?.reversed);
  const label = sort ? `Sorted by ${SORTS[sort]}${reversed ? ", reversed" : ""}` : "Sort";
  const Arrow = !sort ? ArrowUpDown : reversed ? ArrowUpNarrowWide : ArrowDownWideNarrow;
  return (
    <Menu
      trigger={
        <RowButton look="quiet" aria-label={label} title={label}>
          <Arrow size={13} /> <span className={css.toolName}>{sort ? SORTS[sort] : "Sort"}</span>
        </RowButton>
      }
    >
      {SORT_NAMES.map((option) => (
        <CommandItem key={option} id={`tokens.sort.${option}`}>
          {SORTS[option]}
        </CommandItem>
      ))}
      <MenuRule />
      <CommandItem id="tokens.reverse">Reverse</CommandItem>
      <CommandItem id="tokens.unsort">First order</CommandItem>
    </Menu>
  );
}

function Filters(): ReactNode {
  const count = useValue(() => countFilters(settingsOrDefaults().tokenFilters));
  const apply = useValue(() => currentList() !== null || coinSearch$.get().post !== undefined);
  if (!apply) return null;
  const label = count > 0 ? `${counted(count, "token filter")} on` : "Token filters";
  return (
    <RowButton
      look={count > 0 ? "outline" : "quiet"}
      aria-label={label}
      title={label}
      onClick={() => runCommand("settings.edit.tokenFilters")}
    >
      <Funnel size={12} /> {count > 0 && count}
    </RowButton>
  );
}

function RowStyleButton(): ReactNode {
  const cards = useValue(() => coinRows.showsCards());
  if (useValue(() => smallScreen$.get())) return null;
  const label = cards ? "Show a table" : "Show cards";
  return (
    <RowButton look="quiet" aria-label={label} title={label} onClick={() => runCommand("tokens.rowStyle")}>
      {cards ? <Table2 size={13} /> : <LayoutList size={13} />}
    </RowButton>
  );
}

export function Toolbar(): ReactNode {
  const current = useValue(currentTab);
  return (
    <div className={css.toolbar}>
      <div className={css.tabs} role="group" aria-label="Lists">
        {(Object.keys(TABS) as Tab[]).map((tab) => (
          <RowButton
            key={tab}
            look="quiet"
            className={css.tab}
            aria-pressed={tab === current}
            onClick={() => chooseTab(tab)}
          >
            {TABS[tab]}
          </RowButton>
        ))}
      </div>
      <div className={css.tools}>
        <CoinSearch />
        <SortMenu />
        <Filters />
        <RowStyleButton />
      </div>
    </div>
  );
}
