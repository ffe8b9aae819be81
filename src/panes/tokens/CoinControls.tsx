import { useValue } from "@legendapp/state/react";
import { Briefcase, Check, Copy, Star } from "lucide-react";
import { memo, type MouseEvent, type ReactNode } from "react";
import type { Coin } from "../../../protocol/market/coin";
import { shortAddress } from "../../../protocol/solana/address";
import { buyUnlessItSells } from "../../commands/order-line/line-keys";
import { activeWallet } from "../../state/account";
import { coinSearch$ } from "../../state/coins";
import { positionIn } from "../../state/trading/positions";
import { coinTarget } from "../../state/trading/target";
import { RowButton } from "../../ui/controls/Button";
import { chip } from "../../ui/controls/controls.css";
import { useCopy } from "../../ui/controls/use-copy";
import { classes } from "../../ui/styles/classes";
import { hiddenFromSight, mono } from "../../ui/styles/text.css";
import { toast } from "../../ui/toasts/toast";
import * as css from "./CoinControls.css";
import { isWatched, toggleWatch } from "./watchlist/watchlist";

const COPIED_MS = 1_000;

export const Mint = memo(function Mint({ mint }: { mint: string }): ReactNode {
  const { copied, copy } = useCopy(COPIED_MS);
  return (
    <RowButton
      look="quiet"
      className={css.tool}
      title={copied ? "Copied" : "Copy the address"}
      onClick={() => void copy(mint)}
    >
      <span className={mono}>{shortAddress(mint)}</span>
      {copied ? <Check size={11} /> : <Copy size={11} />}
    </RowButton>
  );
});

export function HeldMark({ mint, asIcon }: { mint: string; asIcon?: boolean }): ReactNode {
  const held = useValue(() => positionIn(activeWallet()?.id, mint) !== undefined);
  if (!held) return null;
  if (!asIcon) return <span className={chip({ look: "accent" })}>Held</span>;
  return (
    <span className={css.held} title="Held">
      <Briefcase size={12} />
      <span className={hiddenFromSight}>Held</span>
    </span>
  );
}

export function WatchButton({ className, ...coin }: Pick<Coin, "mint" | "symbol"> & { className: string }): ReactNode {
  const watched = useValue(() => isWatched(coin.mint));
  return (
    <RowButton
      look="quiet"
      className={className}
      aria-label="Watch"
      aria-pressed={watched}
      onClick={() => void toggleWatch(coin)}
    >
      <Star size={12} className={classes(watched && css.watched)} />
    </RowButton>
  );
}

export function quickBuy(event: MouseEvent, coin: Pick<Coin, "mint" | "symbol" | "launchpad">): void {
  // A double click buys once.
  if (event.detail > 1) return;
  const target = coinTarget(coin, coinSearch$.peek().post);
  if (target) buyUnlessItSells(target, false);
  else toast.error("No Trading Wallet Detected");
}
