import { useValue } from "@legendapp/state/react";
import { ArrowUp } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { restoreFocus } from "../state/focus";
import { focusedPane$ } from "../state/layout";
import { RowButton } from "../ui/Button";
import { Keys } from "../ui/Keys";
import type { Pane } from "./pane";
import * as css from "./PaneFrame.css";

function Waiting({ list }: { list: NonNullable<Pane["list"]> }): ReactNode {
  const waiting = useValue(() => list.waiting$.get());
  if (waiting === 0) return null;
  return (
    <RowButton aria-pressed title="Held back while the cursor is in use" onClick={() => list.release()}>
      <ArrowUp size={12} /> {waiting} new
    </RowButton>
  );
}

export function PaneFrame({ pane: { id, title, key, Body, Summary, list } }: { pane: Pane }): ReactNode {
  const focused = useValue(() => focusedPane$.get() === id);
  useEffect(() => {
    if (focused && !document.activeElement?.closest(`[data-pane="${id}"], [role="dialog"]`)) restoreFocus();
  }, [focused, id]);
  const take = (): void => focusedPane$.set(id);
  return (
    <section
      className={css.pane}
      aria-label={title}
      tabIndex={-1}
      data-pane={id}
      data-focused={focused}
      onFocus={take}
      onPointerDown={take}
    >
      <header className={css.header}>
        <h2 className={css.title}>{title}</h2>
        <div className={css.summary}>{Summary && <Summary />}</div>
        {list && <Waiting list={list} />}
        <Keys binding={`g ${key}`} />
      </header>
      <Body />
    </section>
  );
}
