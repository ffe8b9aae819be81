import { useValue } from "@legendapp/state/react";
import { ChartCandlestick } from "lucide-react";
import { type ReactNode } from "react";
import { nameOf } from "../../state/account";
import { classes } from "../../ui/styles/classes";
import { Empty } from "../../ui/feedback/Empty";
import { compactUsd, plain } from "../../ui/display/format";
import * as text from "../../ui/styles/text.css";
import type { Pane } from "../pane";
import { lazyBody } from "../shared/lazy-body";
import { chart$, charted$, chartTarget, chartWallet, followCursor } from "./chart-state";
import { chartCommands } from "./commands";

const Chart = lazyBody("chart", async () => (await import("./Chart")).Chart);

/** The charting library is fetched only once there is a coin to draw. */
function Body(): ReactNode {
  if (useValue(() => charted$.get() !== null)) return <Chart />;
  return <Empty title="No coin chosen">The chart follows the cursor in Feed, Tokens, Positions and Automations.</Empty>;
}

function Summary(): ReactNode {
  const symbol = useValue(() => charted$.get()?.symbol);
  const marketCap = useValue(() => compactUsd(chart$.get()?.coin.marketCap ?? null));
  const walletName = useValue(() => chartWallet() && nameOf(chartWallet()));
  if (symbol === undefined) return null;
  return (
    <>
      <span className={classes(text.strong, text.clipped)}>{plain(symbol).toUpperCase()}</span>
      {walletName && (
        <span className={text.clipped} title="The wallet whose fills are drawn, and that trade keys use here">
          {walletName}
        </span>
      )}
      <span>MC {marketCap}</span>
    </>
  );
}

export const chartPane: Pane = {
  id: "chart",
  title: "Chart",
  key: "c",
  path: "chart",
  Icon: ChartCandlestick,
  navigationOrder: 3,
  Body,
  Summary,
  commands: chartCommands,
  target: chartTarget,
  start: followCursor,
};
