import type { Cancel } from "../../../protocol/base/clock";

const CONTROLS = 'button, a[href], [role="option"], [role="menuitem"]';
/** Not every phone counts the taps of a double tap, so there it is told by time and place. */
const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PX = 30;

const controlAt = ({ target }: Event): Element | null => (target instanceof Element ? target.closest(CONTROLS) : null);

/**
 * A press can change the screen before it is over: a dialog opens or closes, or a row moves. This keeps the second half
 * of a double click, and the repeats of a held key, from pressing whatever is there by then.
 */
export function dropLeftoverPresses(): Cancel {
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  let lastTap: PointerEvent | undefined;
  let isSecondTap = false;
  let firstPressed: Element | null = null;
  let isLeftover = false;

  function onPointerDown(event: PointerEvent): void {
    isSecondTap =
      event.pointerType === "touch" &&
      lastTap !== undefined &&
      event.timeStamp - lastTap.timeStamp < DOUBLE_TAP_MS &&
      Math.hypot(event.clientX - lastTap.clientX, event.clientY - lastTap.clientY) < DOUBLE_TAP_PX;
    lastTap = event;
  }

  function onMouseDown(event: MouseEvent): void {
    const control = controlAt(event);
    // `detail` counts the clicks in a row.
    if (event.detail <= 1 && !isSecondTap) firstPressed = control;
    isLeftover = control !== firstPressed;
    // It must not move the focus either, or the next Enter would press the button.
    if (isLeftover) event.preventDefault();
  }

  function onClick(event: MouseEvent): void {
    // A click made with the keyboard has a count of 0.
    if (!isLeftover || event.detail === 0) return;
    isLeftover = false;
    event.preventDefault();
    event.stopPropagation();
  }

  function onKeyDown(event: KeyboardEvent): void {
    const pressable = event.key === "Enter" ? "button, input" : event.key === " " ? "button" : undefined;
    if (event.repeat && pressable && document.activeElement?.matches(pressable)) event.preventDefault();
  }

  addEventListener("pointerdown", onPointerDown, options);
  addEventListener("mousedown", onMouseDown, options);
  addEventListener("click", onClick, options);
  addEventListener("keydown", onKeyDown, options);
  return () => listening.abort();
}
