import { useValue } from "@legendapp/state/react";
import { type ReactNode, useLayoutEffect, useRef } from "react";
import { foldedCount$, foldedOpen$, foldedStatus$, positionList, positions$ } from "../../state/trading/positions";
import { CursorGrid } from "../../ui/lists/CursorGrid";
import { Empty } from "../../ui/feedback/Empty";
import { Spinner } from "../../ui/feedback/Spinner";
import { hiddenFromSight } from "../../ui/styles/text.css";
import { Loaded, useLive } from "../shared/Loaded";
import { allCardsFit$, rowStyle } from "./details";
import { Folded } from "./FoldedTokens";
import { PositionCard } from "./PositionCard";
import * as css from "./Positions.css";
import { PositionTable } from "./PositionTable";
import { Toolbar } from "./Toolbar";
import { Totals } from "./Totals";

const CLOSED_CARD_PX = 51;
const OPEN_CARD_PX = 150;

function List(): ReactNode {
  const count = useValue(() => positionList.ids$.get().length);
  const loading = useValue(() => foldedOpen$.get() && foldedStatus$.get() === "loading");
  const cards = useValue(() => rowStyle.showsCards());
  const room = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const element = room.current;
    if (!element) return;
    const measure = (): void => allCardsFit$.set(count <= Math.max(1, element.clientHeight / OPEN_CARD_PX));
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, [count]);
  return (
    <div ref={room} className={css.list}>
      {count === 0 && loading ? (
        <Spinner />
      ) : count === 0 ? (
        <Empty title="No positions found">No positions match your search criteria.</Empty>
      ) : !cards ? (
        <PositionTable />
      ) : (
        <CursorGrid
          list={positionList}
          label="Open positions"
          Row={PositionCard}
          estimatedRowHeight={CLOSED_CARD_PX}
          keepCursorInView
        />
      )}
    </div>
  );
}

export function Positions(): ReactNode {
  const live = useLive(positions$, ({ length }) => length);
  const unfolded = useValue(() => foldedOpen$.get() && foldedCount$.get() > 0);
  const cards = useValue(() => rowStyle.showsCards());
  return (
    <div className={css.body}>
      <h3 className={hiddenFromSight}>Your Positions</h3>
      <Loaded live={live} failure="Error fetching positions">
        {(count) =>
          count === 0 && !unfolded ? (
            <Empty title="No positions found">You don't have any open positions yet.</Empty>
          ) : (
            <>
              <div className={cards ? css.head : css.tableHead}>
                <Totals inLine={!cards} />
                <Toolbar />
              </div>
              <List />
            </>
          )
        }
      </Loaded>
      <Folded />
    </div>
  );
}
