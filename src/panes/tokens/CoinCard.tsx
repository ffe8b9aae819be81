import { useValue } from "@legendapp/state/react";
import { Check, Copy, Info, Link2, Star, Zap } from "lucide-react";
import type { MouseEvent, ReactNode } from "react";
import { shortAddress } from "../../../protocol/solana/address";
import type { Coin } from "../../../protocol/market/coin";
import { buyUnlessItSells } from "../../commands/order-line/line-keys";
import { buyAmountSol } from "../../commands/trades";
import { activeWallet } from "../../state/account";
import { overlay$ } from "../../ui/dialogs/overlay";
import { positionIn } from "../../state/trading/positions";
import { smallScreen$ } from "../../state/screen";
import { coinTarget } from "../../state/trading/target";
import { Age } from "../../ui/display/Age";
import { RowButton } from "../../ui/controls/Button";
import { classes } from "../../ui/styles/classes";
import { chip } from "../../ui/controls/controls.css";
import type { RowProps } from "../../ui/lists/CursorGrid";
import { plain, UNKNOWN } from "../../ui/display/format";
import { OutLink } from "../../ui/controls/OutLink";
import { firstLetters, Picture } from "../../ui/display/Picture";
import * as text from "../../ui/styles/text.css";
import { toast } from "../../ui/toasts/toast";
import { launchpadPage } from "../../services/token-page";
import { useCopy } from "../../ui/controls/use-copy";
import * as css from "./CoinCard.css";
import { Curve, Figures, RiskLevel, Shares, Warnings } from "./CoinFigures";
import { HiddenMark } from "./HiddenMark";
import { LaunchpadMark } from "./LaunchpadMark";
import { describeTiming, LINK_CAVEATS, LINK_REASONS } from "./link-text";
import { showDetails } from "./show-details";
import { isWatched, toggleWatch } from "./watchlist";

const COPIED_MS = 1_000;

function Mint({ mint }: { mint: string }): ReactNode {
  const { copied, copy } = useCopy(COPIED_MS);
  return (
    <RowButton
      look="quiet"
      className={css.tool}
      title={copied ? "Copied" : "Copy the address"}
      onClick={() => void copy(mint)}
    >
      <span className={text.mono}>{shortAddress(mint)}</span>
      {copied ? <Check size={11} /> : <Copy size={11} />}
    </RowButton>
  );
}

function WatchButton({ coin }: { coin: Coin }): ReactNode {
  const watched = useValue(() => isWatched(coin.mint));
  return (
    <RowButton
      look="quiet"
      className={css.spareTool}
      aria-label="Watch"
      aria-pressed={watched}
      onClick={() => void toggleWatch(coin)}
    >
      <Star size={12} className={classes(watched && css.watched)} />
    </RowButton>
  );
}

function BuyButton({ item: coin, selected }: RowProps<Coin>): ReactNode {
  const amount = useValue(() => buyAmountSol(false) ?? UNKNOWN);
  // A small screen's list may be in a dialog, where no key runs a command.
  const small = useValue(() => smallScreen$.get());
  const quickBuy = (event: MouseEvent): void => {
    // A double click buys once.
    if (event.detail > 1) return;
    const target = coinTarget(coin);
    if (target) buyUnlessItSells(target, false);
    else toast.error("No Trading Wallet Detected");
  };
  return (
    <RowButton
      className={css.buy}
      look={selected || small ? "primary" : "outline"}
      aria-label={`Buy ${amount} SOL`}
      disabled={amount === UNKNOWN}
      tabIndex={small ? 0 : -1}
      onClick={quickBuy}
    >
      <Zap size={12} /> {amount} SOL
    </RowButton>
  );
}

function Evidence({ coin: { link, secondsAfterPost, firstOfPost } }: { coin: Coin }): ReactNode {
  if (!link) return null;
  return (
    <div className={css.evidence} title={LINK_CAVEATS[link]}>
      <Link2 size={12} aria-hidden />
      <span className={text.clipped}>
        <span className={classes(link === "address" && css.certain)}>{LINK_REASONS[link]}</span>
        {link === "citation" && " (anyone can)"}
        {secondsAfterPost !== undefined && ` · ${describeTiming(secondsAfterPost)}`}
      </span>
      {firstOfPost && <span className={chip({ look: "accent" })}>First</span>}
    </div>
  );
}

export function CoinCard({ item: coin, selected }: RowProps<Coin>): ReactNode {
  const held = useValue(() => positionIn(activeWallet()?.id, coin.mint) !== undefined);
  const inDialog = useValue(() => smallScreen$.get() && overlay$.get() !== null);
  return (
    <article className={css.card}>
      <div className={css.picture}>
        <Picture src={coin.img} initials={firstLetters(plain(coin.name), 1)} size={40} />
      </div>
      <div className={css.title}>
        <OutLink href={launchpadPage(coin.launchpad, coin.mint)} className={css.names} tabIndex={-1}>
          <span className={classes(text.strong, text.clipped, css.symbol)}>{plain(coin.symbol).toUpperCase()}</span>{" "}
          <span className={classes(text.muted, text.clipped)}>{plain(coin.name).toUpperCase()}</span>
        </OutLink>
        {held && <span className={chip({ look: "accent" })}>Held</span>}
        <HiddenMark coin={coin} />
        <WatchButton coin={coin} />
        {!inDialog && (
          <RowButton look="quiet" className={css.spareTool} aria-label="Details" onClick={() => showDetails(coin)}>
            <Info size={12} />
          </RowButton>
        )}
      </div>
      <BuyButton item={coin} selected={selected} />
      <div className={css.origin}>
        <Age since={coin.created_at} className={css.age} />
        <Mint mint={coin.mint} />
        <LaunchpadMark launchpad={coin.launchpad} />
      </div>
      <Figures coin={coin} />
      <Shares coin={coin} />
      <Curve coin={coin} />
      <div className={css.risk}>
        <RiskLevel coin={coin} />
        <Warnings coin={coin} />
      </div>
      <Evidence coin={coin} />
    </article>
  );
}
