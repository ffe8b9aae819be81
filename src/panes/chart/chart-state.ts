import { observe } from "@legendapp/state";
import { CANDLE_SECONDS, type ChartRequest, type ChartUpdate, MOST_CANDLES } from "../../../protocol/market/chart";
import { type Cancel, together } from "../../../protocol/base/clock";
import { Signal } from "../../../protocol/base/signal";
import { onMessage } from "../../services/socket-messages";
import { sendMessage } from "../../services/socket";
import { coins } from "../../state/coins";
import { connection$ } from "../../state/connection";
import { positionList } from "../../state/trading/positions";
import { remembered } from "../../state/remembered";
import { away$ } from "../../state/screen";
import { focusedPane$ } from "../../ui/focus";
import { value } from "../../ui/value";

export type Seconds = ChartRequest["seconds"];

export interface Charted {
  mint: string;
  /** Whose fills and exits are drawn. Without it, the active wallet's. */
  walletId?: string;
}

/** A held key passes over many coins, and each chart may cost the node many requests. */
const ASK_AFTER_MS = { alone: 30, amongOthers: 200 };
/** The wait doubles with each failure, since a coin that does not exist costs the node a request every time. */
const RETRY_MS = { first: 2_000, most: 60_000 };

export const charted$ = value<Charted | null>(null);
/** With all of its candles. */
export const chart$ = value<ChartUpdate | null>(null);
export const chartError$ = value<string | null>(null);
export const interval$ = remembered<string>("mintwire-chart-seconds", "1");
export const inMarketCap$ = remembered<boolean>("mintwire-chart-market-cap", true);
/** Which list shows where there is room for only one. */
export const side$ = value<"trades" | "holders">("trades");
export const viewMoves = new Signal<"earlier" | "later" | "in" | "out" | "reset">();

export const chartSeconds = (): Seconds => CANDLE_SECONDS.find((seconds) => String(seconds) === interval$.get()) ?? 1;
export const nameOfInterval = (seconds: Seconds): string =>
  seconds < 60 ? `${seconds}s` : seconds < 3_600 ? `${seconds / 60}m` : `${seconds / 3_600}h`;

/** The chart goes with the cursor in Tokens and Positions, and stays when the focus is anywhere else. */
export function followCursor(): Cancel {
  return observe(() => {
    const pane = focusedPane$.get();
    const position = pane === "positions" ? positionList.current() : undefined;
    const mint = pane === "tokens" ? coins.cursor$.get() : position?.mint;
    const before = charted$.peek();
    if (mint && (mint !== before?.mint || position?.walletId !== before.walletId)) {
      charted$.set({ mint, walletId: position?.walletId });
    }
  });
}

function receive(update: ChartUpdate): void {
  if (update.mint !== charted$.peek()?.mint || update.seconds !== chartSeconds()) return;
  chartError$.set(null);
  const before = chart$.peek();
  if (update.whole) return chart$.set(update);
  if (!before) return;
  const from = update.candles[0]?.[0] ?? Infinity;
  const candles = [...before.candles.filter(([time]) => time < from), ...update.candles];
  const overlong = candles.length > MOST_CANDLES * 2;
  chart$.set({ ...update, whole: overlong, candles: overlong ? candles.slice(-MOST_CANDLES) : candles });
}

/** Asks the server for the chart for as long as it is on screen. */
export function watchChart(): Cancel {
  let timer: number | undefined;
  let changedAt = -Infinity;
  let retryMs = RETRY_MS.first;
  function ask(mint: string, waitMs: number): void {
    clearTimeout(timer);
    timer = window.setTimeout(
      () => sendMessage({ method: "watch_chart", data: { mint, seconds: chartSeconds() } }),
      waitMs,
    );
  }
  return together(
    onMessage("chart", ({ data }) => receive(data)),
    onMessage("chart_failed", ({ data: { mint, error } }) => {
      if (mint !== charted$.peek()?.mint || away$.peek()) return;
      chartError$.set(error);
      ask(mint, retryMs);
      retryMs = Math.min(2 * retryMs, RETRY_MS.most);
    }),
    observe(() => {
      const mint = charted$.get()?.mint;
      const seconds = chartSeconds();
      const connected = connection$.get() === "connected";
      if (chart$.peek()?.mint !== mint || chart$.peek()?.seconds !== seconds) chart$.set(null);
      chartError$.set(null);
      retryMs = RETRY_MS.first;
      clearTimeout(timer);
      if (!mint || !connected) return;
      if (away$.get()) return void sendMessage({ method: "unwatch_chart" });
      const { alone, amongOthers } = ASK_AFTER_MS;
      const waitMs = performance.now() - changedAt > 2 * amongOthers ? alone : amongOthers;
      changedAt = performance.now();
      ask(mint, waitMs);
    }),
    () => {
      clearTimeout(timer);
      sendMessage({ method: "unwatch_chart" });
      chart$.set(null);
    },
  );
}
