import { useValue } from "@legendapp/state/react";
import { type MouseEvent, type ReactNode, useState } from "react";
import type { Position } from "../../../protocol/trading/position";
import { sell, selling$ } from "../../commands/trades";
import { positionTarget } from "../../state/trading/target";
import { RowButton } from "../../ui/controls/Button";
import { classes } from "../../ui/styles/classes";
import * as css from "./PositionCard.css";

const SHARES = { detail: [30, 50, 70, 100], table: [30, 50, 70, 100], compact: [30, 50, 100] };

/** A chip only chooses the share. The button sells. */
export function Seller({ position, card }: { position: Position; card: keyof typeof SHARES }): ReactNode {
  const [share, setShare] = useState(100);
  const busy = useValue(() => selling$.get().has(position.id));
  const ready = useValue(() => positionTarget(position) !== undefined);
  const sellShare = (event: MouseEvent): void => {
    const target = positionTarget(position);
    // A first click can move the cards, so the second of a double click may land on a button that was never aimed at.
    if (target && event.detail < 2) sell(target, share);
  };
  return (
    <div className={css.seller} role="group" aria-label="Share to sell">
      {SHARES[card].map((each) => (
        <RowButton
          key={each}
          className={classes(css.share, card === "table" && each === 70 && css.spareShare)}
          aria-pressed={each === share}
          onClick={() => setShare(each)}
        >
          {each}%
        </RowButton>
      ))}
      <RowButton look="primary" className={css.sellButton} disabled={busy || !ready} onClick={sellShare}>
        {busy ? "Processing" : card === "compact" ? "Sell" : `Sell ${share}%`}
      </RowButton>
    </div>
  );
}
