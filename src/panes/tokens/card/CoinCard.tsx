import { useValue } from "@legendapp/state/react";
import { Info, Link2, Zap } from "lucide-react";
import type { ReactNode } from "react";
import type { Coin } from "../../../../protocol/market/coin";
import { buyAmountSol } from "../../../commands/trades";
import { overlay$ } from "../../../ui/dialogs/overlay";
import { smallScreen$ } from "../../../state/screen";
import { Age } from "../../../ui/display/Age";
import { RowButton } from "../../../ui/controls/Button";
import { classes } from "../../../ui/styles/classes";
import { chip } from "../../../ui/controls/controls.css";
import type { RowProps } from "../../../ui/lists/CursorGrid";
import { plain, UNKNOWN } from "../../../ui/display/format";
import { OutLink } from "../../../ui/controls/OutLink";
import { firstLetters, Picture } from "../../../ui/display/Picture";
import * as text from "../../../ui/styles/text.css";
import { launchpadPage } from "../../../services/token-page";
import { FollowedCount } from "../../followed/marks";
import * as css from "./CoinCard.css";
import { HeldMark, Mint, quickBuy, WatchButton } from "../CoinControls";
import { Curve, Figures, RiskLevel, Shares, Warnings } from "./CoinFigures";
import { HiddenMark } from "../HiddenMark";
import { LaunchpadMark } from "../LaunchpadMark";
import { describeTiming, LINK_CAVEATS, LINK_REASONS } from "../posts/link-text";
import { showDetails } from "../details/show-details";

function BuyButton({ item: coin, selected }: RowProps<Coin>): ReactNode {
  const amount = useValue(() => buyAmountSol(false) ?? UNKNOWN);
  // A small screen's list may be in a dialog, where no key runs a command.
  const small = useValue(() => smallScreen$.get());
  return (
    <RowButton
      className={css.buy}
      look={selected || small ? "primary" : "outline"}
      aria-label={`Buy ${amount} SOL`}
      disabled={amount === UNKNOWN}
      tabIndex={small ? 0 : -1}
      onClick={(event) => quickBuy(event, coin)}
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
        <HeldMark mint={coin.mint} />
        <FollowedCount mint={coin.mint} />
        <HiddenMark coin={coin} />
        <WatchButton mint={coin.mint} symbol={coin.symbol} className={css.spareTool} />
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
