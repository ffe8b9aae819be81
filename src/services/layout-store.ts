import { QueryObserver } from "@tanstack/react-query";
import { type Cancel, together } from "../../protocol/base/clock";
import { connection$ } from "../state/connection";
import { receiveLayouts, layouts$, layoutsEdited } from "../state/layout/layout";
import { PRESET_LAYOUTS, readLayouts, toDocument } from "../state/layout/saved-layouts";
import type { PaneId } from "../ui/focus";
import { value } from "../ui/value";
import { documentQuery, saveDocument } from "./documents";
import { queryClient } from "./queries";

export type LayoutFault = "damaged" | "unread" | "unsaved";
export const layoutFault$ = value<LayoutFault | null>(null);

/** Nothing is stored before the stored layouts have been read, or over ones that could not be. */
let mayStore = false;
let storing = false;
let lastText: string | null | undefined;

/** Stores the layouts as they are now. Changes made meanwhile follow in one more request. */
export async function storeLayouts(): Promise<void> {
  if (storing) return;
  mayStore = storing = true;
  try {
    for (let sent; sent !== layouts$.peek();) {
      sent = layouts$.peek();
      await saveDocument("layouts", toDocument(sent));
      lastText = JSON.stringify(toDocument(sent));
    }
    layoutFault$.set(null);
  } catch {
    layoutFault$.set("unsaved");
  }
  storing = false;
}

export const fetchLayoutsAgain = (): Promise<void> => queryClient.resetQueries({ queryKey: ["documents", "layouts"] });

function receive(text: string | null, paneIds: readonly PaneId[]): void {
  // This tab's own changes are newer than anything that the server can tell it.
  if (storing || layoutFault$.peek() === "unsaved" || text === lastText) return;
  const firstOfAll = lastText === undefined && text === null;
  const layouts = text === null ? PRESET_LAYOUTS : readLayouts(text, paneIds);
  lastText = text;
  mayStore = layouts !== null;
  layoutFault$.set(layouts ? null : "damaged");
  if (!firstOfAll) receiveLayouts(layouts ?? PRESET_LAYOUTS);
  else if (layouts$.peek() !== PRESET_LAYOUTS) void storeLayouts();
}

/** Keeps the layouts in sync with the user's stored document, in every tab. */
export function followLayouts(paneIds: readonly PaneId[]): Cancel {
  const observer = new QueryObserver(queryClient, documentQuery("layouts"));
  return together(
    observer.subscribe(({ data, failureCount, isFetching }) => {
      if (data !== undefined && !isFetching) receive(data, paneIds);
      else if (failureCount > 0 && lastText === undefined) layoutFault$.set("unread");
    }),
    layoutsEdited.listen(() => void (mayStore && storeLayouts())),
    connection$.onChange((state) => state === "connected" && layoutFault$.peek() === "unsaved" && void storeLayouts()),
  );
}
