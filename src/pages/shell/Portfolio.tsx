import { useValue } from "@legendapp/state/react";
import { ChevronLeft, ChevronRight } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import type { Position } from "../../../protocol/trading/position";
import { PriceFlag, ProtectionFlag } from "../../panes/positions/flags";
import { Seller } from "../../panes/positions/SellButtons";
import { PositionValue } from "../../panes/positions/PositionValue";
import { StaleMark } from "../../panes/shared/StaleMark";
import { nameOf, walletById } from "../../state/account";
import { tokens } from "../../state/trading/amount-text";
import { totalValueOf } from "../../state/trading/position-figures";
import { positions$ } from "../../state/trading/positions";
import { portfolioIsOpen, togglePortfolio } from "../../state/layout/sidebars";
import { Alert } from "../../ui/feedback/Alert";
import { Button } from "../../ui/controls/Button";
import { catchFocus } from "../../ui/focus";
import { classes } from "../../ui/styles/classes";
import { compactUsd, counted, plain, usd } from "../../ui/display/format";
import { grow, row } from "../../ui/styles/layout.css";
import { OutLink } from "../../ui/controls/OutLink";
import { firstLetters, Picture } from "../../ui/display/Picture";
import { Spinner } from "../../ui/feedback/Spinner";
import { clipped, label, muted } from "../../ui/styles/text.css";
import { launchpadPage } from "../../services/token-page";
import * as css from "./Portfolio.css";
import { badge } from "./shell.css";

function CompactCard({ position }: { position: Position }): ReactNode {
  const walletName = useValue(() => nameOf(walletById(position.walletId)));
  const symbol = plain(position.symbol);
  return (
    <li className={css.card}>
      <div className={row}>
        <Picture src={position.image} initials={firstLetters(symbol, 2)} size={32} />
        <div className={grow}>
          <OutLink href={launchpadPage(position.launchpad, position.mint)} className={classes(css.symbol, clipped)}>
            {symbol}
          </OutLink>
          <div className={classes(label, clipped)}>
            {tokens(position.balance)} · {walletName}
          </div>
        </div>
        <PositionValue position={position} />
      </div>
      <div className={css.slot}>
        <div className={css.atRest}>
          <span className={label}>MC {compactUsd(position.marketcapUSD)}</span>
          <PriceFlag position={position} />
          <ProtectionFlag positionId={position.id} />
        </div>
        <div className={css.onHover}>
          <Seller position={position} card="compact" />
        </div>
      </div>
    </li>
  );
}

function Holdings({ positions }: { positions: readonly Position[] }): ReactNode {
  if (positions.length === 0)
    return <p className={css.message}>No open positions found. Your trades will appear here.</p>;
  // Oldest first, so that neither a price nor a new buy moves a Sell button under the pointer.
  const oldestFirst = positions.toSorted((a, b) => a.openedAt.localeCompare(b.openedAt) || a.id.localeCompare(b.id));
  return (
    <ul className={css.cards}>
      {oldestFirst.map((position) => (
        <CompactCard key={position.id} position={position} />
      ))}
    </ul>
  );
}

function Expanded(): ReactNode {
  const positions = useValue(() => positions$.get());
  const failed = useValue(() => positions$.error() !== null);
  const total = positions && totalValueOf(positions);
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
              {counted(positions.length, "position")}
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
      {positions ? <Holdings positions={positions} /> : !failed && <Spinner />}
    </aside>
  );
}

function Collapsed(): ReactNode {
  const count = useValue(() => positions$.get()?.length);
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
