import { useValue } from "@legendapp/state/react";
import { ChevronLeft, ChevronRight } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { StaleMark } from "../../panes/shared/StaleMark";
import { lazyBody } from "../../panes/shared/lazy-body";
import { onPaper } from "../../state/account";
import { totalValueOf } from "../../state/trading/position-figures";
import { countedIn, positionCount, positions$ } from "../../state/trading/positions";
import { portfolioIsOpen, togglePortfolio } from "../../state/layout/sidebars";
import { Alert } from "../../ui/feedback/Alert";
import { Button } from "../../ui/controls/Button";
import { catchFocus } from "../../ui/focus";
import { counted, usd } from "../../ui/display/format";
import { row } from "../../ui/styles/layout.css";
import { Spinner } from "../../ui/feedback/Spinner";
import { muted } from "../../ui/styles/text.css";
import * as css from "./Portfolio.css";
import { badge } from "./shell.css";

const Holdings = lazyBody("holdings", async () => (await import("./Holdings")).Holdings);

function Expanded(): ReactNode {
  const live = useValue(() => positions$.get());
  const failed = useValue(() => positions$.error() !== null);
  const paper = useValue(onPaper);
  const total = "data" in live && totalValueOf(countedIn(live.data));
  return (
    <aside className={css.expanded} aria-label="Your Portfolio">
      <header className={css.header}>
        <div className={row}>
          <h2 className={css.title}>Your Portfolio</h2>
          <Button look="quiet" scale="icon" aria-label="Collapse the portfolio" aria-expanded onClick={togglePortfolio}>
            <ChevronRight size={16} />
          </Button>
        </div>
        {total && (
          <p>
            <span className={css.total}>{usd(total.usd)}</span>{" "}
            <span className={muted}>
              {counted(countedIn(live.data).length, paper ? "paper position" : "position")}
              {total.missing > 0 && `, ${total.missing} unpriced`}
              <StaleMark of={positions$} />
            </span>
          </p>
        )}
      </header>
      {failed && (
        <div className={css.message}>
          <Alert>Failed to load positions. Please try again later.</Alert>
        </div>
      )}
      {total ? <Holdings /> : !failed && <Spinner />}
    </aside>
  );
}

function Collapsed(): ReactNode {
  const count = useValue(positionCount);
  return (
    <aside className={css.collapsed} aria-label="Your Portfolio">
      <button type="button" className={css.tab} aria-expanded={false} onClick={togglePortfolio}>
        <ChevronLeft size={16} />
        <span className={css.upright}>Portfolio</span> {count !== undefined && <span className={badge}>{count}</span>}
      </button>
    </aside>
  );
}

export function Portfolio(): ReactNode {
  const open = useValue(portfolioIsOpen);
  // The button that was pressed has gone.
  useEffect(catchFocus, [open]);
  return open ? <Expanded /> : <Collapsed />;
}
