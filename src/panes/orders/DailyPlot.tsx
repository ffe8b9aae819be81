import { useValue } from "@legendapp/state/react";
import type { ReactNode } from "react";
import { larger, smaller } from "../../../protocol/solana/money";
import { signedSol } from "../../state/trading/amount-text";
import { toneOf } from "../../ui/display/format";
import { tone } from "../../ui/styles/text.css";
import * as css from "./Daily.css";
import { dayName, type DayTotal, plottedDays } from "./days";
import { dayOf } from "./filter";
import { dayList } from "./lists";

const HEIGHT = 100;
/** So that a day with next to nothing is still seen. */
const LEAST_BAR = 1;

/** A bar for each day, and a line for the running total. The list beside it has the same figures as text. */
export function DailyPlot({ days, deleted }: { days: readonly DayTotal[]; deleted: string }): ReactNode {
  const cursor = useValue(() => dayList.cursor$.get());
  const today = dayOf(new Date());
  const last = days.at(-1);
  const latest = plottedDays(days, last && last.day > today ? last.day : today);
  const shown = cursor === null || latest.some(({ day }) => day === cursor) ? latest : plottedDays(days, cursor);
  const amounts = shown.flatMap((day) => [BigInt(day.realisedLamports), BigInt(day.totalLamports)]);
  const top = amounts.reduce(larger, 0n);
  const bottom = amounts.reduce(smaller, 0n);
  const y = (amount: string): number =>
    top === bottom ? HEIGHT / 2 : (HEIGHT * Number(top - BigInt(amount))) / Number(top - bottom);
  const total = BigInt(last?.totalLamports ?? 0);

  return (
    <figure className={css.figure}>
      <figcaption className={css.caption}>
        <span>
          Realised in all <b className={tone[toneOf(total === 0n ? null : total)]}>{signedSol(total)} SOL</b>
        </span>
        <span>▮ day</span>
        <span className={css.totalKey}>— running total</span>
        {deleted !== "0" && <span>Deleted wallets, apart: {signedSol(deleted)} SOL</span>}
      </figcaption>
      <div className={css.scale} aria-hidden>
        <span>{top === 0n ? "0" : signedSol(top)}</span>
        <span>{bottom === 0n ? "0" : signedSol(bottom)}</span>
      </div>
      <svg
        className={css.plot}
        viewBox={`0 0 ${shown.length} ${HEIGHT}`}
        preserveAspectRatio="none"
        role="img"
        aria-label="Realised P&L by day"
      >
        {shown.map(({ day, realisedLamports: realised }, x) => {
          const height = realised === "0" ? 0 : Math.max(LEAST_BAR, Math.abs(y(realised) - y("0")));
          const look = toneOf(BigInt(realised));
          return (
            <g key={day} onClick={() => dayList.select(day)}>
              <title>{`${dayName(day)}: ${signedSol(realised)} SOL`}</title>
              <rect className={css.column} data-selected={day === cursor} x={x} width={1} height={HEIGHT} />
              <rect
                className={css.bar[look]}
                x={x + 0.2}
                y={y("0") - (look === "gain" ? height : 0)}
                width={0.6}
                height={height}
              />
            </g>
          );
        })}
        <line className={css.zero} x2={shown.length} y1={y("0")} y2={y("0")} />
        <polyline
          className={css.total}
          points={shown.map((day, x) => `${x + 0.5},${y(day.totalLamports)}`).join(" ")}
        />
      </svg>
      <div className={css.dates} aria-hidden>
        {[shown[0], shown.at(-1)].map((end) => end && <span key={end.day}>{dayName(end.day)}</span>)}
      </div>
    </figure>
  );
}
