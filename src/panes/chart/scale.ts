import type { ChartUpdate } from "../../../protocol/market/chart";
import { compact } from "../../ui/display/format";

/** Turns a price in the quote asset into what the axis shows. */
export interface Scale {
  factor: number;
  format: (plotted: number) => string;
}

/** Prices are far smaller than the library's finest step, so they are plotted in billionths. */
const BILLION = 1e9;
const SUBSCRIPTS = "₀₁₂₃₄₅₆₇₈₉";

/** 0.0000000284 is "0.0₇284". */
export function smallPrice(price: number): string {
  if (price <= 0) return "0";
  if (price >= 0.001) return price.toLocaleString("en-US", { maximumSignificantDigits: 4 });
  const [digits = "", exponent] = price.toExponential(3).split("e-");
  const zeros = String(Number(exponent) - 1).replace(/\d/g, (digit) => SUBSCRIPTS.charAt(Number(digit)));
  return `0.0${zeros}${digits.replace(".", "")}`;
}

/** With no dollar price, the market cap is in the quote asset. */
export function scaleOf({ supply, quote }: Pick<ChartUpdate, "supply" | "quote">, inMarketCap: boolean): Scale {
  if (!inMarketCap) return { factor: BILLION, format: (plotted) => smallPrice(plotted / BILLION) };
  const figure = (plotted: number): string => (plotted < 1_000 ? plotted.toFixed(1) : compact(plotted, 2));
  return quote.usd === null
    ? { factor: supply, format: (plotted) => `${figure(plotted)} ${quote.symbol}` }
    : { factor: supply * quote.usd, format: (plotted) => (plotted < 0 ? "" : `$${figure(plotted)}`) };
}
