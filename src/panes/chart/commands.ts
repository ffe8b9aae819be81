import { CANDLE_SECONDS } from "../../../protocol/market/limits";
import type { Command } from "../../commands/command";
import { showCoin } from "../../state/coins";
import { plain } from "../../ui/display/format";
import { showDetails } from "../tokens/details/show-details";
import { charted$, inMarketCap$, interval$, nameOfInterval, side$, viewMoves } from "./chart-state";

const command = (fields: Omit<Command, "group">): Command => ({
  group: "Chart",
  pane: "chart",
  detail: () => plain(charted$.get()?.symbol ?? ""),
  when: () => charted$.get() !== null,
  ...fields,
});

const MOVES = [
  ["earlier", "Scroll the chart back", ","],
  ["later", "Scroll the chart forward", "."],
  ["in", "Zoom the chart in", "="],
  ["out", "Zoom the chart out", "-"],
  ["reset", "Return the chart to the present", "0"],
] as const;

export const chartCommands: Command[] = [
  ...CANDLE_SECONDS.map((seconds, at) =>
    command({
      id: `chart.interval.${seconds}`,
      title: `Draw candles of ${nameOfInterval(seconds)}`,
      keys: [String(at + 1)],
      run: () => interval$.set(String(seconds)),
    }),
  ),
  command({
    id: "chart.axis",
    title: "Switch the chart between market cap and price",
    keys: ["p"],
    hint: "MC or price",
    run: () => inMarketCap$.set(!inMarketCap$.peek()),
  }),
  command({
    id: "chart.side",
    title: "Switch between recent trades and top holders",
    keys: ["t"],
    run: () => side$.set(side$.peek() === "trades" ? "holders" : "trades"),
  }),
  command({
    id: "chart.details",
    title: "Show the charted coin's warnings, figures and wallets",
    keys: ["i"],
    hint: "details",
    run() {
      const coin = charted$.peek();
      if (coin) showDetails(coin);
    },
  }),
  command({
    id: "chart.showCoin",
    title: "Go to the charted coin in Tokens",
    keys: ["o"],
    hint: "go to coin",
    run() {
      const mint = charted$.peek()?.mint;
      if (mint) showCoin(mint);
    },
  }),
  ...MOVES.map(([how, title, key]) =>
    command({ id: `chart.view.${how}`, title, keys: [key], repeats: true, run: () => viewMoves.emit(how) }),
  ),
];
