import { createElement, Fragment, type ReactElement } from "react";
import { toast } from "sonner";
import { closeOverlay, openOverlay } from "../state/overlay";

interface LazyDialogs<Module> {
  preload: () => void;
  open: (render: (dialogs: Module) => ReactElement) => void;
}

/** Keeps dialogs out of the first paint. Once loaded they open at once, so that no key typed into them is lost. */
export function lazyDialogs<Module>(load: () => Promise<Module>): LazyDialogs<Module> {
  let loaded: Module | undefined;
  const fetchOnce = async (): Promise<Module> => (loaded ??= await load());
  return {
    preload: () => void fetchOnce().catch(() => undefined),
    open(render) {
      if (loaded) return openOverlay(render(loaded));
      // An empty overlay, so that what is typed meanwhile runs no command.
      openOverlay(createElement(Fragment));
      fetchOnce().then(
        (dialogs) => openOverlay(render(dialogs)),
        () => {
          closeOverlay();
          toast.error("The dialog could not be loaded", { description: "Check the connection, and reload the page." });
        },
      );
    },
  };
}
