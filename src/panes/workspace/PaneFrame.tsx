import { useValue } from "@legendapp/state/react";
import { CatchBoundary, type ErrorComponentProps } from "@tanstack/react-router";
import { ArrowUp, Ellipsis, Minimize2, X } from "lucide-react";
import { memo, type ReactNode, useLayoutEffect, useRef } from "react";
import { CommandKeys } from "../../commands/controls/CommandKeys";
import { CommandItem } from "../../commands/controls/CommandItem";
import { canArrange, closePane, isVisitor, maximised$ } from "../../state/layout/layout";
import { Button, RowButton } from "../../ui/controls/Button";
import { Empty } from "../../ui/feedback/Empty";
import { catchFocus, focusedPane$, type PaneId } from "../../ui/focus";
import { Menu, MenuRule } from "../../ui/menus/Menu";
import { paneById } from "..";
import { dragHandleOf, PaneDrop } from "./PaneDrop";
import type { Pane } from "../pane";
import * as css from "./PaneFrame.css";

const MENU = [
  ["pane.maximise", "pane.split.right", "pane.split.down"],
  ["pane.move.left", "pane.move.right", "pane.move.up", "pane.move.down"],
  ["pane.keep", "pane.close"],
];

function Waiting({ list }: { list: NonNullable<Pane["list"]> }): ReactNode {
  const waiting = useValue(() => list.waiting$.get());
  if (waiting === 0) return null;
  return (
    <RowButton aria-pressed title="Held back while the cursor is in use" onClick={() => list.release()}>
      <ArrowUp size={12} /> {waiting} new
    </RowButton>
  );
}

function Controls({ id }: { id: PaneId }): ReactNode {
  const maximised = useValue(() => maximised$.get());
  const visiting = useValue(() => isVisitor(id));
  return (
    <>
      <span className={css.keyHint}>
        <CommandKeys id={`go.${id}`} />
      </span>
      <Menu
        trigger={
          <Button look="quiet" scale="icon" aria-label="Arrange this pane" tabIndex={-1}>
            <Ellipsis size={15} />
          </Button>
        }
      >
        {MENU.flatMap((ids, at) => [
          at > 0 && <MenuRule key={at} />,
          ...ids.map((id) => <CommandItem key={id} id={id} />),
        ])}
      </Menu>
      {(maximised || visiting) && (
        <RowButton
          look="quiet"
          scale="icon"
          aria-label={maximised ? "Restore this pane" : "Hide this pane"}
          onClick={() => (maximised ? maximised$.set(false) : closePane(id))}
        >
          {maximised ? <Minimize2 size={14} /> : <X size={15} />}
        </RowButton>
      )}
    </>
  );
}

/** A fault in one pane leaves the others trading. */
function Broken({ error }: ErrorComponentProps): ReactNode {
  return (
    <Empty title="This pane could not be shown">
      {error instanceof Error && error.message}{" "}
      <Button scale="small" onClick={() => location.reload()}>
        Reload
      </Button>
    </Empty>
  );
}

export const PaneFrame = memo(function PaneFrame({ id }: { id: PaneId }): ReactNode {
  const { title, Body, Summary, list } = paneById(id);
  const focused = useValue(() => focusedPane$.get() === id);
  const movable = useValue(canArrange);
  const frame = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    if (!focused || !frame.current) return;
    // The pane's list may appear later, and the element with the focus may go.
    const observer = new MutationObserver(catchFocus);
    observer.observe(frame.current, { childList: true, subtree: true });
    catchFocus();
    return () => observer.disconnect();
  }, [focused]);
  const take = (): void => focusedPane$.set(id);
  return (
    <section
      ref={frame}
      className={css.pane}
      aria-label={title}
      tabIndex={-1}
      data-pane={id}
      data-focused={focused}
      onFocus={take}
      onPointerDown={take}
    >
      <header className={css.header}>
        <h2
          className={css.title}
          {...(movable && dragHandleOf(id))}
          onDoubleClick={() => maximised$.set(movable && !maximised$.peek())}
        >
          {title}
        </h2>
        <div className={css.summary}>{Summary && <Summary />}</div>
        {list && <Waiting list={list} />}
        {movable && <Controls id={id} />}
      </header>
      <CatchBoundary getResetKey={() => id} errorComponent={Broken}>
        <Body />
      </CatchBoundary>
      <PaneDrop anchor={id} />
    </section>
  );
});
