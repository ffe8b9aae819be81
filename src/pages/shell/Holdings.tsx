import { useValue } from "@legendapp/state/react";
import { type ReactNode } from "react";
import type { Position } from "../../../protocol/trading/position";
import { PriceFlag, ProtectionFlag } from "../../panes/positions/flags";
import { Seller } from "../../panes/positions/SellButtons";
import { PositionValue } from "../../panes/positions/PositionValue";
import { walletNameOf } from "../../services/trading/order-text";
import { tokens } from "../../state/trading/amount-text";
import { byAge } from "../../state/trading/position-numbers";
import { positions$ } from "../../state/trading/positions";
import { classes } from "../../ui/styles/classes";
import { compactUsd, plain } from "../../ui/display/format";
import { grow, row } from "../../ui/styles/layout.css";
import { OutLink } from "../../ui/controls/OutLink";
import { firstLetters, Picture } from "../../ui/display/Picture";
import { clipped, label } from "../../ui/styles/text.css";
import { launchpadPage } from "../../services/token-page";
import * as css from "./Portfolio.css";

function CompactCard({ position }: { position: Position }): ReactNode {
  const walletName = useValue(() => walletNameOf(position));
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

export function Holdings(): ReactNode {
  const live = useValue(() => positions$.get());
  if (!("data" in live)) return null;
  const positions = live.data;
  if (positions.length === 0)
    return <p className={css.message}>No open positions found. Your trades will appear here.</p>;
  // Oldest first, so that neither a price nor a new buy moves a Sell button under the pointer.
  const oldestFirst = positions.toSorted(byAge);
  return (
    <ul className={css.cards}>
      {oldestFirst.map((position) => (
        <CompactCard key={position.id} position={position} />
      ))}
    </ul>
  );
}
