import { useValue } from "@legendapp/state/react";
import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useLayoutEffect, useMemo } from "react";
import { signedSol, sol } from "../../state/trading/amount-text";
import { classes } from "../../ui/styles/classes";
import { CursorGrid, type RowProps } from "../../ui/lists/CursorGrid";
import { Empty } from "../../ui/feedback/Empty";
import { counted, toneOf } from "../../ui/display/format";
import { Spinner } from "../../ui/feedback/Spinner";
import { clipped, muted, tone } from "../../ui/styles/text.css";
import * as css from "./Daily.css";
import { DailyPlot } from "./DailyPlot";
import { dayName, type DayTotal, withTotals } from "./days";
import { choices$ } from "./filter";
import { dayList } from "./lists";
import { LoadFailureBar } from "../shared/LoadFailureBar";
import { dailyQuery } from "./queries";

function DayRow({
  item: { day, trades, realisedLamports, feesOnlyLamports, totalLamports },
}: RowProps<DayTotal>): ReactNode {
  const realised = BigInt(realisedLamports);
  const fees = feesOnlyLamports === "0" ? "" : ` · ${sol(-BigInt(feesOnlyLamports), 6)} in fees without a fill`;
  return (
    <div className={css.day}>
      <time dateTime={day}>{dayName(day)}</time>
      <span className={classes(muted, clipped)} title={fees.slice(3)}>
        {counted(trades, "trade")}
        {fees}
      </span>
      <span className={tone[toneOf(realised === 0n ? null : realised)]}>{signedSol(realised)} SOL</span>
      <span className={classes(muted, css.right)}>total {signedSol(totalLamports)}</span>
    </div>
  );
}

export function Daily(): ReactNode {
  const walletId = useValue(() => choices$.get().walletId);
  const { data, error, refetch } = useQuery(dailyQuery(walletId));
  const days = useMemo(() => withTotals(data?.days ?? []), [data]);
  useLayoutEffect(() => {
    dayList.release();
    dayList.replace(days.toReversed());
  }, [days]);

  if (error) return <LoadFailureBar title="Error loading P&L" error={error} onRetry={refetch} />;
  if (!data) return <Spinner>Loading P&L...</Spinner>;
  if (days.length === 0 && data.deletedWalletsLamports === "0")
    return <Empty title="Nothing realised yet">Each day's profit or loss appears here, net of every fee.</Empty>;
  return (
    <div className={css.daily}>
      <DailyPlot days={days} deleted={data.deletedWalletsLamports} />
      <div className={css.table}>
        <CursorGrid list={dayList} label="Days" Row={DayRow} estimatedRowHeight={28} />
      </div>
    </div>
  );
}
