import { CircleAlert, CircleCheck, Info, LoaderCircle, TriangleAlert } from "lucide-react";
import type { CSSProperties, FocusEvent, PointerEvent, ReactNode } from "react";
import { Toaster } from "sonner";
import { button } from "../controls/controls.css";
import { spinning } from "../feedback/feedback.css";
import * as css from "./Toasts.css";

export { dismissToast, showToast } from "./toast-replacing";

/** Between the buttons at the two ends of the top bar. */
const PHONE_OFFSET = { top: 2, left: 42, right: 86 };
const SHOWN_MS = 5_000;
const icons = {
  success: <CircleCheck size={16} />,
  error: <CircleAlert size={16} />,
  warning: <TriangleAlert size={16} />,
  info: <Info size={16} />,
  loading: <LoaderCircle size={16} className={spinning} />,
};
const { toast, title, description, content, icon } = css;
const classNames = { toast, title, description, content, icon, actionButton: button({ scale: "small" }) };

/** Sonner pauses its timers only while it is hovered, so the focus is reported to it as a pointer. */
function setPaused(within: Element, paused: boolean): void {
  const event = new MouseEvent(paused ? "mousemove" : "mouseout", { bubbles: true });
  within.querySelector("[data-sonner-toaster]")?.dispatchEvent(event);
}

function onFocus(event: FocusEvent): void {
  // Sonner would note where the focus came from and force it back there, undoing a key that had since chosen another pane.
  event.stopPropagation();
  setPaused(event.currentTarget, true);
}

/** A tap counts as hovering, and nothing would end it. */
function onPointerUp({ pointerType, currentTarget }: PointerEvent): void {
  if (pointerType === "touch") setTimeout(() => setPaused(currentTarget, false), SHOWN_MS);
}

export function Toasts(): ReactNode {
  return (
    <div
      onFocusCapture={onFocus}
      onBlur={({ currentTarget }) => setPaused(currentTarget, false)}
      onPointerUp={onPointerUp}
    >
      <Toaster
        position="top-center"
        offset={3}
        mobileOffset={PHONE_OFFSET}
        // The key belongs to a command, which the user can remap.
        hotkey={[]}
        customAriaLabel="Notifications"
        className={css.toaster}
        style={{ "--width": css.width } as CSSProperties}
        visibleToasts={1}
        gap={12}
        duration={SHOWN_MS}
        icons={icons}
        toastOptions={{ unstyled: true, classNames }}
      />
    </div>
  );
}
