import { useValue } from "@legendapp/state/react";
import type { ReactNode } from "react";
import { sum } from "../../../protocol/money";
import { onMessage } from "../../services/messages";
import { funds$ } from "../../state/account";
import { positionList, positions$, receivePositions } from "../../state/positions";
import { CursorGrid } from "../../ui/CursorGrid";
import { Empty } from "../../ui/Empty";
import { counted, signedSol, toneOf } from "../../ui/format";
import { tone } from "../../ui/text.css";
import type { Pane } from "../pane";
import { PositionCard } from "./PositionCard";

function Positions(): ReactNode {
  const count = useValue(() => positions$.get()?.length);
  if (count === undefined) return <Empty title="Loading positions…" />;
  if (count === 0) return <Empty title="No positions found">You don't have any open positions yet.</Empty>;
  return (
    <CursorGrid
      list={positionList}
      label="Open positions"
      Row={PositionCard}
      estimatedRowHeight={170}
      keepCursorInView
    />
  );
}

function Summary(): ReactNode {
  const count = useValue(() => positions$.get()?.length ?? 0);
  const realised = useValue(() => sum(funds$.get().map(({ realisedLamports }) => BigInt(realisedLamports))));
  return (
    <span>
      {counted(count, "position")} · realised{" "}
      <span className={tone[toneOf(realised === 0n ? null : realised)]}>{signedSol(realised)} SOL</span>
    </span>
  );
}

export const positionsPane: Pane = {
  id: "positions",
  title: "Positions",
  key: "p",
  path: "positions",
  Body: Positions,
  Summary,
  list: positionList,
  start: () => onMessage("positions", ({ data }) => receivePositions(data)),
};
