import type { ReactElement } from "react";
import { value } from "../value";

/** The dialog that is open over the panes. While there is one, no key runs a command. */
export const overlay$ = value<ReactElement | null>(null);

export const openOverlay = (dialog: ReactElement): void => overlay$.set(dialog);
export const closeOverlay = (): void => overlay$.set(null);
