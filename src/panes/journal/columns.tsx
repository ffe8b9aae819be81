import { useValue } from "@legendapp/state/react";
import type { ReactNode } from "react";
import type { Trip } from "../../../protocol/trading/journal";
import type { Grouping } from "../../../protocol/trading/journal-terms";
import { coinNameOf, walletNameOf } from "../../services/trading/order-text";
import { sol } from "../../state/trading/amount-text";
import { dayAndTime } from "../../ui/display/day";
import { clockTime, compactUsd, plain, UNKNOWN } from "../../ui/display/format";
import type { Column } from "../../ui/lists/columns";
import { classes } from "../../ui/styles/classes";
import { clipped, muted, strong } from "../../ui/styles/text.css";
import { dayName } from "../orders/days";
import { dayOf } from "../orders/filter";
import { Gain, Percent, resultColumns } from "../shared/results/figures";
import { type ClosedTrade, delayText, endingName, groupNameOf, heldText, percentOf } from "./labels";
import type { Group } from "./view";

const quiet = (text: string): ReactNode => (
  <span className={classes(muted, clipped)} title={text}>
    {text}
  </span>
);

function Closed({ at }: { at: string }): ReactNode {
  const day = dayOf(new Date(at));
  return (
    <time className={muted} dateTime={at} title={dayAndTime(at)}>
      {day === dayOf(new Date()) ? clockTime(at) : dayName(day)}
    </time>
  );
}

/** For a text that reads live state, such as a wallet's name. */
function Named({ name, className }: { name: () => string; className: string }): ReactNode {
  return <span className={classes(className, clipped)}>{useValue(name)}</span>;
}

type ColumnOf<Row> = Omit<Column<never>, "cell"> & { cell: (row: Row) => ReactNode };

const figure = <Row = ClosedTrade,>(
  title: string,
  width: number,
  dropOrder: number | undefined,
  cell: (row: Row) => ReactNode,
  help?: string,
): ColumnOf<Row> => ({ title, width, dropOrder, cell, help, alignRight: true });

/** A replay's trades have these too. */
export const tradeColumns = {
  closed: { title: "Closed", width: 58, dropOrder: 3, cell: ({ closedAt }) => <Closed at={closedAt} /> },
  entry: figure("Entry", 54, 1, (trip) => compactUsd(trip.entryMarketCapUsd), "The average market cap of its buys"),
  exit: figure("Exit", 54, 1, (trip) => compactUsd(trip.exitMarketCapUsd), "The average market cap of its sales"),
  held: figure("Held", 58, 4, heldText),
  fees: figure("Fees", 52, 9, (trip) => quiet(sol(trip.feesLamports)), "Every fee and tip, in SOL"),
  gain: figure("P&L", 62, undefined, (trip) => <Gain lamports={trip.realisedLamports} />, "In SOL, after every fee"),
  percent: figure("P&L %", 58, undefined, (trip) => <Percent value={percentOf(trip)} />),
  ending: { title: "Ended by", width: 84, dropOrder: 2, cell: ({ ending }) => quiet(endingName(ending)) },
} satisfies Record<string, ColumnOf<ClosedTrade>>;

export const TRIP_COLUMNS: Column<Trip>[] = [
  tradeColumns.closed,
  {
    title: "Coin",
    width: 84,
    grows: true,
    cell: (trip) => <span className={classes(strong, clipped)}>{coinNameOf(trip)}</span>,
  },
  {
    title: "Post",
    width: 104,
    grows: true,
    dropOrder: 5,
    cell: ({ postAuthor }) => quiet(postAuthor ? `@${plain(postAuthor)}` : UNKNOWN),
  },
  figure("Delay", 46, 8, ({ postDelayMs }) => delayText(postDelayMs), "From the post to the first fill"),
  tradeColumns.entry,
  tradeColumns.exit,
  figure(
    "Peak",
    54,
    6,
    (trip) => quiet(compactUsd(trip.peakMarketCapUsd)),
    "The highest market cap seen while it was held",
  ),
  figure(
    "Trough",
    54,
    7,
    (trip) => quiet(compactUsd(trip.troughMarketCapUsd)),
    "The lowest market cap seen while it was held",
  ),
  tradeColumns.held,
  figure("Size", 52, 11, (trip) => sol(trip.investedLamports, 3), "SOL spent on the tokens that it sold, with fees"),
  tradeColumns.fees,
  tradeColumns.gain,
  tradeColumns.percent,
  tradeColumns.ending,
  {
    title: "Wallet",
    width: 84,
    grows: true,
    dropOrder: 12,
    cell: (trip) => <Named className={muted} name={() => walletNameOf(trip)} />,
  },
  { title: "Note", width: 140, grows: true, dropOrder: 10, cell: ({ note }) => quiet(plain(note)) },
];

export const groupColumns = (by: Grouping): Column<Group>[] => [
  {
    title: `By ${by}`,
    width: 120,
    grows: true,
    cell: (group) => <Named className={strong} name={() => groupNameOf(by, group)} />,
  },
  ...resultColumns,
];
