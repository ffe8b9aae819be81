import { useValue } from "@legendapp/state/react";
import { type ReactNode, useEffect } from "react";
import { CANDLE_SECONDS } from "../../../protocol/market/limits";
import { isLive } from "../../state/connection";
import { RowButton } from "../../ui/controls/Button";
import { Empty } from "../../ui/feedback/Empty";
import { OutLink } from "../../ui/controls/OutLink";
import { Spinner } from "../../ui/feedback/Spinner";
import * as text from "../../ui/styles/text.css";
import { tab } from "../../ui/controls/toolbar.css";
import { Activity } from "./Activity";
import {
  chart$,
  chartError$,
  chartSeconds,
  cursorIsPassing$,
  inMarketCap$,
  interval$,
  nameOfInterval,
  side$,
  watchChart,
} from "./chart-state";
import * as css from "./Chart.css";
import { Plot } from "./Plot";

const HISTORY_NOTES = { complete: null, loading: "Reading its history…", partial: "Some trades are missing" };

function Choice({ chosen, onClick, children }: { chosen: boolean; onClick: () => void; children: string }): ReactNode {
  return (
    <RowButton look="quiet" className={tab} aria-pressed={chosen} onClick={onClick}>
      {children}
    </RowButton>
  );
}

function Controls(): ReactNode {
  const current = useValue(chartSeconds);
  const inMarketCap = useValue(() => inMarketCap$.get());
  const side = useValue(() => side$.get());
  return (
    <div className={css.controls}>
      <div role="group" aria-label="Candle length">
        {CANDLE_SECONDS.map((seconds) => (
          <Choice key={seconds} chosen={seconds === current} onClick={() => interval$.set(String(seconds))}>
            {nameOfInterval(seconds)}
          </Choice>
        ))}
      </div>
      <div role="group" aria-label="Axis">
        <Choice chosen={inMarketCap} onClick={() => inMarketCap$.set(true)}>
          MC
        </Choice>
        <Choice chosen={!inMarketCap} onClick={() => inMarketCap$.set(false)}>
          Price
        </Choice>
      </div>
      <div role="group" aria-label="List" className={css.sideChoice}>
        <Choice chosen={side === "trades"} onClick={() => side$.set("trades")}>
          Trades
        </Choice>
        <Choice chosen={side === "holders"} onClick={() => side$.set("holders")}>
          Holders
        </Choice>
      </div>
    </div>
  );
}

/** Lies over the canvas while there is nothing to draw. */
function Cover(): ReactNode {
  const error = useValue(() => chartError$.get());
  const state = useValue(() => {
    const chart = chart$.get();
    if (!chart) return cursorIsPassing$.get() ? "passing" : "loading";
    return chart.candles.length > 0 ? "drawn" : chart.history === "loading" ? "loading" : "empty";
  });
  // A spinner would keep the browser drawing frames for as long as the cursor moves.
  if (state === "drawn" || (state === "passing" && error === null)) return null;
  return (
    <div className={css.cover} role={error === null ? undefined : "alert"}>
      {error !== null ? (
        <Empty title="The chart could not be loaded">{error}</Empty>
      ) : state === "loading" ? (
        <Spinner />
      ) : (
        <Empty title="No trades seen yet">Candles appear as the coin trades.</Empty>
      )}
    </div>
  );
}

function Footer(): ReactNode {
  const note = useValue(() => (isLive() ? HISTORY_NOTES[chart$.get()?.history ?? "complete"] : "Not live"));
  return (
    <div className={css.footer}>
      <span className={text.tone.notice}>{note}</span>
      <OutLink
        href="https://www.tradingview.com/"
        title="TradingView Lightweight Charts™. Copyright (c) TradingView, Inc."
      >
        Charts by TradingView
      </OutLink>
    </div>
  );
}

export function Chart(): ReactNode {
  useEffect(watchChart, []);
  return (
    <div className={css.frame}>
      <Controls />
      <div className={css.body}>
        <div className={css.plot}>
          <Plot />
          <Cover />
          <Footer />
        </div>
        <Activity />
      </div>
    </div>
  );
}
