import { type ReactNode, useMemo } from "react";
import type { Replay, ReplayTrade } from "../../../protocol/research/replay";
import { symbolOf } from "../../services/trading/order-text";
import { sol } from "../../state/trading/amount-text";
import { chip } from "../../ui/controls/controls.css";
import { plain } from "../../ui/display/format";
import { Empty } from "../../ui/feedback/Empty";
import type { Column } from "../../ui/lists/columns";
import { CursorTable } from "../../ui/lists/CursorTable";
import { classes } from "../../ui/styles/classes";
import { clipped, muted, strong } from "../../ui/styles/text.css";
import { tradeColumns } from "../journal/columns";
import { ResultsView } from "../shared/results/ResultsView";
import { DOUBTS, doubtsOf } from "./doubts";
import * as css from "./research.css";
import { useRows } from "./use-rows";
import { tradeList, type TradeRow } from "./view";

function Coin({ trade }: { trade: ReplayTrade }): ReactNode {
  return (
    <>
      <span className={classes(strong, clipped)}>{symbolOf(trade)}</span>
      {doubtsOf(trade).map(({ mark, meaning }) => (
        <span key={mark} className={chip({ look: "notice" })} title={meaning}>
          {mark}
        </span>
      ))}
    </>
  );
}

const { closed, entry, exit, held, fees, gain, percent, ending } = tradeColumns;
const COLUMNS: Column<TradeRow>[] = [
  { ...closed, dropOrder: 2 },
  { title: "Coin", width: 118, grows: true, cell: (trade) => <Coin trade={trade} /> },
  {
    title: "Post",
    width: 104,
    grows: true,
    dropOrder: 5,
    cell: ({ author }) => <span className={classes(muted, clipped)}>@{plain(author)}</span>,
  },
  { ...entry, dropOrder: 6 },
  { ...exit, dropOrder: 6 },
  held,
  fees,
  gain,
  percent,
  { ...ending, dropOrder: 1 },
];

/** What the figures leave out, and how many of their trades are not to be taken at face value. */
function Caveats({ replay: { trades, failedBuysLamports } }: { replay: Replay }): ReactNode {
  const doubts = DOUBTS.flatMap(({ fits, said }) => {
    const count = trades.filter(fits).length;
    return count > 0 ? `${count} ${said}` : [];
  });
  const sentences = [
    doubts.length > 0 && `Of these, ${doubts.join(", ")}.`,
    failedBuysLamports !== "0" && `Failed buys cost another ${sol(failedBuysLamports, 6)} SOL in fees.`,
  ].filter(Boolean);
  return sentences.length > 0 && <p className={css.caveats}>{sentences.join(" ")}</p>;
}

export function Trades({ replay }: { replay: Replay }): ReactNode {
  const { trades, results, running, skippedCount } = replay;
  useRows(
    tradeList,
    useMemo(() => trades.map((trade, at) => ({ ...trade, id: String(at) })).reverse(), [trades]),
  );
  if (trades.length === 0)
    return (
      <>
        <Caveats replay={replay} />
        <Empty title="It would have bought nothing">
          {skippedCount > 0 ? "Every match was skipped. The Skipped view says why." : "No recorded post matches it."}
        </Empty>
      </>
    );
  return (
    <>
      <ResultsView results={results} running={running} paper={false} />
      <Caveats replay={replay} />
      <CursorTable list={tradeList} label="Replayed trades" columns={COLUMNS} />
    </>
  );
}
