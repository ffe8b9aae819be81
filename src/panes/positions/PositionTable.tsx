import { useValue } from "@legendapp/state/react";
import { type ReactNode, useMemo } from "react";
import type { Position } from "../../../protocol/trading/position";
import { coinNameOf, walletNameOf } from "../../services/trading/order-text";
import { protectionOf } from "../../state/trading/automation";
import { positionList, positions$, positionView$ } from "../../state/trading/positions";
import { chip } from "../../ui/controls/controls.css";
import { CursorTable } from "../../ui/lists/CursorTable";
import { classes } from "../../ui/styles/classes";
import * as text from "../../ui/styles/text.css";
import { positionColumns } from "./columns";
import { ExitsButton } from "./ExitsButton";
import * as css from "./PositionTable.css";
import { Seller } from "./SellButtons";

/** What a row may have no room for: its cautions in words, its coin and wallet, and the buttons for a mouse. */
function Actions({ position }: { position: Position }): ReactNode {
  const walletName = useValue(() => walletNameOf(position));
  const warning = useValue(() => protectionOf(position.id)?.warning);
  return (
    <div className={css.actions} role="group" aria-label="The position under the cursor">
      {warning && <p className={classes(css.warning, text.tone.notice)}>{warning}</p>}
      {position.unknownCostRaw !== "0" && <span className={chip({ look: "notice" })}>Unknown cost</span>}
      <span className={classes(css.facts, text.clipped)}>
        <bdi className={text.strong}>{coinNameOf(position)}</bdi>
        <span className={text.muted}> · {walletName}</span>
      </span>
      <ExitsButton position={position} />
      <Seller position={position} card="table" />
    </div>
  );
}

function CursorActions(): ReactNode {
  const position = useValue(() => positionList.current());
  // The key keeps one position's chosen share from passing to the next.
  return position && <Actions key={position.id} position={position} />;
}

export function PositionTable(): ReactNode {
  const { sort, reversed } = useValue(() => positionView$.get());
  const hasPaper = useValue(() => positions$.pick((positions) => positions.some(({ paper }) => paper)) ?? false);
  const columns = useMemo(() => positionColumns({ sort, reversed }, hasPaper), [sort, reversed, hasPaper]);
  return (
    <>
      <CursorTable list={positionList} label="Open positions" columns={columns} keepCursorInView />
      <CursorActions />
    </>
  );
}
