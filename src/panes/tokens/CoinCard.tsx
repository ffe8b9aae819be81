import { useValue } from "@legendapp/state/react";
import { Zap } from "lucide-react";
import type { ReactNode } from "react";
import { shortAddress } from "../../../protocol/address";
import type { Coin } from "../../../protocol/coin";
import { buy } from "../../services/trades";
import { activeWallet, settingsOrDefaults } from "../../state/account";
import { positionIn } from "../../state/positions";
import { coinTarget } from "../../state/target";
import { Age } from "../../ui/Age";
import { RowButton } from "../../ui/Button";
import { classes } from "../../ui/classes";
import { chip } from "../../ui/controls.css";
import type { RowProps } from "../../ui/CursorGrid";
import { compactUsd, percent, plain, UNKNOWN } from "../../ui/format";
import { pushRight, row } from "../../ui/layout.css";
import { firstLetters, Picture } from "../../ui/Picture";
import * as text from "../../ui/text.css";
import { LINK_REASONS } from "./link-text";
import * as css from "./CoinCard.css";

const HIGHLIGHTED_MARKET_CAP = 80_000;

function Figure({ name, children, className }: { name: string; children: ReactNode; className?: string }): ReactNode {
  return (
    <div className={css.figure}>
      <span className={text.label}>{name}</span>
      <span className={className}>{children}</span>
    </div>
  );
}

function Curve({ stage, bondingCurveProgress: progress }: Coin): ReactNode {
  if (stage !== "curve")
    return <span className={text.tone.notice}>{stage === "migrating" ? "Migrating" : "Graduated"}</span>;
  return (
    <div className={css.figure} title={`Bonding curve: ${percent(progress)}`}>
      <span className={css.track} role="progressbar" aria-label="Bonding curve" aria-valuenow={progress ?? undefined}>
        <span className={css.progress} style={{ transform: `scaleX(${(progress ?? 0) / 100})` }} />
      </span>
    </div>
  );
}

export function CoinCard({ item: coin, selected }: RowProps<Coin>): ReactNode {
  const quickBuySol = useValue(() => settingsOrDefaults().tradingPreferences.quickBuyAmountSol);
  const held = useValue(() => positionIn(activeWallet()?.id, coin.mint) !== undefined);
  const quickBuy = (): void => {
    const target = coinTarget(coin);
    if (target) buy(target, false);
  };
  const high = (coin.marketCap ?? 0) > HIGHLIGHTED_MARKET_CAP;
  return (
    <article className={css.card}>
      <Picture src={coin.img} initials={firstLetters(coin.name, 1)} size={44} />
      <div className={css.body}>
        <div className={row}>
          <span className={classes(text.strong, text.clipped)}>{plain(coin.symbol).toUpperCase()}</span>
          <span className={classes(text.muted, text.clipped)}>{plain(coin.name).toUpperCase()}</span>
          {held && <span className={chip({ look: "accent" })}>Held</span>}
          <RowButton
            className={pushRight}
            look={selected ? "primary" : "outline"}
            aria-label={`Buy ${quickBuySol} SOL`}
            onClick={quickBuy}
          >
            <Zap size={12} /> {quickBuySol} SOL
          </RowButton>
        </div>
        <div className={css.origin}>
          <Age since={coin.created_at} className={css.age} />
          <span className={text.mono}>{shortAddress(coin.mint)}</span>
          <span>{coin.launchpad}</span>
          {coin.link && <span>{LINK_REASONS[coin.link]}</span>}
        </div>
        <div className={css.figures}>
          <Figure name="MC" className={classes(text.strong, high && text.tone.notice)}>
            {compactUsd(coin.marketCap)}
          </Figure>
          <Figure name="V">{compactUsd(coin.volume)}</Figure>
          <Figure name="Holders">{coin.holders ?? UNKNOWN}</Figure>
          <Curve {...coin} />
          <Figure name="Dev">{percent(coin.devWalletPercent)}</Figure>
          <Figure name="Top 10">{percent(coin.top10Percent)}</Figure>
          <Figure name="Bundle">{percent(coin.bundlePercentage)}</Figure>
          <Figure name="Sniper">{percent(coin.sniperPercentage)}</Figure>
        </div>
      </div>
    </article>
  );
}
