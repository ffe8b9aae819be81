import { QueryObserver } from "@tanstack/react-query";
import { type Cancel, together } from "../../../protocol/base/clock";
import { messageOf } from "../../../protocol/base/errors";
import { connection$ } from "../../state/connection";
import { receiveLayouts, layouts$, layoutsEdited } from "../../state/layout/layout";
import {
  type LayoutList,
  mergeLayouts,
  PRESET_LAYOUTS,
  readLayouts,
  toDocument,
} from "../../state/layout/saved-layouts";
import type { PaneId } from "../../ui/focus";
import { value } from "../../ui/value";
import { changeDocument, documentQuery } from "./documents";
import { queryClient } from "../queries";

export type LayoutFault = "damaged" | "unread" | "unsaved";
export const layoutFault$ = value<LayoutFault | null>(null);
/** Why the last try at storing failed. */
export const unsavedCause$ = value("");

let paneIds: readonly PaneId[] = [];
/** The layouts before this tab's unstored changes. */
let base = PRESET_LAYOUTS;
/** Nothing is stored before the stored layouts have been read, or over ones that could not be. */
let mayStore = false;
let storing: Promise<boolean> | undefined;
let lastText: string | null | undefined;

const read = (text: string | null): LayoutList | null => (text === null ? PRESET_LAYOUTS : readLayouts(text, paneIds));

async function storeChanges(): Promise<boolean> {
  const replacesDamaged = layoutFault$.peek() === "damaged";
  try {
    let mine: LayoutList;
    let text: string;
    do {
      const sent = (mine = layouts$.peek());
      text = await changeDocument("layouts", (storedText) => {
        const stored = read(storedText);
        if (stored) return toDocument(mergeLayouts({ base, mine: sent, stored }));
        if (replacesDamaged) return toDocument(sent);
        mayStore = false;
        throw new Error("Your stored layouts are damaged.");
      });
      base = mine;
    } while (mine !== layouts$.peek());
    layoutFault$.set(null);
    if (text === JSON.stringify(toDocument(mine))) lastText = text;
    else show(text);
    return true;
  } catch (error) {
    unsavedCause$.set(messageOf(error));
    layoutFault$.set(mayStore ? "unsaved" : "damaged");
    return false;
  }
}

/** Stores this tab's changes, and those made meanwhile, beside any from other browsers. Says whether that worked. */
export function storeLayouts(): Promise<boolean> {
  mayStore = true;
  return (storing ??= storeChanges().finally(() => (storing = undefined)));
}

/** Whether the changes just made have reached the server. */
export const layoutsStored = async (): Promise<boolean> => (await storing) ?? false;

export const fetchLayoutsAgain = (): Promise<void> => queryClient.resetQueries({ queryKey: ["documents", "layouts"] });

function show(text: string | null): void {
  const firstOfAll = lastText === undefined && text === null;
  const layouts = read(text);
  lastText = text;
  base = layouts ?? PRESET_LAYOUTS;
  mayStore = layouts !== null;
  layoutFault$.set(layouts ? null : "damaged");
  if (!firstOfAll) receiveLayouts(base);
  else if (layouts$.peek() !== PRESET_LAYOUTS) void storeLayouts();
}

function receive(text: string | null): void {
  // While this tab has changes to store, the stored layouts reach it through that save.
  if (!storing && layoutFault$.peek() !== "unsaved" && text !== lastText) show(text);
}

/** Keeps the layouts in sync with the user's stored document, in every tab. */
export function followLayouts(knownPanes: readonly PaneId[]): Cancel {
  paneIds = knownPanes;
  const observer = new QueryObserver(queryClient, documentQuery("layouts"));
  return together(
    observer.subscribe(({ data, failureCount, isFetching }) => {
      if (data !== undefined && !isFetching) receive(data);
      else if (failureCount > 0 && lastText === undefined) layoutFault$.set("unread");
    }),
    layoutsEdited.listen(() => void (mayStore && storeLayouts())),
    connection$.onChange((state) => state === "connected" && layoutFault$.peek() === "unsaved" && void storeLayouts()),
  );
}
