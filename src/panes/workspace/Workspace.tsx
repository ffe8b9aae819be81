import { useValue } from "@legendapp/state/react";
import { Fragment, type ReactNode, useEffect } from "react";
import { Group, type Layout, Panel, Separator, useGroupRef } from "react-resizable-panels";
import { activeRoot, editLayout, maximised$, visitor$ } from "../../state/layout/layout";
import { type LayoutNode, nameOfNode, setShares, type Split } from "../../state/layout/tree";
import { smallScreen$ } from "../../state/screen";
import { catchFocus, focusedPane$, restoreFocus } from "../../ui/focus";
import { dialogs } from "./layout-commands";
import { PaneFrame } from "./PaneFrame";
import * as css from "./Workspace.css";

const SMALLEST_PX = { horizontal: 160, vertical: 72 };

/** After a drag the keys belong to the pane again; someone who tabbed here keeps the arrows. */
function Handle(): ReactNode {
  return (
    <Separator className={css.separator} aria-label="Resize panes" disableDoubleClick onPointerUp={restoreFocus} />
  );
}

function SplitView({ split }: { split: Split }): ReactNode {
  const group = useGroupRef();
  const maximised = useValue(() => maximised$.get());
  const sizes = JSON.stringify(Object.fromEntries(split.children.map(({ node, size }) => [nameOfNode(node), size])));
  useEffect(() => void group.current?.setLayout(JSON.parse(sizes) as Layout), [group, sizes]);
  return (
    <Group
      groupRef={group}
      orientation={split.direction}
      disabled={maximised}
      defaultLayout={JSON.parse(sizes) as Layout}
      onLayoutChanged={(dragged, { isUserInteraction }) => {
        if (isUserInteraction)
          editLayout((root) => setShares(root, split, ({ node, size }) => dragged[nameOfNode(node)] ?? size));
      }}
    >
      {split.children.map(({ node }, index) => (
        <Fragment key={nameOfNode(node)}>
          {index > 0 && <Handle />}
          <Panel id={nameOfNode(node)} minSize={SMALLEST_PX[split.direction]}>
            <NodeView node={node} />
          </Panel>
        </Fragment>
      ))}
    </Group>
  );
}

function NodeView({ node }: { node: LayoutNode }): ReactNode {
  if (typeof node === "string") return <PaneFrame key={node} id={node} />;
  return (
    <SplitView key={`${node.direction} ${node.children.map((child) => nameOfNode(child.node)).join()}`} split={node} />
  );
}

/** A pane that is not in the layout opens outside its splits, so that opening or closing it resets no other pane. */
function Panes(): ReactNode {
  const root = useValue(activeRoot);
  const visitor = useValue(() => visitor$.get());
  const maximised = useValue(() => maximised$.get());
  useEffect(catchFocus, [root, visitor, maximised]);
  return (
    <main className={css.workspace} data-maximised={maximised}>
      <Group className={css.panes} disabled={maximised}>
        <Panel id="layout" minSize="30%">
          <NodeView node={root} />
        </Panel>
        {visitor && (
          <>
            <Handle />
            <Panel id="visitor" defaultSize={Math.min(640, Math.max(400, innerWidth * 0.28))} minSize={300}>
              <NodeView node={visitor} />
            </Panel>
          </>
        )}
      </Group>
    </main>
  );
}

function OnePane(): ReactNode {
  return (
    <main className={css.workspace}>
      <NodeView node={useValue(() => focusedPane$.get())} />
    </main>
  );
}

export function Workspace(): ReactNode {
  useEffect(() => dialogs.preload(), []);
  return useValue(() => smallScreen$.get()) ? <OnePane /> : <Panes />;
}
