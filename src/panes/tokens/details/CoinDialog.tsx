import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { Coin } from "../../../../protocol/market/coin";
import type { CoinDetail } from "../../../../protocol/market/coin-detail";
import { api } from "../../../services/api";
import { closeOverlay } from "../../../ui/dialogs/overlay";
import { Alert } from "../../../ui/feedback/Alert";
import { Button } from "../../../ui/controls/Button";
import { classes } from "../../../ui/styles/classes";
import { chip } from "../../../ui/controls/controls.css";
import { Dialog } from "../../../ui/dialogs/Dialog";
import { compactUsd, percent, plain, UNKNOWN } from "../../../ui/display/format";
import { row } from "../../../ui/styles/layout.css";
import { OutLink } from "../../../ui/controls/OutLink";
import { Spinner } from "../../../ui/feedback/Spinner";
import * as text from "../../../ui/styles/text.css";
import { explorerPage, launchpadPage } from "../../../services/token-page";
import * as css from "./CoinDialog.css";
import { RiskLevel } from "../card/CoinFigures";
import { changeCell, inflowCell, known, tradesCell } from "../table/figure-cells";
import { describeTiming, LINK_CAVEATS, LINK_REASONS } from "../posts/link-text";
import { SHARES } from "../shares";
import { WalletLink } from "./WalletLink";

const REFRESH_MS = 2_000;
const BASES = {
  trades: "From every trade since the launch, with the largest balances checked against the chain.",
  accounts: "Not all of its history could be read, so these come from its twenty largest accounts.",
  none: "Its history is being read. What has not been seen is unknown, never 0.",
};

/** So that the arrow keys scroll the details. */
const takeFocus = (element: HTMLElement | null): void => element?.focus();

function Figure(props: { name: string; value: ReactNode; definition: string; children?: ReactNode }): ReactNode {
  return (
    <div className={css.figure}>
      <dt>{props.name}</dt>
      <dd className={css.value}>{props.value}</dd>
      <dd className={css.definition}>
        {props.definition}
        {props.children}
      </dd>
    </div>
  );
}

function Figures({ coin, wallets, basis }: CoinDetail): ReactNode {
  return (
    <section className={css.section}>
      <h3 className={css.heading}>Figures</h3>
      <p className={text.muted}>{BASES[basis ?? "none"]} Shares are of the supply.</p>
      <dl>
        <Figure name="Market cap" value={compactUsd(coin.marketCap)} definition="The last price times the supply." />
        <Figure name="Volume" value={compactUsd(coin.volume)} definition="Buys and sales since the launch." />
        <Figure
          name="Liquidity"
          value={compactUsd(coin.liquidity)}
          definition="The SOL, or other quote asset, that its curve or pool holds."
        />
        <Figure
          name="Change"
          value={known(coin.change30s, changeCell)}
          definition="In price, over the last 30 seconds."
        />
        <Figure
          name="Net inflow"
          value={known(coin.netInflow30s, inflowCell)}
          definition="Buys less sales, over the last 30 seconds."
        />
        <Figure name="Buys/sales" value={tradesCell(coin)} definition="How many, in the last 30 seconds." />
        <Figure name="Holders" value={coin.holders ?? UNKNOWN} definition="Wallets with a balance." />
        <Figure name="Curve" value={percent(coin.bondingCurveProgress)} definition="At 100% it moves to a pool." />
        {SHARES.map(({ id, name, of, definition }) => (
          <Figure key={id} name={name} value={percent(of(coin), 2)} definition={definition}>
            <ul className={css.wallets} aria-label={`${name} wallets`}>
              {wallets[id]?.map((holder) => (
                <li key={holder.address}>
                  <WalletLink address={holder.address} tabIndex={-1} /> {percent(holder.percent, 2)}
                </li>
              ))}
            </ul>
          </Figure>
        ))}
      </dl>
    </section>
  );
}

function Risk({ coin, warnings }: CoinDetail): ReactNode {
  return (
    <section className={css.section}>
      <h3 className={classes(css.heading, row)}>
        Warnings <RiskLevel coin={coin} />
      </h3>
      {warnings.length === 0 && <p className={text.muted}>None found. That does not make the coin safe.</p>}
      <ul className={css.warnings} aria-label="Warnings">
        {warnings.map(({ text: name, detail, level }) => (
          <li key={detail}>
            <span className={chip({ look: level === "high" ? "alarm" : "notice" })}>{name}</span> {detail}
          </li>
        ))}
      </ul>
    </section>
  );
}

function Claims({ description, links }: CoinDetail): ReactNode {
  if (description === "" && links.length === 0) return null;
  return (
    <section className={css.section}>
      <h3 className={css.heading}>What its creator says</h3>
      {description && <p className={css.prose}>{plain(description)}</p>}
      {links.map(({ name, url }) => (
        <p key={name} className={text.clipped}>
          <span className={text.muted}>{name}</span>{" "}
          <OutLink href={url} className={css.link}>
            {url}
          </OutLink>
        </p>
      ))}
    </section>
  );
}

type Listed = Pick<Coin, "mint" | "symbol" | "name" | "launchpad" | "link" | "secondsAfterPost">;

/** A coin's details: every warning, each figure's definition and wallets, and why it is listed under a post. */
export function CoinDialog({ listed }: { listed: Listed }): ReactNode {
  const { mint, link, secondsAfterPost, launchpad } = listed;
  const { data: detail, error } = useQuery({
    queryKey: ["coin", mint],
    queryFn: () => api<CoinDetail>(`/coins/${mint}`),
    refetchInterval: REFRESH_MS,
    gcTime: 0,
    retry: false,
  });
  return (
    <Dialog
      title={`${plain(listed.symbol).toUpperCase()} · ${plain(listed.name)}`}
      description={<span className={classes(text.mono, css.prose)}>{mint}</span>}
      width={680}
      onClose={closeOverlay}
      footer={
        <>
          {launchpad && (
            <OutLink href={launchpadPage(launchpad, mint)} className={css.footLink}>
              Open on {launchpad}
            </OutLink>
          )}
          <OutLink href={explorerPage(mint)} className={css.footLink}>
            Open on Solscan
          </OutLink>
          <Button onClick={closeOverlay}>Close</Button>
        </>
      }
    >
      <div className={css.details} tabIndex={0} role="group" aria-label="Details" ref={takeFocus}>
        {error && <Alert title="Could not load the coin's details">{error.message}</Alert>}
        {link && (
          <section className={css.section}>
            <h3 className={css.heading}>
              {LINK_REASONS[link]}
              {secondsAfterPost !== undefined && ` · ${describeTiming(secondsAfterPost)}`}
            </h3>
            <p className={text.muted}>{LINK_CAVEATS[link]}</p>
          </section>
        )}
        {detail ? (
          <>
            <Risk {...detail} />
            <Figures {...detail} />
            <Claims {...detail} />
          </>
        ) : (
          !error && <Spinner />
        )}
      </div>
    </Dialog>
  );
}
