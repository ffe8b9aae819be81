import { useValue } from "@legendapp/state/react";
import { Fragment, type ReactNode } from "react";
import { Group, Panel, Separator, useDefaultLayout } from "react-resizable-panels";
import { focusedPane$, layout$, type LayoutNode, maximised$, panesIn, type Split } from "../state/layout";
import { paneById } from ".";
import { PaneFrame } from "./PaneFrame";
import * as css from "./Workspace.css";

const nameOf = (node: LayoutNode): string => panesIn(node).join("-");

function SplitView({ split }: { split: Split }): ReactNode {
  const sizes = useDefaultLayout({ id: `mintwire-${nameOf(split)}`, storage: localStorage });
  return (
    <Group orientation={split.direction} defaultLayout={sizes.defaultLayout} onLayoutChanged={sizes.onLayoutChanged}>
      {split.children.map(({ node, size }, index) => (
        <Fragment key={nameOf(node)}>
          {index > 0 && <Separator className={css.separator} aria-label="Resize panes" />}
          <Panel id={nameOf(node)} defaultSize={`${size}%`} minSize={split.direction === "horizontal" ? 220 : 80}>
            <NodeView node={node} />
          </Panel>
        </Fragment>
      ))}
    </Group>
  );
}

function NodeView({ node }: { node: LayoutNode }): ReactNode {
  return typeof node === "string" ? (
    <PaneFrame key={node} pane={paneById(node)} />
  ) : (
    <SplitView key={nameOf(node)} split={node} />
  );
}

export function Workspace(): ReactNode {
  const shown = useValue(() => (maximised$.get() ? focusedPane$.get() : layout$.get()));
  return (
    <main className={css.workspace}>
      <NodeView node={shown} />
    </main>
  );
}
