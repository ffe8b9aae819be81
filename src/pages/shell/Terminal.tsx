import { useValue } from "@legendapp/state/react";
import { useNavigate, useParams } from "@tanstack/react-router";
import { type ReactNode, useEffect } from "react";
import { listenToKeys } from "../../commands/keyboard";
import { KeyHelp } from "../../commands/KeyHelp";
import { Palette } from "../../commands/palette/Palette";
import { paneById, panes } from "../../panes";
import { wentToPane } from "../../panes/navigation";
import { Workspace } from "../../panes/Workspace";
import { startLiveData } from "../../services/live-data";
import { focusPane } from "../../state/focus";
import type { PaneId } from "../../state/layout";
import { overlay$ } from "../../state/overlay";
import * as css from "./shell.css";
import { StatusBar } from "./StatusBar";
import { TopBar } from "./TopBar";

/** A path that the terminal itself put in the address bar, and so need not act on. */
let ownPath: string | undefined;

function usePaneRoute(): void {
  const path = useParams({ strict: false })._splat;
  const navigate = useNavigate();
  useEffect(() => {
    const show = (id: PaneId): void => {
      ownPath = paneById(id).path;
      void navigate({ to: "/dashboard/$", params: { _splat: ownPath }, replace: true });
    };
    const pane = panes.find((candidate) => candidate.path === path);
    if (!pane) show("feed");
    else if (path !== ownPath) focusPane(pane.id);
    return wentToPane.listen(show);
  }, [path, navigate]);
}

function Overlay(): ReactNode {
  const overlay = useValue(() => overlay$.get());
  if (overlay === "help") return <KeyHelp />;
  return overlay && <Palette key={overlay} coinsOnly={overlay === "find"} />;
}

function PaneRoute(): null {
  usePaneRoute();
  return null;
}

export function Terminal(): ReactNode {
  useEffect(startLiveData, []);
  useEffect(listenToKeys, []);
  return (
    <div className={css.shell}>
      <TopBar />
      <Workspace />
      <StatusBar />
      <Overlay />
      <PaneRoute />
    </div>
  );
}
