import { observe } from "@legendapp/state";
import { useValue } from "@legendapp/state/react";
import { type ReactNode, useEffect, useRef } from "react";
import { together } from "../../../protocol/base/clock";
import { followedName, followedTradesIn } from "../../state/followed";
import { protectionOf } from "../../state/trading/automation";
import { serverStatus$ } from "../../state/connection";
import { recentOrders$ } from "../../state/trading/orders";
import { positionIn } from "../../state/trading/positions";
import { counted, plain } from "../../ui/display/format";
import { CandleChart, type Drawing } from "./candle-chart";
import { chart$, chartWallet, inMarketCap$, nameOfInterval, viewMoves } from "./chart-state";
import * as css from "./Chart.css";
import { levelsOf, type Mark, marksOf } from "./overlays";
import { scaleOf } from "./scale";

const MOST_FOLLOWED_MARKS = 50;

function followedMarks(mint: string): Mark[] {
  const trades = followedTradesIn(mint).slice(-MOST_FOLLOWED_MARKS);
  return trades.map(({ wallet, side, time }) =>
    side === "buy"
      ? { kind: "followedBuy", time, text: `${followedName(wallet)} bought` }
      : { kind: "followedSale", time, text: `${followedName(wallet)} sold` },
  );
}

function currentDrawing(): Drawing | null {
  const chart = chart$.get();
  if (!chart) return null;
  const walletId = chartWallet()?.id;
  const position = positionIn(walletId, chart.mint);
  const solUsd = chart.quote.symbol === "SOL" ? null : serverStatus$.get()?.solPriceUsd;
  const perSol = chart.quote.symbol === "SOL" ? 1 : solUsd && chart.quote.usd ? solUsd / chart.quote.usd : null;
  const orders = recentOrders$.get().filter((order) => order.walletId === walletId);
  return {
    chart,
    scale: scaleOf(chart, inMarketCap$.get()),
    marks: marksOf(chart, orders, followedMarks(chart.mint)),
    levels: levelsOf(position, position && protectionOf(position.id), perSol),
  };
}

/** What the canvas shows, in words. */
function describe(): string {
  const drawing = currentDrawing();
  if (!drawing) return "Chart";
  const { chart, scale, marks, levels } = drawing;
  const shown = (price: number): string => scale.format(price * scale.factor);
  const last = chart.candles.at(-1)?.[4];
  return [
    `${plain(chart.coin.symbol)}: ${counted(chart.candles.length, "candle")} of ${nameOfInterval(chart.seconds)}`,
    ...(last === undefined ? [] : [`Last ${shown(last)}`]),
    ...levels.map(({ name, price }) => `${name} ${shown(price)}`),
    ...marks.slice(-10).map(({ text }) => text),
  ].join(". ");
}

export function Plot(): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!element.current) return;
    const candles = new CandleChart(element.current);
    const theme = new MutationObserver(() => candles.paint());
    theme.observe(document.documentElement, { attributeFilter: ["class"] });
    return together(
      observe(() => {
        const drawing = currentDrawing();
        if (drawing) candles.draw(drawing);
      }),
      viewMoves.listen((how) => candles.move(how)),
      () => theme.disconnect(),
      () => candles.remove(),
    );
  }, []);
  const drawn = useValue(() => (chart$.get()?.candles.length ?? 0) > 0);
  return <div ref={element} className={css.canvas} data-drawn={drawn} role="img" aria-label={useValue(describe)} />;
}
