import { useValue } from "@legendapp/state/react";
import type { ReactNode } from "react";
import type { HolderTrades, Launch } from "../../../protocol/market/developer";
import { shortAddress } from "../../../protocol/solana/address";
import { wallets$ } from "../../state/account";
import { vettedCoin } from "../../state/developer";
import { chip } from "../../ui/controls/controls.css";
import { Age } from "../../ui/display/Age";
import { compact, fixed, percent, plain, UNKNOWN } from "../../ui/display/format";
import type { Column } from "../../ui/lists/columns";
import { classes } from "../../ui/styles/classes";
import * as text from "../../ui/styles/text.css";
import { FollowedMark } from "../followed/marks";
import { LaunchpadMark } from "../tokens/LaunchpadMark";
import { curveText, heardText, peakText, saleText } from "./launch-text";

/** A developer who is out sooner than this is marked. */
const QUICK_SALE_SECONDS = 300;

function LaunchName({ launch: { mint, symbol } }: { launch: Launch }): ReactNode {
  const isVetted = useValue(() => vettedCoin()?.mint === mint);
  return (
    <>
      <span className={classes(text.strong, text.clipped)} title={mint}>
        {plain(symbol).toUpperCase() || shortAddress(mint)}
      </span>
      {isVetted && <span className={chip({ look: "accent" })}>This</span>}
    </>
  );
}

export const LAUNCH_COLUMNS: Column<Launch>[] = [
  { title: "Coin", width: 104, grows: true, cell: (launch) => <LaunchName launch={launch} /> },
  {
    title: "Address",
    width: 78,
    dropOrder: 2,
    cell: ({ mint }) => <span className={classes(text.mono, text.muted)}>{shortAddress(mint)}</span>,
  },
  {
    title: "On",
    width: 24,
    dropOrder: 3,
    cell: ({ launchpad }) => <LaunchpadMark launchpad={launchpad} />,
  },
  {
    title: "Age",
    width: 50,
    dropOrder: 1,
    alignRight: true,
    cell: ({ launchedAt }) => <Age since={launchedAt} className={text.muted} />,
  },
  {
    title: "Peak",
    help: "The highest market cap, at today's SOL price. With ≥, the coin was seen only in part.",
    width: 56,
    alignRight: true,
    cell: (launch) => <span title={heardText(launch)}>{peakText(launch)}</span>,
  },
  {
    title: "Curve",
    help: "Whether it graduated, or how far along its curve it is now.",
    width: 62,
    dropOrder: 0.5,
    alignRight: true,
    cell: (launch) => <span className={launch.graduated ? text.strong : text.muted}>{curveText(launch)}</span>,
  },
  {
    title: "Dev sold",
    help: "From the launch to the first sale by the developer's own wallet. Tokens that it sent elsewhere are not followed.",
    width: 64,
    alignRight: true,
    cell: (launch) => (
      <span
        className={classes((launch.soldAfterSeconds ?? Infinity) < QUICK_SALE_SECONDS && text.tone.notice)}
        title={heardText(launch)}
      >
        {saleText(launch)}
      </span>
    ),
  },
];

const TAGS = { dev: "Developer", bundle: "Bundle", sniper: "Sniper" };

function HolderName({ holder: { address, role } }: { holder: HolderTrades }): ReactNode {
  const mine = useValue(() => wallets$.get()?.some(({ walletAddress }) => walletAddress === address));
  return (
    <>
      <span className={text.mono} title={address}>
        {shortAddress(address)}
      </span>
      {role && <span className={chip({ look: role === "dev" ? "notice" : "plain" })}>{TAGS[role]}</span>}
      {mine && <span className={chip({ look: "accent" })}>You</span>}
      <FollowedMark address={address} />
    </>
  );
}

function amount(value: number | null): ReactNode {
  if (value === null || value === 0) return <span className={text.muted}>{value ?? UNKNOWN}</span>;
  return value < 0.01 ? "<0.01" : value < 1_000 ? fixed(value, 2) : compact(value);
}

export const HOLDER_COLUMNS: Column<HolderTrades>[] = [
  { title: "Wallet", width: 150, grows: true, cell: (holder) => <HolderName holder={holder} /> },
  {
    title: "Holds",
    help: "Of the supply, now.",
    width: 48,
    grows: true,
    alignRight: true,
    cell: (held) => percent(held.percent, 2),
  },
  {
    title: "Bought",
    help: "What it paid.",
    width: 48,
    dropOrder: 1,
    grows: true,
    alignRight: true,
    cell: ({ bought }) => amount(bought),
  },
  {
    title: "Sold",
    help: "What it received.",
    width: 48,
    grows: true,
    alignRight: true,
    cell: ({ sold }) => amount(sold),
  },
];
