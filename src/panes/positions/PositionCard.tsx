import { useValue } from "@legendapp/state/react";
import { ExternalLink } from "lucide-react";
import type { ReactNode } from "react";
import { toDisplayNumber } from "../../../protocol/solana/money";
import type { Position } from "../../../protocol/trading/position";
import { walletNameOf } from "../../services/trading/order-text";
import { signedSol, sol, tokens } from "../../state/trading/amount-text";
import { protectionOf } from "../../state/trading/automation";
import { totalPnl } from "../../state/trading/position-figures";
import { classes } from "../../ui/styles/classes";
import { chip } from "../../ui/controls/controls.css";
import type { RowProps } from "../../ui/lists/CursorGrid";
import { compactUsd, plain, signedUsd, toneOf, UNKNOWN, usd } from "../../ui/display/format";
import { grow, row } from "../../ui/styles/layout.css";
import { OutLink } from "../../ui/controls/OutLink";
import { firstLetters, Picture } from "../../ui/display/Picture";
import * as text from "../../ui/styles/text.css";
import { explorerPage } from "../../services/token-page";
import { PositionNumber, PostButton } from "./cells";
import { allCardsOpen } from "./details";
import { ExitsButton } from "./ExitsButton";
import { PriceFlag, ProtectionFlag } from "./flags";
import * as css from "./PositionCard.css";
import { Seller } from "./SellButtons";
import { PositionValue } from "./PositionValue";

interface TileProps {
  name: string;
  title?: string;
  className?: string;
  children: ReactNode;
}

function Tile({ name, title, className, children }: TileProps): ReactNode {
  return (
    <div title={title}>
      <dt className={classes(text.label, text.clipped)}>{name}</dt>
      <dd className={className}>{children}</dd>
    </div>
  );
}

const inSol = (amount: bigint | string | null, format: typeof signedSol = sol): string =>
  amount === null ? UNKNOWN : `${format(amount)} SOL`;

function Details({ position }: { position: Position }): ReactNode {
  const { PnLData, unknownCostRaw, rentLamports } = position;
  const warning = useValue(() => protectionOf(position.id)?.warning);
  // After a restore the warning explains the unknown cost, and the tokens need not have come from outside.
  const restored = useValue(() => protectionOf(position.id)?.unconfirmed);
  const costIsUnknown = position.investedLamports === "0" && unknownCostRaw !== "0";
  const pnl = totalPnl(position);
  const parts = `realised ${inSol(position.realisedLamports, signedSol)}, unrealised ${inSol(position.unrealisedLamports, signedSol)}`;
  return (
    <>
      <dl className={css.tiles}>
        <Tile name="Invested" title={costIsUnknown ? undefined : `${usd(PnLData.invested)}, with all fees`}>
          {inSol(costIsUnknown ? null : position.investedLamports)}
        </Tile>
        <Tile name="Sold" title={`${usd(PnLData.sold)}, after all fees`}>
          {inSol(position.soldLamports)}
        </Tile>
        <Tile name="Remaining" title="What selling it all now would return">
          {inSol(position.valueLamports)}
        </Tile>
        <Tile name="Avg Buy Marketcap">{compactUsd(PnLData.avgMarketcap)}</Tile>
        <Tile name="Current Market Cap">{compactUsd(position.marketcapUSD)}</Tile>
        <Tile name="Total P&L" title={`${signedUsd(PnLData.total)}: ${parts}`} className={text.tone[toneOf(pnl)]}>
          {inSol(pnl, signedSol)}
        </Tile>
      </dl>
      {unknownCostRaw !== "0" && !restored && (
        <p className={text.label}>
          {tokens(toDisplayNumber(BigInt(unknownCostRaw), position.decimals))} tokens arrived from outside at an unknown
          cost, and are left out of P&L.
        </p>
      )}
      {warning && <p className={classes(css.change, text.tone.notice)}>{warning}</p>}
      <div className={css.foot}>
        <ExitsButton position={position} />
        {rentLamports !== "0" && (
          <span className={text.label} title="Returned once the token account is empty. It is not part of P&L.">
            {sol(rentLamports)} SOL refundable rent
          </span>
        )}
        <Seller position={position} card="detail" />
      </div>
    </>
  );
}

export function PositionCard({ item: position, selected }: RowProps<Position>): ReactNode {
  const walletName = useValue(() => walletNameOf(position));
  const open = useValue(allCardsOpen) || selected;
  const symbol = plain(position.symbol);
  return (
    <article className={css.card}>
      <div className={row}>
        <Picture src={position.image} initials={firstLetters(symbol, 2)} size={32} />
        <div className={grow}>
          <div className={css.line}>
            <PositionNumber position={position} />
            <span className={classes(css.symbol, text.clipped)}>{symbol}</span>
            <span className={classes(text.muted, text.clipped)}>{plain(position.name)}</span>
            {position.namesake !== position.name && <span className={text.mono}>{position.namesake}</span>}
            <OutLink
              href={explorerPage(position.mint)}
              className={css.outLink}
              tabIndex={-1}
              aria-label={`${symbol} on Solscan`}
            >
              <ExternalLink size={12} />
            </OutLink>
          </div>
          <div className={css.subline}>
            <span className={text.clipped}>
              {tokens(position.balance)} · {walletName}
            </span>
            {position.paper && <span className={chip({ look: "accent" })}>Paper</span>}
            <PriceFlag position={position} />
            <ProtectionFlag positionId={position.id} />
            {position.unknownCostRaw !== "0" && <span className={chip()}>Unknown cost</span>}
            {position.developerSold && <span className={chip({ look: "notice" })}>Dev sold</span>}
            <PostButton position={position} />
          </div>
        </div>
        <PositionValue position={position} />
      </div>
      {open && <Details position={position} />}
    </article>
  );
}
