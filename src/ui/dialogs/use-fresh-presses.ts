import { type DOMAttributes, useRef, useState } from "react";

/** Not every phone counts the taps of a double tap, so there it is told by time. */
const DOUBLE_TAP_MS = 400;

/** Handlers for a dialog's frame. They drop what is left of the press that opened it, so that it presses no button. */
export function useFreshPresses(): DOMAttributes<HTMLElement> {
  const [shownAt] = useState(() => performance.now());
  const isLeftOver = useRef(true);
  const isEarlyTap = useRef(false);
  return {
    onPointerDownCapture({ pointerType, timeStamp }) {
      isEarlyTap.current = pointerType === "touch" && timeStamp - shownAt < DOUBLE_TAP_MS;
    },
    onMouseDownCapture(event) {
      // `detail` counts the clicks in a row, so 1 means that they began in this dialog.
      if (event.detail <= 1 && !isEarlyTap.current) isLeftOver.current = false;
      // It must not move the focus either, or the next Enter would press the button.
      if (isLeftOver.current) event.preventDefault();
    },
    onClickCapture(event) {
      // A click made with the keyboard has a count of 0.
      if (!isLeftOver.current || event.detail === 0 || (event.detail === 1 && !isEarlyTap.current)) return;
      event.preventDefault();
      event.stopPropagation();
    },
    onKeyDownCapture(event) {
      if (!event.repeat || !(event.target instanceof Element) || event.target.matches("textarea")) return;
      if (event.key === "Enter" || (event.key === " " && event.target.matches("button"))) event.preventDefault();
    },
  };
}
