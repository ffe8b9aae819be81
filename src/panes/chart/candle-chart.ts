import {
  type AutoscaleInfo,
  CandlestickSeries,
  createChart,
  createSeriesMarkers,
  CrosshairMode,
  HistogramSeries,
  type IChartApi,
  type IPriceLine,
  type ISeriesApi,
  type ISeriesMarkersPluginApi,
  LineStyle,
  TickMarkType,
  type Time,
  type UTCTimestamp,
} from "lightweight-charts";
import type { ChartUpdate } from "../../../protocol/market/chart";
import { color, font } from "../../ui/styles/theme.css";
import type { Level, Mark } from "./overlays";
import type { Scale } from "./scale";

export interface Drawing {
  chart: ChartUpdate;
  scale: Scale;
  marks: Mark[];
  levels: Level[];
}

const MARKS = {
  buy: { position: "belowBar", shape: "arrowUp", ink: color.accent },
  sell: { position: "aboveBar", shape: "arrowDown", ink: color.accent },
  creator: { position: "aboveBar", shape: "circle", ink: color.notice },
  followedBuy: { position: "belowBar", shape: "circle", ink: color.text },
  followedSale: { position: "aboveBar", shape: "circle", ink: color.text },
  gap: { position: "belowBar", shape: "square", ink: color.muted },
} as const;
const LEVEL_INKS = { entry: color.accent, stop: color.loss, target: color.gain };
const BAR_PIXELS = { least: 6, most: 20 };
/** Room for the levels' tags, and a mark's text, beyond the last candle. */
const RIGHT_PIXELS = 64;
/** With the axis's own margin, room for a mark above the highest candle. */
const MARK_PIXELS = 18;
/** A level further than this multiple from the last price would flatten the candles, so the axis ignores it. */
const NEAR = 2;
const CROWDED_CANDLES = 3;
/** Appended to a colour in hex. */
const FAINT = "55";

/** A canvas cannot use the theme's variables, so their values are read. */
const resolve = (variable: string): string =>
  getComputedStyle(document.documentElement).getPropertyValue(variable.slice("var(".length, -1)).trim();
const dateOf = (time: Time): Date => new Date(Number(time) * 1_000);

function tickText(time: Time, type: TickMarkType): string {
  if (type < TickMarkType.Time) return dateOf(time).toLocaleDateString("en-GB", { day: "numeric", month: "short" });
  return dateOf(time).toLocaleTimeString("en-GB", { timeStyle: type === TickMarkType.Time ? "short" : "medium" });
}

/** Whether a later mark's text would run into this one's. Marks on one candle are stacked, and do not. */
function isCrowded({ kind, time }: Mark, marks: Mark[], candleSeconds: number): boolean {
  const next = marks.find((other) => other.time > time && MARKS[other.kind].position === MARKS[kind].position);
  return next !== undefined && next.time - time <= CROWDED_CANDLES * candleSeconds;
}

/** Everything that touches the charting library. */
export class CandleChart {
  private readonly api: IChartApi;
  private readonly prices: ISeriesApi<"Candlestick">;
  private readonly volumes: ISeriesApi<"Histogram">;
  private readonly markers: ISeriesMarkersPluginApi<Time>;
  private lines: IPriceLine[] = [];
  private drawn: Drawing | undefined;

  constructor(element: HTMLElement) {
    this.api = createChart(element, {
      autoSize: true,
      // The pane credits TradingView with a link of its own.
      layout: {
        background: { color: "transparent" },
        fontFamily: resolve(font.text),
        fontSize: 11,
        attributionLogo: false,
      },
      crosshair: { mode: CrosshairMode.Normal },
      localization: { locale: "en-GB", timeFormatter: (time: Time) => dateOf(time).toLocaleString("en-GB") },
      rightPriceScale: { borderVisible: false, minimumWidth: 62, scaleMargins: { top: 0.12, bottom: 0.22 } },
      timeScale: {
        borderVisible: false,
        timeVisible: true,
        tickMarkFormatter: tickText,
      },
    });
    this.volumes = this.api.addSeries(HistogramSeries, {
      priceScaleId: "",
      lastValueVisible: false,
      priceLineVisible: false,
    });
    this.volumes.priceScale().applyOptions({ scaleMargins: { top: 0.84, bottom: 0 } });
    this.prices = this.api.addSeries(CandlestickSeries, {
      borderVisible: false,
      priceLineStyle: LineStyle.Dotted,
      autoscaleInfoProvider: (own: () => AutoscaleInfo | null) => this.withNearLevels(own()),
    });
    // With auto-scaling, the markers would take up most of a short pane.
    this.markers = createSeriesMarkers(this.prices, [], { autoScale: false });
    this.paint();
  }

  /** Takes the theme's colours. */
  paint(): void {
    const up = resolve(color.gain);
    const down = resolve(color.loss);
    const line = { color: resolve(color.raised) };
    this.api.applyOptions({ layout: { textColor: resolve(color.muted) }, grid: { vertLines: line, horzLines: line } });
    this.prices.applyOptions({ upColor: up, wickUpColor: up, downColor: down, wickDownColor: down });
    const drawing = this.drawn;
    this.drawn = undefined;
    if (drawing) this.draw(drawing, false);
  }

  draw(drawing: Drawing, mayReset = true): void {
    const before = this.drawn;
    const { chart, scale, marks, levels } = drawing;
    this.drawn = drawing;
    const sameSeries = before?.chart.mint === chart.mint && before.chart.seconds === chart.seconds;
    const sameScale = sameSeries && before.scale.factor === scale.factor;
    if (!sameScale)
      this.prices.applyOptions({ priceFormat: { type: "custom", formatter: scale.format, minMove: 0.001 } });
    if (!sameScale || before.chart !== chart) {
      this.drawCandles(drawing, sameScale && !chart.whole ? before.chart.candles.length - 1 : null);
    }
    if (!sameScale || JSON.stringify(before.marks) !== JSON.stringify(marks)) {
      this.markers.setMarkers(
        marks.map(({ kind, time, text }) => ({
          ...MARKS[kind],
          color: resolve(MARKS[kind].ink),
          time: time as UTCTimestamp,
          text: isCrowded({ kind, time, text }, marks, chart.seconds) ? "" : text,
        })),
      );
    }
    if (!sameScale || JSON.stringify(before.levels) !== JSON.stringify(levels)) this.drawLevels(drawing);
    if (mayReset && (!sameSeries || before.chart.history !== chart.history)) this.move("reset");
  }

  move(how: "earlier" | "later" | "in" | "out" | "reset"): void {
    const axis = this.api.timeScale();
    if (how === "reset") {
      const fitting = (axis.width() - RIGHT_PIXELS) / ((this.drawn?.chart.candles.length ?? 0) + 2);
      const barSpacing = Math.max(BAR_PIXELS.least, Math.min(BAR_PIXELS.most, fitting));
      axis.applyOptions({ barSpacing, rightOffset: RIGHT_PIXELS / barSpacing });
      axis.resetTimeScale();
      return this.prices.priceScale().applyOptions({ autoScale: true });
    }
    const range = axis.getVisibleLogicalRange();
    if (!range) return;
    const step = (range.to - range.from) / 5;
    const [from, to] = { earlier: [-step, -step], later: [step, step], in: [step, 0], out: [-step, 0] }[how];
    axis.setVisibleLogicalRange({ from: range.from + (from ?? 0), to: range.to + (to ?? 0) });
  }

  remove(): void {
    this.api.remove();
  }

  /** From that candle onwards, or else all of them. */
  private drawCandles({ chart, scale: { factor } }: Drawing, from: number | null): void {
    const up = resolve(color.gain) + FAINT;
    const down = resolve(color.loss) + FAINT;
    const bars = chart.candles.slice(Math.max(0, from ?? 0)).map(([seconds, open, high, low, close, volume]) => {
      const time = seconds as UTCTimestamp;
      return {
        price: { time, open: open * factor, high: high * factor, low: low * factor, close: close * factor },
        volume: { time, value: volume, color: close >= open ? up : down },
      };
    });
    if (from === null) {
      this.prices.setData(bars.map(({ price }) => price));
      return this.volumes.setData(bars.map(({ volume }) => volume));
    }
    for (const { price, volume } of bars) {
      this.prices.update(price);
      this.volumes.update(volume);
    }
  }

  private drawLevels({ levels, scale }: Drawing): void {
    for (const line of this.lines) this.prices.removePriceLine(line);
    this.lines = levels.map(({ kind, tag, price }) =>
      this.prices.createPriceLine({
        price: price * scale.factor,
        title: tag,
        color: resolve(LEVEL_INKS[kind]),
        lineStyle: kind === "entry" ? LineStyle.Solid : LineStyle.Dashed,
      }),
    );
  }

  private withNearLevels(own: AutoscaleInfo | null): AutoscaleInfo | null {
    if (!own?.priceRange || !this.drawn) return own;
    const { chart, scale, levels } = this.drawn;
    const last = chart.candles.at(-1)?.[4] ?? 0;
    const near = levels.filter(({ price }) => price > last / NEAR && price < last * NEAR);
    const prices = [own.priceRange.minValue, own.priceRange.maxValue, ...near.map(({ price }) => price * scale.factor)];
    const priceRange = { minValue: Math.min(...prices), maxValue: Math.max(...prices) };
    return { priceRange, margins: { above: MARK_PIXELS, below: 0 } };
  }
}
