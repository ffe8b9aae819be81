import { createElement, type ReactElement } from "react";
import { closeOverlay, openOverlay, overlay$ } from "./overlay";
import { DialogFailure } from "./DialogFailure";

interface LazyDialogs<Module> {
  preload: () => void;
  open: (render: (dialogs: Module) => ReactElement) => void;
}

const Loading = (): null => null;
let standIn: { element: ReactElement; giveUp: () => void } | undefined;

export const isLoadingDialog = (): boolean => overlay$.peek()?.type === Loading;

/** Lets the user give up on a dialog whose code never arrives, which would otherwise block every key. */
export function cancelLoadingDialog(): void {
  if (overlay$.peek() === standIn?.element) standIn.giveUp();
}

/**
 * An overlay stands in while the code loads, and stays if it cannot be loaded, so that what is typed for the dialog
 * runs no command.
 */
export function openWhenLoaded(dialog: Promise<ReactElement>, onGiveUp?: () => void): void {
  const giveUp = (): void => {
    closeOverlay();
    onGiveUp?.();
  };
  const show = (element: ReactElement): void => {
    standIn = { element, giveUp };
    openOverlay(element);
  };
  const waiting = createElement(Loading);
  show(waiting);
  dialog.then(
    (loaded) => overlay$.peek() === waiting && openOverlay(loaded),
    () => overlay$.peek() === waiting && show(createElement(DialogFailure, { onClose: giveUp })),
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
