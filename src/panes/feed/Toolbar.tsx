import { useValue } from "@legendapp/state/react";
import type { ReactNode } from "react";
import { CommandKeys } from "../../commands/controls/CommandKeys";
import { runCommand } from "../../commands/registry";
import { feed, feedView$, setFeedView } from "../../state/feed";
import { RowButton } from "../../ui/controls/Button";
import { SearchBox } from "../../ui/controls/SearchBox";
import * as css from "../../ui/controls/toolbar.css";
import { restoreFocus } from "../../ui/focus";
import { SEARCH_ID } from "./triage-commands";

function goToMatches(): void {
  feed.move(-Infinity);
  restoreFocus();
}

/** Takes room only while the feed shows something other than its usual posts. */
export function Toolbar(): ReactNode {
  const { search, showsHidden } = useValue(() => feedView$.get());
  if (search === null && !showsHidden) return null;
  const label = showsHidden ? "Search the hidden posts" : "Search the posts";
  return (
    <div className={css.toolbar}>
      <SearchBox
        id={SEARCH_ID}
        aria-label={label}
        placeholder={label}
        maxLength={100}
        value={search ?? ""}
        onChange={(event) => setFeedView({ search: event.target.value })}
        goToMatches={goToMatches}
      />
      <RowButton look="quiet" onClick={() => runCommand("feed.showAll")}>
        Close <CommandKeys id="feed.showAll" />
      </RowButton>
    </div>
  );
}
