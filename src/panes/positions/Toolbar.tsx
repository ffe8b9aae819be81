import { useValue } from "@legendapp/state/react";
import { ArrowUpDown, LayoutList, Rows3 } from "lucide-react";
import type { KeyboardEvent, ReactNode } from "react";
import { smallScreen$ } from "../../state/screen";
import { type Sort, SORTS } from "../../state/trading/position-figures";
import { changePositionView, positionList, positionView$ } from "../../state/trading/positions";
import { RowButton } from "../../ui/controls/Button";
import { SearchBox } from "../../ui/controls/SearchBox";
import { restoreFocus } from "../../ui/focus";
import { allCardsOpen, rowStyle, SEARCH_ID, toggleDetails } from "./details";
import * as css from "./Positions.css";

function clearOnEscape(event: KeyboardEvent): void {
  if (event.key === "Escape" && !event.nativeEvent.isComposing) changePositionView({ search: "" });
}

function goToMatches(): void {
  positionList.move(-Infinity);
  restoreFocus();
}

/** A table has its headings for this. */
function CardTools(): ReactNode {
  const { sort, reversed } = useValue(() => positionView$.get());
  const open = useValue(allCardsOpen);
  return (
    <>
      <select
        className={css.sort}
        aria-label="Sort positions"
        value={sort}
        onChange={({ target }) => changePositionView({ sort: target.value as Sort, reversed: false })}
      >
        {Object.entries(SORTS).map(([id, title]) => (
          <option key={id} value={id}>
            {title}
          </option>
        ))}
      </select>
      <RowButton
        scale="icon"
        aria-label="Reverse the order"
        title="Reverse the order"
        aria-pressed={reversed}
        onClick={() => changePositionView({ reversed: !reversed })}
      >
        <ArrowUpDown size={13} />
      </RowButton>
      <RowButton
        scale="icon"
        aria-label="Open every card"
        title="Open every card"
        aria-pressed={open}
        onClick={toggleDetails}
      >
        <Rows3 size={13} />
      </RowButton>
    </>
  );
}

export function Toolbar(): ReactNode {
  const search = useValue(() => positionView$.get().search);
  const cards = useValue(() => rowStyle.showsCards());
  const small = useValue(() => smallScreen$.get());
  return (
    <div className={css.toolbar}>
      <SearchBox
        id={SEARCH_ID}
        aria-label="Search positions"
        placeholder="Search tokens..."
        value={search}
        goToMatches={goToMatches}
        onChange={({ target }) => changePositionView({ search: target.value })}
        onKeyDownCapture={clearOnEscape}
      />
      {cards && <CardTools />}
      {!small && (
        <RowButton
          scale="icon"
          aria-label="Show as cards"
          title="Show as cards"
          aria-pressed={cards}
          onClick={() => rowStyle.toggle()}
        >
          <LayoutList size={13} />
        </RowButton>
      )}
    </div>
  );
}
