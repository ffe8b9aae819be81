import { type ReactNode, useLayoutEffect, useRef } from "react";
import { createPortal, flushSync } from "react-dom";
import { closeOverlay } from "../../ui/dialogs/overlay";
import { catchFocus } from "../../ui/focus";
import { isComposing } from "../strokes";
import * as css from "./Palette.css";

interface Props {
  title: string;
  /** What had the focus as the palette opened. */
  opener: Element | null;
  children: ReactNode;
}

/** The focus goes back at once, or the next letters meant for a text field would be commands. */
function close(opener: Element | null): void {
  flushSync(closeOverlay);
  if (opener instanceof HTMLElement) opener.focus();
  catchFocus();
}

/**
 * A modal dialog around one text field, which keeps the focus. It changes no style of the page behind: Radix's dialog
 * sets inherited styles on the body, and restyling the whole terminal takes most of a frame.
 */
export function PaletteFrame({ title, opener, children }: Props): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const focusField = (): void => frame.current?.querySelector("input")?.focus();
    // A prompt to sign in again may open on top, with a focus trap of its own.
    const isCovered = (): boolean =>
      (document.activeElement?.closest('[role="dialog"]') ?? frame.current) !== frame.current;
    const onKeyDown = (event: KeyboardEvent): void => {
      if (isCovered()) return;
      if (isComposing(event) || event.defaultPrevented || (event.key !== "Escape" && event.key !== "Tab")) return;
      event.preventDefault();
      if (event.key === "Escape") close(opener);
      else focusField();
    };
    const onFocus = ({ target }: FocusEvent): void => {
      if (target instanceof Node && !frame.current?.contains(target) && !isCovered()) focusField();
    };
    // Not every screen reader honours aria-modal. Toasts are still announced.
    const behind = [...(document.getElementById("root")?.children ?? [])].filter(
      ({ firstElementChild }) => !firstElementChild?.matches("section[aria-live]"),
    );
    behind.forEach((element) => element.setAttribute("aria-hidden", "true"));
    document.addEventListener("keydown", onKeyDown, true);
    document.addEventListener("focusin", onFocus);
    return () => {
      behind.forEach((element) => element.removeAttribute("aria-hidden"));
      document.removeEventListener("keydown", onKeyDown, true);
      document.removeEventListener("focusin", onFocus);
    };
  }, [opener]);
  return createPortal(
    <>
      <div className={css.scrim} onMouseDown={(event) => event.preventDefault()} onClick={() => close(opener)} />
      <div ref={frame} className={css.frame} role="dialog" aria-modal aria-label={title} tabIndex={-1}>
        {children}
      </div>
    </>,
    document.body,
  );
}
