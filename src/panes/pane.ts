import type { LucideIcon } from "lucide-react";
import type { ComponentType } from "react";
import type { Cancel } from "../../protocol/base/clock";
import type { Command } from "../commands/command";
import type { PaletteItem } from "../commands/registry";
import type { Side } from "../state/layout/tree";
import type { Target } from "../state/trading/target";
import type { PaneId } from "../ui/focus";
import type { CursorList } from "../ui/lists/cursor-list";

export interface Pane {
  id: PaneId;
  /** Also the name of its ARIA region. */
  title: string;
  /** The key that focuses the pane, after "g". */
  key: string;
  /** Under /dashboard. */
  path: string;
  Icon: LucideIcon;
  /** Its place in the navigation, lowest first. The first five are a phone's tabs. */
  navigationOrder: number;
  /** May be `lazy`. The frame shows a spinner meanwhile. */
  Body: ComponentType;
  /** Sits beside the title. */
  Summary?: ComponentType;
  /** The pane's own commands. They join the registry. */
  commands?: Command[];
  /** The pane's items that the palette can find. */
  paletteItems?: () => PaletteItem[];
  /** Runs for as long as the terminal is open, whether or not the pane is on screen. */
  start?: () => Cancel;
  /** What trade keys act on while it has the focus. It must be on screen, and change only by the user's hand. */
  target?: () => Target | undefined;
  /** For a pane with lists side by side: the step to the next of them, which comes before the next pane. */
  stepWithin?: (side: Side) => (() => void) | undefined;
  /** The list that the cursor keys move through. */
  list?: Pick<CursorList<unknown>, "move" | "release" | "waiting$" | "cursor$">;
}
