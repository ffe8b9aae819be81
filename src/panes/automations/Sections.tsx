import { useValue } from "@legendapp/state/react";
import { useQuery } from "@tanstack/react-query";
import { memo, type ReactNode, useLayoutEffect, useRef } from "react";
import { MOST_STRATEGIES } from "../../../protocol/trading/strategy";
import { strategiesQuery } from "../../services/strategies";
import { automation$ } from "../../state/trading/automation";
import { positions$ } from "../../state/trading/positions";
import { Alert } from "../../ui/feedback/Alert";
import { RowButton } from "../../ui/controls/Button";
import { muted } from "../../ui/styles/text.css";
import * as css from "./automations.css";
import { LIMIT_TEXT, openRow, removeRow } from "./commands";
import { rowList } from "./list";
import { FiredRow, RestingRow } from "./OrderRows";
import { ProtectionRow } from "./ProtectionRow";
import type { Row } from "./rows";
import { StrategyCard } from "./StrategyCard";

const elementId = (rowId: string): string => `automations-${rowId}`;

function contentOf(row: Row, selected: boolean): ReactNode {
  const button = (text: string, act: (row: Row) => void): ReactNode => (
    <RowButton key={text} look="quiet" onClick={() => act(row)}>
      {text}
    </RowButton>
  );
  switch (row.kind) {
    case "position":
      return <ProtectionRow {...row} selected={selected} actions={button("Set exits", openRow)} />;
    case "resting":
      return (
        <RestingRow order={row.resting} actions={row.resting.status === "waiting" && button("Cancel", removeRow)} />
      );
    case "fired":
      return <FiredRow order={row.order} actions={selected && button("Details", openRow)} />;
    case "strategy":
      return <StrategyCard strategy={row.strategy} actions={[button("Edit", openRow), button("Delete", removeRow)]} />;
  }
}

/** Each row listens to its own item, so a price tick redraws one row. */
const ListRow = memo(function ListRow({ id }: { id: string }): ReactNode {
  const row = useValue(() => rowList.item$(id).get());
  const selected = useValue(() => rowList.cursor$.get() === id);
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (selected) element.current?.scrollIntoView({ block: "nearest" });
  }, [selected]);
  return (
    <div
      ref={element}
      id={elementId(id)}
      className={css.row}
      role="row"
      aria-selected={selected}
      data-id={id}
      onClickCapture={() => rowList.select(id)}
    >
      <div className={css.cell} role="gridcell">
        {row && contentOf(row, selected)}
      </div>
    </div>
  );
});

function Section({ kind, title, notice }: { kind: Row["kind"]; title: string; notice?: ReactNode }): ReactNode {
  const ids = useValue(() => rowList.ids$.get()).filter((id) => id.startsWith(`${kind}:`));
  if (ids.length === 0 && !notice) return null;
  return (
    <div className={kind === "strategy" ? css.strategies : css.section} role="rowgroup" aria-label={title}>
      <div role="row">
        <div className={css.heading} role="columnheader">
          {title}
        </div>
      </div>
      {notice && (
        <div role="row">
          <div className={css.cell} role="gridcell">
            {notice}
          </div>
        </div>
      )}
      {ids.map((id) => (
        <ListRow key={id} id={id} />
      ))}
    </div>
  );
}

function useStrategiesNotice(): ReactNode {
  const { data, error } = useQuery(strategiesQuery);
  if (error)
    return (
      <Alert title="Error loading strategies">
        Failed to load automation strategies. Please try refreshing the page.
      </Alert>
    );
  if (!data)
    return (
      <p className={muted} role="status">
        Loading strategies...
      </p>
    );
  if (data.length >= MOST_STRATEGIES)
    return (
      <Alert look="warning" title="Strategy limit reached">
        {LIMIT_TEXT}
      </Alert>
    );
  if (data.length > 0) return null;
  return (
    <p className={muted}>
      No strategies yet. Create one and assign it to a wallet, and its stop and take-profits guard every position there,
      with the tab closed too.
    </p>
  );
}

function useProtectionNotice(): ReactNode {
  const status = useValue(() => [automation$.get(), positions$.get()].find((live) => !("data" in live))?.status);
  if (!status) return null;
  return (
    <p className={muted} role="status">
      {status === "loading" ? "Loading exits and resting orders..." : "Exits unknown. The server cannot be reached."}
    </p>
  );
}

/** Short enough to need no virtualising, which lets a wide pane set its sections side by side. */
export function Sections(): ReactNode {
  const cursor = useValue(() => rowList.cursor$.get());
  return (
    <div
      className={css.scroller}
      role="grid"
      aria-label="Exits, resting orders and strategies"
      aria-activedescendant={cursor === null ? undefined : elementId(cursor)}
      tabIndex={0}
      data-pane-focus
    >
      <Section kind="position" title="Protection" notice={useProtectionNotice()} />
      <Section kind="resting" title="Resting orders" />
      <Section kind="fired" title="Latest exits" />
      <Section kind="strategy" title="Strategies" notice={useStrategiesNotice()} />
    </div>
  );
}
