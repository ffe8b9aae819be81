import hotkeys from "hotkeys-js";
import { toast } from "sonner";
import { type Cancel, systemClock } from "../../protocol/clock";
import { restoreFocus } from "../state/focus";
import { overlay$ } from "../state/overlay";
import { KeyResolver } from "./key-resolver";
import { commands, keysOf } from "./registry";
import { strokeOf } from "./strokes";

const TEXT_FIELDS =
  'input:not([type="checkbox"], [type="radio"], [type="button"]), textarea, select, [contenteditable]';
const MODALS = '[role="dialog"], [role="alertdialog"], [role="menu"]';
/** Controls that have their own use for Enter, Space and the arrows. */
const CONTROLS = 'button, a[href], input, summary, video, [role="separator"], [data-sonner-toaster]';
const CONTROL_KEYS = /^(enter|space|home|end|arrow\w+)$/;
const IME_KEY_CODE = 229;

export const resolver = new KeyResolver({ commands: () => commands, keysOf }, systemClock, (command) =>
  toast.info(command.unavailable?.(), { id: "unavailable", duration: 2_500 }),
);

function onKeyDown(event: KeyboardEvent): void {
  const stroke = strokeOf(event);
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- Safari's Enter that ends a composition has no other mark
  if (stroke === null || event.isComposing || event.keyCode === IME_KEY_CODE || event.defaultPrevented) return;
  // A dialog that was asked for a moment ago may not be on screen yet.
  if (overlay$.peek() !== null || document.querySelector(MODALS)) return resolver.reset();
  const target = event.target instanceof Element ? event.target : document.body;
  const typing = target.closest(TEXT_FIELDS) !== null;
  if (typing && stroke === "escape") return restoreFocus();
  if (resolver.prefix$.peek() === null && CONTROL_KEYS.test(stroke) && target.closest(CONTROLS)) return;
  if (resolver.press(stroke, { repeat: event.repeat, typing })) event.preventDefault();
}

/** hotkeys-js delivers every key; its own matching loses overlapping presses, so ours decides what they mean. */
export function listenToKeys(): Cancel {
  const forget = (): void => resolver.reset();
  hotkeys.filter = () => true;
  hotkeys("*", onKeyDown);
  addEventListener("pointerdown", forget);
  addEventListener("blur", forget);
  return () => {
    hotkeys.unbind("*");
    removeEventListener("pointerdown", forget);
    removeEventListener("blur", forget);
  };
}
