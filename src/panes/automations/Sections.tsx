import { observe } from "@legendapp/state";
import { useValue } from "@legendapp/state/react";
import { memo, type ReactNode, useLayoutEffect, useRef } from "react";
import * as css from "./automations.css";
import { rowList } from "./list";
import { sections } from "./sections";
import type { Section } from "./sections/section";

// This outlives the pane's body, so that the cursor keeps its place when the layout changes.
observe(
  () => sections.flatMap((section) => section.rows().map((row) => ({ ...row, id: `${section.id}:${row.id}` }))),
  ({ value: rows = [] }) => {
    rowList.replace(rows);
    // No key sends an order straight from this list, and a new warning should never have to wait.
    rowList.release();
  },
);

const elementId = (rowId: string): string => `automations-${rowId}`;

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
        {row?.draw(selected)}
      </div>
    </div>
  );
});

function SectionRows({ section }: { section: Section }): ReactNode {
  const { title, aside, useNotice = () => null } = section;
  const notice = useNotice();
  const ids = useValue(() => rowList.ids$.get()).filter((id) => id.startsWith(`${section.id}:`));
  if (ids.length === 0 && !notice) return null;
  return (
    <div className={aside ? css.aside : css.section} role="rowgroup" aria-label={title}>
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

/** Short enough to need no virtualising, which lets a wide pane set its sections side by side. */
export function Sections(): ReactNode {
  const cursor = useValue(() => rowList.cursor$.get());
  return (
    <div
      className={css.scroller}
      role="grid"
      aria-label="Alerts, exits, resting orders, rules and strategies"
      aria-activedescendant={cursor === null ? undefined : elementId(cursor)}
      tabIndex={0}
      data-pane-focus
    >
      {sections.map((section) => (
        <SectionRows key={section.id} section={section} />
      ))}
    </div>
  );
}
