import { QueryObserver } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { type Cancel, together } from "../../../protocol/base/clock";
import type { Position } from "../../../protocol/trading/position";
import { onMessage } from "../../services/socket-messages";
import { queryClient } from "../../services/queries";
import { strategiesQuery } from "../../services/trading/strategies";
import { automation$, strategies$ } from "../../state/trading/automation";
import { CursorList } from "../../ui/lists/cursor-list";

export interface Row {
  /** Unique in the whole pane. */
  id: string;
  /** What the palette calls it. */
  name: string;
  /** What it is drawn from. The row is redrawn when this changes. */
  data: unknown;
  draw(selected: boolean): ReactNode;
  open?: () => void;
  remove?: () => void;
  edit?: () => void;
  replay?: () => void;
  /** Pauses it, or resumes it. */
  pause?: () => void;
  /** The position that commands on exits and resting orders act on. */
  position?: Position;
}

/** One cursor runs through every section of the pane. */
export const rowList = new CursorList<Row>((row) => row.id);

export function followAutomations(): Cancel {
  strategies$.set(queryClient.getQueryData(strategiesQuery.queryKey) ?? null);
  return together(
    onMessage("automation", ({ data }) => automation$.set(data)),
    new QueryObserver(queryClient, strategiesQuery).subscribe(({ data }) => strategies$.set(data ?? null)),
  );
}
