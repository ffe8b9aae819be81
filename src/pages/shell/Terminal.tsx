import { useValue } from "@legendapp/state/react";
import { useLocation, useNavigate } from "@tanstack/react-router";
import { type ReactNode, useEffect } from "react";
import { listenToKeys } from "../../commands/keyboard";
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
  const path = useLocation({ select: ({ pathname }) => pathname.split("/")[2] });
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
  return useValue(() => overlay$.get());
}

function PaneRoute(): null {
  usePaneRoute();
  return null;
}

export function Terminal(): ReactNode {
  useEffect(() => {
    const stops = [...panes.map((pane) => pane.start?.()), startLiveData()];
    return () => stops.forEach((stop) => stop?.());
  }, []);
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
