import hotkeys from "hotkeys-js";
import { type Cancel, systemClock, together } from "../../protocol/base/clock";
import { noteKeyPress } from "../services/socket-messages";
import { queryClient } from "../services/queries";
import { overlay$ } from "../ui/dialogs/overlay";
import { cancelLoadingDialog } from "../ui/dialogs/lazy-dialogs";
import { restoreFocus } from "../ui/focus";
import { toast } from "../ui/toasts/toast";
import { registerSavedLines } from "./order-line/saved-lines";
import { allCommands, keymap$, keysOf } from "./registry";
import { dialogs } from "./definitions/general";
import { KeyResolver } from "./key-resolver";
import { followKeymap, stored$ } from "./keymap/store";
import { coinIndexQuery } from "./order-line/context";
import { loadPalette } from "./palette/Palette";
import { isComposing, strokeOf } from "./strokes";

const TEXT_FIELDS =
  'input:not([type="checkbox"], [type="radio"], [type="button"]), textarea, select, [contenteditable]';
const MODALS = '[role="dialog"], [role="alertdialog"], [role="menu"]';
/** Controls that have their own use for Enter, Space and the arrows. */
const CONTROLS = 'button, a[href], input, summary, video, [role="separator"], [data-sonner-toaster]';
const CONTROL_KEYS = /^(enter|space|home|end|arrow\w+)$/;

const areKnown = (): boolean => stored$.peek().state !== "loading";

export const resolver = new KeyResolver({ commands: allCommands, keysOf, areKnown }, systemClock, (why) =>
  toast.info(why, { id: "unavailable", duration: 2_500 }),
);

function onKeyDown(event: KeyboardEvent): void {
  noteKeyPress();
  const stroke = strokeOf(event);
  if (stroke === null || isComposing(event) || event.defaultPrevented) return;
  // A dialog that was asked for a moment ago may not be on screen yet.
  if (overlay$.peek() !== null || document.querySelector(MODALS)) {
    if (stroke === "escape") cancelLoadingDialog();
    return resolver.reset();
  }
  const target = event.target instanceof Element ? event.target : document.body;
  const typing = target.closest(TEXT_FIELDS) !== null;
  if (typing && stroke === "escape") return restoreFocus();
  if (resolver.prefix$.peek() === null && CONTROL_KEYS.test(stroke) && target.closest(CONTROLS)) return;
  if (resolver.press(stroke, { repeat: event.repeat, typing })) event.preventDefault();
}

/** hotkeys-js delivers every key; its own matching loses overlapping presses, so ours decides what they mean. */
export function listenToKeys(): Cancel {
  const forget = (): void => resolver.reset();
  registerSavedLines(keymap$.peek());
  const stopKeymap = together(keymap$.onChange(registerSavedLines), followKeymap());
  queryClient.query(coinIndexQuery).catch(() => undefined);
  loadPalette().then(dialogs.preload, () => undefined);
  hotkeys.filter = () => true;
  hotkeys("*", onKeyDown);
  addEventListener("pointerdown", forget);
  addEventListener("blur", forget);
  return () => {
    stopKeymap();
    hotkeys.unbind("*");
    removeEventListener("pointerdown", forget);
    removeEventListener("blur", forget);
  };
}
