import { useValue } from "@legendapp/state/react";
import { useQuery } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { CommandButton } from "../../commands/controls/CommandButton";
import { RowButton } from "../../ui/controls/Button";
import { restoreFocus } from "../../ui/focus";
import { pushRight } from "../../ui/styles/layout.css";
import { PaneBar } from "../../ui/controls/PaneBar";
import { SearchBox } from "../../ui/controls/SearchBox";
import * as toolbar from "../../ui/controls/toolbar.css";
import { sourceCommands as commands } from "./commands";
import { isNotFound, removed$, search$, showView, shownList, type View, view$ } from "./lists";
import { followersQuery } from "./requests";
import { watchedQuery } from "../../services/watched";
import { SmartAccounts } from "./SmartAccounts";
import * as css from "./sources.css";
import { WatchedAccounts } from "./WatchedAccounts";
import { whole } from "./labels";

function Tab({ view, title, count }: { view: View; title: string; count?: number }): ReactNode {
  const shown = useValue(() => view$.get() === view);
  return (
    <RowButton look="quiet" className={toolbar.tab} aria-pressed={shown} onClick={() => showView(view)}>
      {title} {count !== undefined && whole(count)}
    </RowButton>
  );
}

function goToMatches(): void {
  shownList().move(-Infinity);
  restoreFocus();
}

function AccountSearch(): ReactNode {
  return (
    <SearchBox
      data-account-search
      aria-label="Search the accounts"
      placeholder="Handle, name or state"
      value={useValue(() => search$.get())}
      goToMatches={goToMatches}
      onChange={({ target }) => search$.set(target.value)}
    />
  );
}

/** The operator's two lists, under one search box. */
export function Accounts(): ReactNode {
  const view = useValue(() => view$.get());
  const chosen = useValue(() => shownList().cursor$.get() !== null);
  const watched = useQuery(watchedQuery).data;
  const canRetry = view === "watched" && watched?.some(isNotFound);
  const canUndo = useValue(() => removed$.get().length > 0);
  return (
    <div className={css.accounts}>
      <div className={toolbar.toolbar}>
        <div className={toolbar.tabs}>
          <Tab view="watched" title="Watched" count={watched?.length} />
          <Tab view="smart" title="Smart accounts" count={useQuery(followersQuery).data?.accounts.length} />
        </div>
        <div className={toolbar.tools}>
          <AccountSearch />
        </div>
      </div>
      {view === "watched" ? <WatchedAccounts /> : <SmartAccounts />}
      <PaneBar>
        <CommandButton command={commands.add}>
          <Plus size={13} /> Add or import
        </CommandButton>
        <CommandButton command={commands.remove} disabled={!chosen}>
          Remove
        </CommandButton>
        {canRetry && <CommandButton command={commands.lookUpAgain}>Look again</CommandButton>}
        {view === "watched" && canUndo && (
          <CommandButton command={commands.undo} className={pushRight}>
            Undo
          </CommandButton>
        )}
      </PaneBar>
    </div>
  );
}
