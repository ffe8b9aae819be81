import { useValue } from "@legendapp/state/react";
import type { ReactNode } from "react";
import type { Position } from "../../../protocol/position";
import { sell, selling$ } from "../../services/trades";
import { nameOf, walletById } from "../../state/account";
import { totalPnl } from "../../state/positions";
import { positionTarget } from "../../state/target";
import { RowButton } from "../../ui/Button";
import { classes } from "../../ui/classes";
import { chip } from "../../ui/controls.css";
import type { RowProps } from "../../ui/CursorGrid";
import { compactUsd, plain, signedPercent, signedSol, sol, tokens, toneOf, usd } from "../../ui/format";
import { grow, row } from "../../ui/layout.css";
import { firstLetters, Picture } from "../../ui/Picture";
import * as text from "../../ui/text.css";
import * as css from "./PositionCard.css";

const SELL_PERCENTS = [30, 50, 70, 100];
const PRICE_NOTICES = { live: null, stale: "Stale price", migrating: "Migrating", unavailable: "No price" };

function Tile({ name, children, className }: { name: string; children: ReactNode; className?: string }): ReactNode {
  return (
    <div>
      <dt className={text.label}>{name}</dt>
      <dd className={className}>{children}</dd>
    </div>
  );
}

export function PositionCard({ item: position }: RowProps<Position>): ReactNode {
  const walletName = useValue(() => nameOf(walletById(position.walletId)));
  const busy = useValue(() => selling$.get().has(position.id));
  const pnl = totalPnl(position);
  const tone = text.tone[toneOf(pnl)];
  const notice = PRICE_NOTICES[position.priceStatus];
  const sellShare = (share: number): void => {
    const target = positionTarget(position);
    if (target) sell(target, share);
  };
  return (
    <article className={css.card}>
      <div className={row}>
        <Picture src={position.image} initials={firstLetters(position.symbol, 2)} size={36} />
        <div className={grow}>
          <div className={row}>
            <span className={classes(text.strong, text.clipped)}>{plain(position.symbol)}</span>
            <span className={classes(text.muted, text.clipped)}>{plain(position.name)}</span>
            {notice && <span className={chip({ look: "notice" })}>{notice}</span>}
          </div>
          <div className={text.muted}>
            {tokens(position.balance)} · {walletName}
          </div>
        </div>
        <div className={css.worth}>
          <div className={text.strong}>{usd(position.valueUSD)}</div>
          <div className={tone}>{signedPercent(position.PnLData.percentageChange)}</div>
        </div>
      </div>
      <dl className={css.tiles}>
        <Tile name="Invested">{sol(position.investedLamports)} SOL</Tile>
        <Tile name="Sold">{sol(position.soldLamports)} SOL</Tile>
        <Tile name="Remaining">{sol(position.valueLamports)} SOL</Tile>
        <Tile name="Avg Buy Marketcap">{compactUsd(position.PnLData.avgMarketcap)}</Tile>
        <Tile name="Current Market Cap">{compactUsd(position.marketcapUSD)}</Tile>
        <Tile name="Total P&L" className={tone}>
          {signedSol(pnl)} SOL
        </Tile>
      </dl>
      <div className={row}>
        {SELL_PERCENTS.map((share) => (
          <RowButton key={share} disabled={busy} onClick={() => sellShare(share)}>
            Sell {share}%
          </RowButton>
        ))}
      </div>
    </article>
  );
}
