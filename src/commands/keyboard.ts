import hotkeys from "hotkeys-js";
import { type Cancel, systemClock, together } from "../../protocol/base/clock";
import { queryClient } from "../services/queries";
import { whyTooSoon } from "../state/trading/target";
import { noteKeyPress } from "../ui/between-keys";
import { overlay$ } from "../ui/dialogs/overlay";
import { cancelLoadingDialog, isLoadingDialog } from "../ui/dialogs/lazy-dialogs";
import { restoreFocus } from "../ui/focus";
import { registerSavedLines } from "./order-line/saved-lines";
import { followPaste } from "./paste/follow-paste";
import { allCommands, bindingOf, keymap$, keysOf } from "./registry";
import { dialogs } from "./definitions/general";
import { explain } from "./dispatch";
import { heldText$, holdKey, holdKeysFor, releaseKeys, textIsKept$, tryField } from "./held-keys";
import { KeyResolver } from "./key-resolver";
import { followKeymap, whyUnknown } from "./keymap/store";
import { coinIndexQuery } from "./order-line/context";
import { loadPalette } from "./palette/Palette";
import { isComposing, strokeOf } from "./strokes";

const TEXT_FIELDS =
  'input:not([type="checkbox"], [type="radio"], [type="button"]), textarea, select, [contenteditable]';
const MODALS = '[role="dialog"], [role="alertdialog"], [role="menu"]';
const TOASTS = "[data-sonner-toaster]";
/** Controls that have their own use for Enter, Space and the arrows. */
const CONTROLS = `button, a[href], input, summary, video, [role="separator"], ${TOASTS}`;
const CONTROL_KEYS = /^(enter|space|home|end|arrow\w+)$/;

export const resolver = new KeyResolver(
  { commands: allCommands, keysOf, whyUnknown, whyTooSoon },
  systemClock,
  explain,
);

/** A dialog puts the focus on its own first field. */
function dialogField(): HTMLElement | null {
  if (overlay$.peek() === null) releaseKeys();
  return document.querySelector<HTMLElement>(`:is(${MODALS}):focus, :is(${MODALS}) :focus`);
}

/** Returns whether the key was held for a field that is not there yet. */
function waitsForField(event: KeyboardEvent, stroke: string): boolean {
  if (isLoadingDialog() && heldText$.peek() === null) holdKeysFor(dialogField);
  tryField();
  if (stroke === "escape" || stroke === bindingOf("palette.open")) releaseKeys();
  if (heldText$.peek() === null) return false;
  holdKey(event);
  return true;
}

function onKeyDown(event: KeyboardEvent): void {
  noteKeyPress();
  const stroke = strokeOf(event);
  if (stroke === null || isComposing(event) || event.defaultPrevented) return;
  if (waitsForField(event, stroke)) return;
  // A dialog that was asked for a moment ago may not be on screen yet.
  if (overlay$.peek() !== null || document.querySelector(MODALS)) {
    if (stroke === "escape") cancelLoadingDialog();
    return resolver.reset();
  }
  // Not the event's target: an awaited field may have taken the focus just now.
  const target = document.activeElement ?? document.body;
  const typing = target.closest(TEXT_FIELDS) !== null;
  if (stroke === "escape" && (typing || target.closest(TOASTS))) return restoreFocus();
  if (resolver.prefix$.peek() === null && CONTROL_KEYS.test(stroke) && target.closest(CONTROLS)) return;
  if (resolver.press(stroke, { repeat: event.repeat, typing })) event.preventDefault();
}

function onPaste({ clipboardData }: ClipboardEvent): void {
  const inDialog = overlay$.peek() !== null || document.querySelector(MODALS) !== null;
  const awaitsField = heldText$.peek() !== null && textIsKept$.peek();
  if (inDialog || awaitsField || document.activeElement?.closest(TEXT_FIELDS)) return;
  resolver.reset();
  void followPaste(clipboardData?.getData("text/plain") ?? "");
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
  addEventListener("pointerdown", releaseKeys);
  addEventListener("blur", forget);
  addEventListener("paste", onPaste);
  return () => {
    stopKeymap();
    hotkeys.unbind("*");
    removeEventListener("pointerdown", forget);
    removeEventListener("pointerdown", releaseKeys);
    releaseKeys();
    removeEventListener("blur", forget);
    removeEventListener("paste", onPaste);
  };
}
