import { useValue } from "@legendapp/state/react";
import type { ReactNode } from "react";
import type { MarketTrade } from "../../../protocol/market/chart";
import { wallets$ } from "../../state/account";
import { Age } from "../../ui/display/Age";
import { classes } from "../../ui/styles/classes";
import { compact, percent } from "../../ui/display/format";
import * as text from "../../ui/styles/text.css";
import { WalletLink } from "../tokens/details/WalletLink";
import { chart$, side$ } from "./chart-state";
import * as css from "./Chart.css";

const amountText = (amount: number): string => (amount < 1_000 ? amount.toFixed(amount < 10 ? 3 : 1) : compact(amount));

function Who({ address, role, brief }: { address: string; role: MarketTrade["role"]; brief?: boolean }): ReactNode {
  const mine = useValue(() => wallets$.get()?.some(({ walletAddress }) => walletAddress === address));
  return mine ? (
    <span className={css.mine}>You</span>
  ) : (
    <WalletLink address={address} role={role} brief={brief} tabIndex={-1} />
  );
}

function List(props: {
  id: "trades" | "holders";
  name: string;
  unit: string;
  note: string;
  children?: ReactNode[];
}): ReactNode {
  const { id, name, unit, note, children } = props;
  const chosen = useValue(() => side$.get() === id);
  return (
    <div className={css.list} data-chosen={chosen}>
      <h3 className={css.listHeading}>
        {name} <span className={text.label}>{unit}</span>
      </h3>
      {children?.length ? (
        <ul className={css.rows} aria-label={name} tabIndex={0}>
          {children}
        </ul>
      ) : (
        <p className={css.listNote}>{note}</p>
      )}
    </div>
  );
}

/** Recent trades and top holders. */
export function Activity(): ReactNode {
  const chart = useValue(() => chart$.get());
  const trades = chart?.trades ?? [];
  return (
    <div className={css.activity}>
      <List id="trades" name="Recent trades" unit={chart?.quote.symbol ?? ""} note={chart ? "None seen yet." : ""}>
        {trades.map(({ time, side, trader, role, amount }, at) => (
          <li key={at} className={css.tradeRow}>
            <Age since={new Date(time * 1_000).toISOString()} className={classes(text.muted, text.clipped)} />
            <span className={text.clipped}>
              <Who address={trader} role={role} brief />
            </span>
            <span className={text.tone[side === "buy" ? "gain" : "loss"]}>
              {side === "buy" ? "Buy" : "Sell"} {amountText(amount)}
            </span>
          </li>
        ))}
      </List>
      <List
        id="holders"
        name="Top holders"
        unit="of supply"
        note={!chart ? "" : chart.holders ? "None yet." : "Not known yet."}
      >
        {chart?.holders?.map(({ address, role, percent: share }) => (
          <li key={address} className={css.holderRow}>
            <span className={text.clipped}>
              <Who address={address} role={role} />
            </span>
            <span>{percent(share, 2)}</span>
          </li>
        ))}
      </List>
    </div>
  );
}
