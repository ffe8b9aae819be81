import { useValue } from "@legendapp/state/react";
import { Fragment, type ReactNode, useEffect, useRef } from "react";
import { Group, type Layout, Panel, Separator, useGroupRef } from "react-resizable-panels";
import { together } from "../../../protocol/base/clock";
import { activeRoot, editLayout, maximised$, visitors$ } from "../../state/layout/layout";
import { columnsIn, type LayoutNode, nameOfNode, setShares, type Split } from "../../state/layout/tree";
import { smallScreen$ } from "../../state/screen";
import { catchFocus, elementOf, focusedPane$, type PaneId, restoreFocus } from "../../ui/focus";
import { dialogs } from "./layout-commands";
import { PaneFrame } from "./PaneFrame";
import * as css from "./Workspace.css";

/** Any narrower, and a card's figures overlap. */
const NARROWEST_PX = 280;
const LOWEST_PX = 72;
const HANDLE_PX = 6;

/** Developer is read beside the lists that it follows, so it takes less of their room than the others do. */
function visitorWidth(visitors: readonly PaneId[]): number {
  if (visitors[0] === "developer") return Math.max(340, innerWidth * 0.2);
  return Math.min(640, Math.max(400, innerWidth * 0.28));
}

const leastWidthOf = (node: LayoutNode): number => columnsIn(node) * (NARROWEST_PX + HANDLE_PX) - HANDLE_PX;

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
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const apply = (): void => void group.current?.setLayout(JSON.parse(sizes) as Layout);
    apply();
    // Shares that gave way to a pane's least width come back when there is room again.
    let frame = 0;
    const observer = new ResizeObserver(() => {
      cancelAnimationFrame(frame);
      frame = requestAnimationFrame(apply);
    });
    if (element.current) observer.observe(element.current);
    return () => {
      observer.disconnect();
      cancelAnimationFrame(frame);
    };
  }, [group, sizes]);
  return (
    <Group
      groupRef={group}
      elementRef={element}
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
          <Panel id={nameOfNode(node)} minSize={split.direction === "horizontal" ? leastWidthOf(node) : LOWEST_PX}>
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

/** A layout that does not fit scrolls sideways, and the keys must never act on a pane that is out of sight. */
function reveal(): void {
  elementOf(focusedPane$.peek())?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

/** A pane that is not in the layout opens outside its splits, so that opening or closing it resets no other pane. */
function Panes(): ReactNode {
  const root = useValue(activeRoot);
  const visitors = useValue(() => visitors$.get());
  const maximised = useValue(() => maximised$.get());
  useEffect(catchFocus, [root, visitors, maximised]);
  const scroller = useRef<HTMLDivElement>(null);
  useEffect(reveal, [root, maximised]);
  useEffect(() => {
    const observer = new ResizeObserver(reveal);
    if (scroller.current) observer.observe(scroller.current);
    return together(focusedPane$.onChange(reveal), () => observer.disconnect());
  }, []);
  return (
    <main className={css.workspace} data-maximised={maximised}>
      <Group className={css.panes} disabled={maximised}>
        <Panel id="layout" minSize="30%">
          <div ref={scroller} className={css.sideways}>
            <div className={css.layout} style={{ minWidth: leastWidthOf(root) }}>
              <NodeView node={root} />
            </div>
          </div>
        </Panel>
        {visitors.length > 0 && (
          <>
            <Handle />
            <Panel id="visitor" defaultSize={visitorWidth(visitors)} minSize={300}>
              <Group orientation="vertical" disabled={maximised}>
                {visitors.map((visitor, index) => (
                  <Fragment key={visitor}>
                    {index > 0 && <Handle />}
                    <Panel id={visitor} minSize={LOWEST_PX}>
                      <NodeView node={visitor} />
                    </Panel>
                  </Fragment>
                ))}
              </Group>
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
