import type { Candle, ChartRequest, ChartUpdate, MarketTrade } from "../../../protocol/market/chart";
import { MOST_CANDLES } from "../../../protocol/market/limits";
import type { CoinRefresher } from "../coins/coin-refresher";
import { type CoinState, wholeTally } from "../coins/coin-state";
import type { CoinViews } from "../lists/coin-views";
import { roleIn, topHolders } from "../risk/shares";
import type { ChartData, ChartTrade } from "./chart-data";

/** What one client has been sent of a chart, so that it need get only what has changed. */
export interface ChartProgress {
  chartData: ChartData;
  revision: number;
  lastTime: number;
}

const short = (figure: number): number => Number(figure.toPrecision(7));

export class Charts {
  constructor(
    private readonly views: CoinViews,
    private readonly refresher: CoinRefresher,
  ) {}

  update(coin: CoinState, request: ChartRequest, sent?: ChartProgress): { update: ChartUpdate; sent: ChartProgress } {
    const { views, refresher } = this;
    refresher.want(coin, "asked");
    const { chartData } = coin;
    const { symbol, usd, unit } = views.quoteOf(coin);
    const token = 10 ** coin.decimals;
    const from = sent?.chartData === chartData && sent.revision === chartData.revision ? sent.lastTime : null;
    const price = (raw: number): number => short((raw * token) / unit);
    const candles = chartData
      .candles(request.seconds, from ?? 0)
      .slice(-MOST_CANDLES)
      .map(([time, open, high, low, close, volume]): Candle => {
        return [time, price(open), price(high), price(low), price(close), short(volume / unit)];
      });
    const toTrade = ({ signature, time, side, trader, tokens, amount }: ChartTrade): MarketTrade => {
      const role = roleIn(coin, trader);
      return { signature, time, side, trader, role, tokens: short(tokens / token), amount: short(amount / unit) };
    };
    const update: ChartUpdate = {
      ...request,
      coin: views.coin(coin),
      whole: from === null,
      candles,
      supply: coin.supply / token,
      quote: { symbol, usd },
      history: wholeTally(coin) ? "complete" : refresher.gaveUpOn(coin) ? "partial" : "loading",
      gaps: chartData.gaps,
      trades: chartData.recent.map(toTrade).reverse(),
      creatorSales: chartData.creatorSales.map(toTrade),
      holders: topHolders(coin),
    };
    return { update, sent: { chartData, revision: chartData.revision, lastTime: candles.at(-1)?.[0] ?? 0 } };
  }
}
