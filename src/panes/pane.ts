import type { ComponentType } from "react";
import type { Cancel } from "../../protocol/clock";
import type { Command } from "../commands/command";
import type { CursorList } from "../ui/lists/cursor-list";
import type { PaneId } from "../state/layout/layout";

export interface Pane {
  id: PaneId;
  /** Also the name of its ARIA region. */
  title: string;
  /** Follows "g". */
  key: string;
  /** Under /dashboard. */
  path: string;
  /** May be `lazy`. The frame shows a spinner meanwhile. */
  Body: ComponentType;
  /** Sits beside the title. */
  Summary?: ComponentType;
  /** The pane's own commands. They join the registry. */
  commands?: Command[];
  /** Runs for as long as the terminal is open, whether or not the pane is on screen. */
  start?: () => Cancel;
  /** The list that the cursor keys move through. */
  list?: Pick<CursorList<unknown>, "move" | "release" | "waiting$" | "cursor$">;
}
