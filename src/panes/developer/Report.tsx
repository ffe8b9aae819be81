import { useValue } from "@legendapp/state/react";
import type { ReactNode } from "react";
import type { CoinDeveloper, Developer } from "../../../protocol/market/developer";
import { settingsOrDefaults } from "../../state/account";
import { closeWallet, cursorTable$, followedCoin$, holderList, launchList } from "../../state/developer";
import { RowButton } from "../../ui/controls/Button";
import { chip } from "../../ui/controls/controls.css";
import { dayAndTime } from "../../ui/display/day";
import { plain } from "../../ui/display/format";
import { CursorTable } from "../../ui/lists/CursorTable";
import { classes } from "../../ui/styles/classes";
import { pushRight } from "../../ui/styles/layout.css";
import * as text from "../../ui/styles/text.css";
import { WalletLink } from "../tokens/details/WalletLink";
import { HOLDER_COLUMNS, LAUNCH_COLUMNS } from "./columns";
import * as css from "./Developer.css";
import { summaryOf } from "./launch-text";

const WHY_UNKNOWN = {
  believe: "Believe launches coins with its own wallet, so the person is not known.",
  other: "This coin's launch was not seen, and its accounts name nobody yet.",
};

/** In a narrow pane the summary wraps between its parts. */
const unbroken = (part: string): string => part.replaceAll(" ", "\u00a0");

function Who({ address, coin }: { address: string | null; coin: CoinDeveloper["coin"] | undefined }): ReactNode {
  const hidden = useValue(() => settingsOrDefaults().hidden);
  const before = useValue(() => followedCoin$.get()?.symbol);
  return (
    <div className={css.who}>
      <span className={text.muted}>Wallet</span>
      {address === null ? "Unknown" : <WalletLink address={address} tabIndex={-1} />}
      {address !== null && hidden.developers.includes(address) && <span className={chip()}>Developer hidden</span>}
      {coin && hidden.coins.includes(coin.mint) && <span className={chip()}>Coin hidden</span>}
      {!coin && before !== undefined && (
        <RowButton look="quiet" className={pushRight} onClick={closeWallet}>
          Back to {plain(before).toUpperCase().slice(0, 12)}
        </RowButton>
      )}
    </div>
  );
}

function Launches({ report: { launches, knownSince, storePaused } }: { report: Developer }): ReactNode {
  const inUse = useValue(() => cursorTable$.get() !== "holders");
  return (
    <div className={css.section}>
      <h3 className={css.heading}>
        Launches
        <span
          className={classes(css.aside, text.clipped)}
          title="Launches before this, and those while the server was not listening, are not known."
        >
          {storePaused && "Not being stored: the disk is short. "}Seen since {dayAndTime(knownSince).slice(0, -3)}
        </span>
      </h3>
      {launches.length === 0 ? (
        <p className={css.note}>None seen. A fresh wallet does not mean a new developer.</p>
      ) : (
        <CursorTable list={launchList} label="Launches" columns={LAUNCH_COLUMNS} idle={!inUse} />
      )}
    </div>
  );
}

function Holders({ report: { holders, quoteSymbol } }: { report: CoinDeveloper }): ReactNode {
  const fromAccounts = holders?.some(({ bought }) => bought === null);
  return (
    <div className={classes(css.section, css.larger)}>
      <h3 className={css.heading}>
        Holders
        <span className={classes(css.aside, text.clipped)}>
          {fromAccounts ? "From its largest accounts: trades and tags are unknown" : `Amounts in ${quoteSymbol}`}
        </span>
      </h3>
      {holders?.length ? (
        <CursorTable list={holderList} label="Holders" columns={HOLDER_COLUMNS} />
      ) : (
        <p className={css.note}>{holders ? "None yet." : "Not known yet: some of its trades were not heard."}</p>
      )}
    </div>
  );
}

export function Report({ report }: { report: Developer | CoinDeveloper }): ReactNode {
  const { address, launches, hasMore } = report;
  const coin = "coin" in report ? report.coin : undefined;
  return (
    <>
      <Who address={address} coin={coin} />
      <p className={css.record}>
        {address === null
          ? WHY_UNKNOWN[coin?.launchpad === "believe" ? "believe" : "other"]
          : summaryOf(launches, hasMore, coin?.mint).map(unbroken).join(" · ")}
      </p>
      {address !== null && <Launches report={report} />}
      {"holders" in report && <Holders report={report} />}
    </>
  );
}
