import { observe } from "@legendapp/state";
import { backOffMs } from "../../../protocol/base/back-off";
import type { ChartRequest, ChartUpdate } from "../../../protocol/market/chart";
import { CANDLE_SECONDS, MOST_CANDLES } from "../../../protocol/market/limits";
import { type Cancel, together } from "../../../protocol/base/clock";
import { Signal } from "../../../protocol/base/signal";
import type { Coin } from "../../../protocol/market/coin";
import type { Post } from "../../../protocol/posts/post";
import type { Position } from "../../../protocol/trading/position";
import type { Wallet } from "../../../protocol/wallets/wallet";
import { onMessage } from "../../services/socket-messages";
import { sendMessage } from "../../services/socket";
import { activeWallet, chosenWalletId$, walletById } from "../../state/account";
import { coins, coinSearch$ } from "../../state/coins";
import { connection$ } from "../../state/connection";
import { restTimer } from "../../state/cursor-rest";
import { positionList } from "../../state/trading/positions";
import { type Target, targetOf } from "../../state/trading/target";
import { remembered } from "../../state/remembered";
import { away$ } from "../../state/screen";
import { feed } from "../../state/feed";
import { focusedPane$, type PaneId } from "../../ui/focus";
import { value } from "../../ui/value";
import { rowList } from "../automations/list";
import { shownLeader } from "../tokens/posts/post-coins";

export type Seconds = ChartRequest["seconds"];

type Named = Pick<Coin, "mint" | "symbol" | "name" | "launchpad">;

interface Charted extends Named {
  /** Set when the chart shows a position. */
  walletId?: string;
  /** Set when the coin was reached through a post's list. */
  post?: Post;
}

/** The wait doubles with each failure, since a coin that does not exist costs the node a request every time. */
const RETRY_MS = { first: 2_000, most: 60_000 };

export const charted$ = value<Charted | null>(null);
/** With all of its candles. */
export const chart$ = value<ChartUpdate | null>(null);
export const chartError$ = value<string | null>(null);
/** The cursor has not rested yet, so nothing has been asked for. */
export const cursorIsPassing$ = value(false);
export const interval$ = remembered<string>("mintwire-chart-seconds", "1");
export const inMarketCap$ = remembered<boolean>("mintwire-chart-market-cap", true);
/** Which list shows where there is room for only one. */
export const side$ = value<"trades" | "holders">("trades");
export const viewMoves = new Signal<"earlier" | "later" | "in" | "out" | "reset">();

export const chartSeconds = (): Seconds => CANDLE_SECONDS.find((seconds) => String(seconds) === interval$.get()) ?? 1;
export const nameOfInterval = (seconds: Seconds): string =>
  seconds < 60 ? `${seconds}s` : seconds < 3_600 ? `${seconds / 60}m` : `${seconds / 3_600}h`;

/** Whose fills and exits are drawn. It is also the wallet that trades from the chart. */
export function chartWallet(): Wallet | undefined {
  const walletId = charted$.get()?.walletId;
  return walletId === undefined ? activeWallet() : walletById(walletId);
}

export function chartTarget(): Target | undefined {
  const charted = charted$.get();
  return charted ? targetOf(charted, chartWallet(), charted.post) : undefined;
}

function chartCoin({ mint, symbol, name, launchpad }: Named, from: Pick<Charted, "walletId" | "post">): void {
  const before = charted$.peek();
  const same = mint === before?.mint && symbol === before.symbol;
  if (same && from.walletId === before.walletId && from.post === before.post) return;
  charted$.set({ mint, symbol, name, launchpad, ...from });
}

function positionUnderCursor(pane: PaneId): Position | undefined {
  if (pane === "automations") return rowList.current()?.position;
  return pane === "positions" ? positionList.current() : undefined;
}

/**
 * The chart goes with the cursor in Feed, Tokens, Positions and Automations, and stays when the focus is anywhere else.
 * So its coin never changes while the trade keys are on the chart.
 */
export function followCursor(): Cancel {
  return together(
    observe(() => {
      const pane = focusedPane$.get();
      const position = positionUnderCursor(pane);
      const coin = pane === "tokens" ? coins.current() : undefined;
      const post = pane === "feed" ? feed.current() : undefined;
      const leader = post && shownLeader(post.id_str);
      if (leader) chartCoin(leader, { post });
      if (position) chartCoin(position, { walletId: position.walletId });
      if (coin) chartCoin(coin, { post: coinSearch$.get().post });
    }),
    // Whoever switches wallet on the chart expects the next key to trade from that wallet.
    chosenWalletId$.onChange((chosen) => {
      const charted = charted$.peek();
      if (chosen && charted && !positionUnderCursor(focusedPane$.peek())) chartCoin(charted, { post: charted.post });
    }),
  );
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
  const restMs = restTimer();
  let failures = 0;
  function ask(mint: string, waitMs: number): void {
    clearTimeout(timer);
    timer = window.setTimeout(() => {
      cursorIsPassing$.set(false);
      sendMessage({ method: "watch_chart", data: { mint, seconds: chartSeconds() } });
    }, waitMs);
  }
  return together(
    onMessage("chart", ({ data }) => receive(data)),
    onMessage("chart_failed", ({ data: { mint, error } }) => {
      if (mint !== charted$.peek()?.mint || away$.peek()) return;
      chartError$.set(error);
      ask(mint, backOffMs(RETRY_MS, failures++, Math.random()));
    }),
    observe(() => {
      const mint = charted$.get()?.mint;
      const seconds = chartSeconds();
      const connected = connection$.get() === "connected";
      if (chart$.peek()?.mint !== mint || chart$.peek()?.seconds !== seconds) chart$.set(null);
      chartError$.set(null);
      failures = 0;
      clearTimeout(timer);
      cursorIsPassing$.set(connected);
      if (!mint || !connected) return;
      if (away$.get()) return void sendMessage({ method: "unwatch_chart" });
      ask(mint, restMs());
    }),
    () => {
      clearTimeout(timer);
      sendMessage({ method: "unwatch_chart" });
      chart$.set(null);
    },
  );
}
