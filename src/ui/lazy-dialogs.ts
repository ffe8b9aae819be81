import { createElement, type ReactElement } from "react";
import { closeOverlay, openOverlay, overlay$ } from "../state/overlay";
import { toast } from "./toast";

interface LazyDialogs<Module> {
  preload: () => void;
  open: (render: (dialogs: Module) => ReactElement) => void;
}

const Loading = (): null => null;

/** Code that never arrives must not hold every key for good. */
export function cancelLoadingDialog(): void {
  if (overlay$.peek()?.type === Loading) closeOverlay();
}

/** An empty overlay stands in while the code loads, so that what is typed meanwhile runs no command. */
export function openWhenLoaded(dialog: Promise<ReactElement>): void {
  const waiting = createElement(Loading);
  openOverlay(waiting);
  dialog.then(
    (loaded) => overlay$.peek() === waiting && openOverlay(loaded),
    () => {
      if (overlay$.peek() === waiting) closeOverlay();
      toast.error("The dialog could not be loaded", { description: "Check the connection, and reload the page." });
    },
  );
}

/** Keeps dialogs out of the first paint. Once loaded they open at once, so that no key typed into them is lost. */
export function lazyDialogs<Module>(load: () => Promise<Module>): LazyDialogs<Module> {
  let loaded: Module | undefined;
  const fetchOnce = async (): Promise<Module> => (loaded ??= await load());
  return {
    preload: () => void fetchOnce().catch(() => undefined),
    open(render) {
      if (loaded) return openOverlay(render(loaded));
      openWhenLoaded(fetchOnce().then(render));
    },
  };
}
