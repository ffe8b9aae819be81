import { useValue } from "@legendapp/state/react";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { runCommand } from "../../commands/registry";
import { StaleMark } from "../../panes/shared/StaleMark";
import { instanceQuery } from "../../services/queries";
import { activeWallet, balanceOf, funds$, nameOf, wallets$ } from "../../state/account";
import { isLive, serverStatus$ } from "../../state/connection";
import { focusPane } from "../../state/layout/focus";
import { smallScreen$ } from "../../state/screen";
import { digestOf, sources$ } from "../../state/sources";
import { sol } from "../../state/trading/amount-text";
import { currentTarget } from "../../state/trading/target";
import { clockTime, compact, plain, UNKNOWN } from "../../ui/display/format";
import { tone } from "../../ui/styles/text.css";
import { KeyHints } from "./KeyHints";
import { Mode } from "./Mode";
import * as css from "./StatusBar.css";
import { PresetTerms } from "./PresetTerms";
import { TodayPnl } from "./TodayPnl";

const STALE_MS = 3_000;

/** The wallet that the next trade key would use. */
function Funds(): ReactNode {
  const wallet = useValue(() => currentTarget()?.wallet ?? activeWallet());
  const balance = useValue(() => (wallet ? balanceOf(wallet) : null));
  const loaded = useValue(() => wallets$.get() !== null);
  if (!wallet) return loaded && <span className={css.section}>No wallet</span>;
  return (
    <span className={css.funds}>
      <span className={css.walletName}>{nameOf(wallet)}</span>
      <span className={css.balance}>
        {" "}
        · <span className={css.figure}>{sol(balance, 3)}</span> SOL
        {balance !== null && <StaleMark of={funds$} />}
      </span>
    </span>
  );
}

function PriceAge({ onlyIfStale = false }): ReactNode {
  const ageMs = useValue(() => (isLive() ? (serverStatus$.get()?.priceAgeMs ?? null) : null));
  const stale = (ageMs ?? Infinity) > STALE_MS;
  const gapAt = useValue(() => serverStatus$.get()?.marketGapAt ?? null);
  if (onlyIfStale && !stale && gapAt === null) return null;
  return (
    <span className={css.section}>
      <span className={tone[stale ? "notice" : "plain"]}>
        {ageMs === null ? "prices not updating" : `prices ${(ageMs / 1_000).toFixed(1)} s old`}
      </span>
      {gapAt !== null && (
        <span className={tone.notice} title={`Launches before ${clockTime(gapAt)} may be missing`}>
          {" "}
          · launches<span className={css.spare}> before {clockTime(gapAt)}</span> may be missing
        </span>
      )}
    </span>
  );
}

const PAUSED = ["", "figures paused", "list prices paused", "launches paused"];

function NodeCredits({ onlyIfTroubled = false }): ReactNode {
  const budget = useValue(() => (isLive() ? serverStatus$.get()?.nodeBudget : undefined));
  const practice = useQuery(instanceQuery).data?.mode === "practice";
  const paused = PAUSED[budget?.givenUp.length ?? 0];
  if (!budget || practice || (onlyIfTroubled && !paused)) return null;
  const projected = budget.projected ? compact(budget.projected.credits) : UNKNOWN;
  const limit = budget.creditsPerMonth === null ? "" : `, budget ${compact(budget.creditsPerMonth)}`;
  return (
    <button
      type="button"
      className={css.sources}
      title="Node credits for a month at the recent pace, and the budget"
      tabIndex={-1}
      onClick={() => runCommand("node.budget")}
    >
      {!onlyIfTroubled && `node ${projected}/month${limit}${paused ? " · " : ""}`}
      <span className={tone.notice}>{paused}</span>
    </button>
  );
}

function PostSources({ onlyIfTroubled = false }): ReactNode {
  const sources = useValue(() => (isLive() ? sources$.get() : null));
  if (!sources) return null;
  const { text, troubled } = digestOf(sources);
  if (onlyIfTroubled && !troubled) return null;
  return (
    <button
      type="button"
      className={css.sources}
      title="Post sources, and the delay of the fastest"
      tabIndex={-1}
      onClick={() => focusPane("sources")}
    >
      <span className={tone[troubled ? "notice" : "plain"]}>{text}</span>
    </button>
  );
}

function TargetName(): ReactNode {
  const symbol = useValue(() => currentTarget()?.symbol);
  return symbol === undefined ? null : (
    <span className={css.section}>
      on <span className={css.figure}>{plain(symbol)}</span>
    </span>
  );
}

export function StatusBar(): ReactNode {
  if (useValue(() => smallScreen$.get()))
    return (
      <footer className={css.bar}>
        <Funds />
        <span className={css.end}>
          <Mode />
        </span>
        <TodayPnl />
        <PriceAge onlyIfStale />
        <NodeCredits onlyIfTroubled />
        <PostSources onlyIfTroubled />
      </footer>
    );
  return (
    <footer className={css.bar}>
      <Funds />
      <TodayPnl />
      <PresetTerms />
      <PriceAge />
      <NodeCredits />
      <PostSources />
      <TargetName />
      <KeyHints />
    </footer>
  );
}
