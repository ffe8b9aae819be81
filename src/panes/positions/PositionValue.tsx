import { type ReactNode, useEffect, useRef } from "react";
import type { Position } from "../../../protocol/trading/position";
import { classes } from "../../ui/styles/classes";
import { signedPercent, toneOf, usd } from "../../ui/display/format";
import { strong, tone } from "../../ui/styles/text.css";
import * as css from "./PositionCard.css";

const BOUNCE = { translate: ["0 0", "0 -3px", "0 0", "0 -1px", "0 0"] };
const BOUNCE_MS = 500;

/** The card's value and change. It bounces when the price moves, while the card's buttons keep still. */
export function PositionValue({ position: { priceSOL, valueUSD, PnLData } }: { position: Position }): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  const lastPrice = useRef(priceSOL);
  useEffect(() => {
    if (priceSOL === lastPrice.current) return;
    lastPrice.current = priceSOL;
    if (element.current?.getAnimations().length !== 0 || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    element.current.animate(BOUNCE, { duration: BOUNCE_MS, easing: "ease-out" });
  }, [priceSOL]);
  return (
    <div ref={element} className={css.worth}>
      <div className={strong}>{usd(valueUSD)}</div>
      <div className={classes(css.change, tone[toneOf(PnLData.percentageChange)])}>
        {signedPercent(PnLData.percentageChange)}
      </div>
    </div>
  );
}
