import { useValue } from "@legendapp/state/react";
import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useLayoutEffect, useMemo } from "react";
import { liveOf } from "../../state/live";
import { signedSol, sol } from "../../state/trading/amount-text";
import { classes } from "../../ui/styles/classes";
import { CursorGrid, type RowProps } from "../../ui/lists/CursorGrid";
import { Empty } from "../../ui/feedback/Empty";
import { counted, toneOf } from "../../ui/display/format";
import { clipped, muted, tone } from "../../ui/styles/text.css";
import { Loaded } from "../shared/Loaded";
import * as css from "./Daily.css";
import { DailyPlot } from "./DailyPlot";
import { dayName, type DayTotal, withTotals } from "./days";
import { choices$ } from "./filter";
import { dayList } from "./lists";
import { dailyQuery } from "./queries";
import { onPaper } from "../../state/account";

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
  const query = useQuery(dailyQuery(walletId, useValue(onPaper)));
  const { data } = query;
  const days = useMemo(() => withTotals(data?.days ?? []), [data]);
  useLayoutEffect(() => {
    dayList.release();
    dayList.replace(days.toReversed());
  }, [days]);

  return (
    <Loaded live={liveOf(query)} loading="Loading P&L..." failure="Error loading P&L" retry={query.refetch}>
      {({ deletedWalletsLamports: deleted }) =>
        days.length === 0 && deleted === "0" ? (
          <Empty title="Nothing realised yet">Each day's profit or loss appears here, net of every fee.</Empty>
        ) : (
          <div className={css.daily}>
            <DailyPlot days={days} deleted={deleted} />
            <div className={css.table}>
              <CursorGrid list={dayList} label="Days" Row={DayRow} estimatedRowHeight={28} />
            </div>
          </div>
        )
      }
    </Loaded>
  );
}
