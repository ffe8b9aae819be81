import type { ReactNode } from "react";
import { LEAST_TRADES_TO_JUDGE } from "../../../protocol/research/limits";
import type { Comparison } from "../../../protocol/research/replay";
import type { Results } from "../../../protocol/trading/journal";
import { counted, MINUS } from "../../ui/display/format";
import { Empty } from "../../ui/feedback/Empty";
import { muted, strong } from "../../ui/styles/text.css";
import { color } from "../../ui/styles/theme.css";
import { signedSol } from "../../state/trading/amount-text";
import { resultColumns, wonText } from "../shared/results/figures";
import * as css from "./research.css";

type Cell = Comparison["cells"][number];

/** Any deeper, and a cell's text would lose its contrast. */
const DEEPEST_PERCENT = 36;
/** All but the drawdown and the fees. */
const FIGURES = resultColumns.slice(0, 4);

const stopText = (stop: number | null): string => (stop === null ? "None" : `${MINUS}${stop}%`);
const takeProfitText = (takeProfit: number | null): string => (takeProfit === null ? "None" : `+${takeProfit}%`);
const totalOf = ({ results }: Cell): number => Number(results.totalLamports);

function HeatMap({ cells, best }: { cells: Cell[]; best: Cell | undefined }): ReactNode {
  const largest = Math.max(1, ...cells.map((cell) => Math.abs(totalOf(cell))));
  const shadeOf = (total: number): string =>
    `color-mix(in srgb, ${total < 0 ? color.loss : color.gain} ${(DEEPEST_PERCENT * Math.abs(total)) / largest}%, ${color.surface})`;
  const takeProfits = [...new Set(cells.map(({ takeProfit }) => takeProfit))];
  return (
    <table className={css.heatMap} aria-label="Stops against take-profits">
      <thead>
        <tr>
          <th rowSpan={2} scope="col" className={css.corner}>
            Stop
          </th>
          <th colSpan={takeProfits.length} scope="colgroup">
            Take-profit
          </th>
        </tr>
        <tr>
          {takeProfits.map((takeProfit) => (
            <th key={takeProfit} scope="col">
              {takeProfitText(takeProfit)}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {[...new Set(cells.map(({ stop }) => stop))].map((stop) => (
          <tr key={stop}>
            <th scope="row">{stopText(stop)}</th>
            {cells
              .filter((cell) => cell.stop === stop)
              .map((cell) => (
                <td
                  key={cell.takeProfit}
                  className={css.cell}
                  data-best={cell === best}
                  style={{ background: shadeOf(totalOf(cell)) }}
                >
                  <div className={strong}>{signedSol(cell.results.totalLamports)}</div>
                  <div className={css.share}>{cell === best ? "best" : `${wonText(cell.results)} won`}</div>
                </td>
              ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

interface FigureRow {
  name: string;
  results: Results;
  failed?: number;
}

function FigureTable({ heading, rows }: { heading: string; rows: FigureRow[] }): ReactNode {
  return (
    <table className={css.figures}>
      <thead>
        <tr>
          <th scope="col">{heading}</th>
          {FIGURES.map(({ title, help }) => (
            <th key={title} scope="col" title={help}>
              {title}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ name, results, failed }) => (
          <tr key={name}>
            <th scope="row">
              {name} {failed ? <span className={muted}>· {counted(failed, "buy")} failed</span> : null}
            </th>
            {FIGURES.map(({ title, cell }) => (
              <td key={title}>{cell(results)}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function Compare({ comparison }: { comparison: Comparison }): ReactNode {
  const { entries, leftOut, earlierEntries, cells, best, delays } = comparison;
  if (entries === 0)
    return (
      <Empty title="There are no entries to compare">
        A rule must have bought on a recorded post. A journal's trip needs a post, and a buy within its recording.
      </Empty>
    );
  const bestCell = cells.find(({ stop, takeProfit }) => stop === best?.stop && takeProfit === best.takeProfit);
  return (
    <div className={css.comparison} role="group" aria-label="Comparison of exits" tabIndex={0} data-pane-focus>
      <div className={css.part}>
        <p className={muted}>
          Total in SOL, of the earlier two thirds: {earlierEntries} of {entries} entries.
          {leftOut > 0 && ` Skipped or not recorded: ${leftOut} more.`}
        </p>
        <HeatMap cells={cells} best={bestCell} />
      </div>
      <div className={css.part}>
        {best && bestCell ? (
          <>
            <h3 className={css.heading}>
              Best cell: {best.stop === null ? "no stop" : `stop ${stopText(best.stop)}`},{" "}
              {best.takeProfit === null ? "no take-profit" : `take-profit ${takeProfitText(best.takeProfit)}`}
            </h3>
            <FigureTable
              heading="Entries"
              rows={[
                { name: "Earlier", results: bestCell.results, failed: earlierEntries - bestCell.results.count },
                { name: "Later", results: best.later, failed: entries - earlierEntries - best.later.count },
              ]}
            />
            <p className={muted}>Some cell always looks good by luck. The later third played no part in choosing it.</p>
          </>
        ) : (
          <p className={muted}>Under {LEAST_TRADES_TO_JUDGE} trades no cell is called best.</p>
        )}
        <h3 className={css.heading}>All entries at other delays, with the exits below</h3>
        <FigureTable
          heading="Delay"
          rows={delays.map(({ delayMs, ...row }) => ({ name: `${delayMs / 1_000} s`, ...row }))}
        />
      </div>
    </div>
  );
}
