import { type ReactNode, useLayoutEffect, useRef } from "react";
import { createPortal, flushSync } from "react-dom";
import { catchFocus } from "../../state/focus";
import { closeOverlay } from "../../state/overlay";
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
 * A modal dialog around one text field, which keeps the focus. It leaves the page behind it untouched: Radix's dialog
 * sets inherited styles on the body, and restyling the whole terminal takes most of a frame.
 */
export function PaletteFrame({ title, opener, children }: Props): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const focusField = (): void => frame.current?.querySelector("input")?.focus();
    const onKeyDown = (event: KeyboardEvent): void => {
      if (isComposing(event) || event.defaultPrevented || (event.key !== "Escape" && event.key !== "Tab")) return;
      event.preventDefault();
      if (event.key === "Escape") close(opener);
      else focusField();
    };
    const onFocus = ({ target }: FocusEvent): void => {
      if (target instanceof Node && !frame.current?.contains(target)) focusField();
    };
    document.addEventListener("keydown", onKeyDown, true);
    document.addEventListener("focusin", onFocus);
    return () => {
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
