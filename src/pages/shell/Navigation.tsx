import { useValue } from "@legendapp/state/react";
import type { MouseEvent, ReactNode } from "react";
import { paneById, panes } from "../../panes";
import { dragHandleOf } from "../../panes/workspace/PaneDrop";
import { focusPane } from "../../state/layout/focus";
import { unreadCount$ } from "../../state/inbox";
import { positionCount } from "../../state/trading/positions";
import { drawerOpen$, navigationOpen$ } from "../../state/layout/sidebars";
import { afterFirstPaint } from "../../ui/after-first-paint";
import { focusedPane$, type PaneId } from "../../ui/focus";
import { grow } from "../../ui/styles/layout.css";
import { CommandKeys } from "../../commands/controls/CommandKeys";
import * as css from "./Navigation.css";
import { badge } from "./shell.css";

type Shape = "rail" | "open" | "drawer" | "tabs";

const TABS = 5;
const navigationIds = panes.toSorted((a, b) => a.navigationOrder - b.navigationOrder).map(({ id }) => id);

function countOn(id: PaneId, shape: Shape): number {
  if (id === "messages") return unreadCount$.get();
  // A small screen has no portfolio sidebar to carry this count.
  return id === "positions" && shape === "tabs" ? (positionCount() ?? 0) : 0;
}

function PaneLink({ id, shape }: { id: PaneId; shape: Shape }): ReactNode {
  const { title, path, Icon } = paneById(id);
  const current = useValue(() => focusedPane$.get() === id);
  const count = useValue(() => countOn(id, shape));
  const go = (event: MouseEvent): void => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    drawerOpen$.set(false);
    focusPane(id);
  };
  return (
    <a
      href={`/dashboard/${path}`}
      className={css.link({ shape })}
      aria-label={count > 0 ? `${title}, ${count} ${id === "messages" ? "unread" : "open"}` : title}
      aria-current={current ? "page" : undefined}
      title={shape === "rail" ? title : undefined}
      onClick={go}
      {...dragHandleOf(id)}
    >
      <Icon size={18} />
      {shape !== "rail" && <span className={shape === "tabs" ? undefined : grow}>{title}</span>}
      {count > 0 && (
        <span className={shape === "rail" || shape === "tabs" ? css.corner : undefined}>
          <span className={badge}>{count > 99 ? "99+" : count}</span>
        </span>
      )}
      {shape === "open" && (
        <span className={css.keys}>
          <CommandKeys id={`go.${id}`} />
        </span>
      )}
    </a>
  );
}

function Links({ shape }: { shape: Shape }): ReactNode {
  const ids = navigationIds.slice(0, shape === "tabs" ? TABS : undefined);
  return (
    <nav className={css.navigation({ shape })} aria-label={shape === "tabs" ? "Trading" : "Main"}>
      {ids.map((id) => (
        <PaneLink key={id} id={id} shape={shape} />
      ))}
    </nav>
  );
}

export function SideNavigation(): ReactNode {
  return <Links shape={useValue(() => navigationOpen$.get()) ? "open" : "rail"} />;
}

const drawer = afterFirstPaint(() => import("./Drawer"));

/** Tabs for the panes that trading moves between, and a drawer for all of them. */
export function PhoneNavigation(): ReactNode {
  const loaded = useValue(drawer);
  return (
    <>
      <Links shape="tabs" />
      {loaded && (
        <loaded.Drawer>
          <Links shape="drawer" />
        </loaded.Drawer>
      )}
    </>
  );
}
