import { useValue } from "@legendapp/state/react";
import type { ReactNode } from "react";
import { shortAddress } from "../../../protocol/solana/address";
import type { Position } from "../../../protocol/trading/position";
import { walletNameOf } from "../../services/trading/order-text";
import { numberOf, priceStatusOf } from "../../state/trading/positions";
import { compact, compactUsd, plain, UNKNOWN } from "../../ui/display/format";
import { firstLetters, Picture } from "../../ui/display/Picture";
import { classes } from "../../ui/styles/classes";
import * as text from "../../ui/styles/text.css";
import { PriceFlag } from "./flags";
import * as css from "./PositionTable.css";
import { showPost } from "./show-post";
import { PaperMark } from "../shared/PaperMark";

interface Props {
  position: Position;
}

/** At most three digits, so that two fit in a column. */
const capText = (usd: number | null): string =>
  usd !== null && /\d{3}\./.test(compact(usd)) ? `$${compact(usd, 0)}` : compactUsd(usd);

export function PositionNumber({ position }: Props): ReactNode {
  const number = useValue(() => numberOf(position.id));
  return number && <span className={css.number}>{number}</span>;
}

export function CoinCell({ position, children }: Props & { children: ReactNode }): ReactNode {
  const { mint, symbol, name, namesake, image, paper } = position;
  return (
    <span className={css.coin} data-paper={paper}>
      <span className={css.picture}>
        <Picture src={image} initials={firstLetters(plain(symbol), 1)} size={18} />
      </span>
      <span className={classes(css.symbol, text.clipped)}>{plain(symbol)}</span>
      <PaperMark of={{ paper }} />
      {namesake !== null ? (
        <span className={classes(css.namesake, text.clipped)} title={plain(namesake)}>
          {namesake === shortAddress(mint) ? mint.slice(0, 4) : plain(namesake)}
        </span>
      ) : (
        name !== symbol && <span className={classes(css.name, text.clipped)}>{plain(name)}</span>
      )}
      {children}
    </span>
  );
}

/** A price that is not current gives way to the reason. */
export function MarketCapCell({ position }: Props): ReactNode {
  const status = useValue(() => priceStatusOf(position));
  if (position.folded || (status !== "live" && status !== "polled")) return <PriceFlag position={position} />;
  const polled = status === "polled";
  return (
    <>
      <span className={css.entry}>{capText(position.entryMarketCapUsd ?? position.PnLData.avgMarketcap)}</span>
      <span className={css.arrow}>→</span>
      <span title={polled ? "Polled every few seconds" : undefined}>
        {polled && "~"}
        {capText(position.marketcapUSD)}
      </span>
    </>
  );
}

export function DeveloperCell({ position: { developerSold } }: Props): ReactNode {
  if (developerSold === null) return <span title="Not all of the coin's trades have been seen">{UNKNOWN}</span>;
  return developerSold ? (
    <span className={classes(text.strong, text.tone.notice)}>Sold</span>
  ) : (
    <span className={text.muted}>No sale</span>
  );
}

export function WalletCell({ position }: Props): ReactNode {
  return <span className={classes(text.muted, text.clipped)}>{useValue(() => walletNameOf(position))}</span>;
}

export function PostButton({ position }: Props): ReactNode {
  if (position.postId === null) return null;
  return (
    <button
      type="button"
      className={classes(css.post, text.link, text.clipped)}
      tabIndex={-1}
      title="Show the post"
      onMouseDown={(event) => event.preventDefault()}
      onClick={() => showPost(position)}
    >
      {position.postAuthor === null ? "Post" : `@${plain(position.postAuthor)}`}
    </button>
  );
}
