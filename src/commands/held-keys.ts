import { value } from "../ui/value";

type FieldFinder = () => HTMLElement | null | undefined;

/** What has been typed for a field that does not have the focus yet. Null while no field is awaited. */
export const heldText$ = value<string | null>(null);
/** Whether the held text will go into a field. */
export const textIsKept$ = value(true);
let findField: FieldFinder | undefined;
let nextTry = 0;

export function releaseKeys(): void {
  cancelAnimationFrame(nextTry);
  findField = undefined;
  heldText$.set(null);
}

function typeInto(field: HTMLElement, text: string): void {
  const takesText = field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement;
  if (!takesText || field.readOnly || field.selectionStart === null) return;
  field.select();
  if (text === "") return;
  field.setRangeText(text, 0, field.value.length, "end");
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

/** Focuses the awaited field if it is on screen by now, and types into it what was held. */
export function tryField(): void {
  cancelAnimationFrame(nextTry);
  if (!findField) return;
  const field = findField();
  field?.focus();
  if (!field || field !== document.activeElement) return void (nextTry = requestAnimationFrame(tryField));
  const text = heldText$.peek() ?? "";
  releaseKeys();
  typeInto(field, text);
}

/** There is no time limit: after one, the rest of a word would run as commands. */
export function holdKeysFor(find: FieldFinder): void {
  findField = find;
  textIsKept$.set(true);
  heldText$.set("");
  tryField();
}

/** Holds keys for something other than a field. What is typed meanwhile is dropped. */
export function holdKeys(): { isOn: () => boolean; release: () => void } {
  const noField = (): null => null;
  const isOn = (): boolean => findField === noField;
  holdKeysFor(noField);
  textIsKept$.set(false);
  return { isOn, release: () => isOn() && releaseKeys() };
}

/** Keeps what a key would have typed. The browser's own shortcuts still work. */
export function holdKey(event: KeyboardEvent): void {
  const text = heldText$.peek() ?? "";
  const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey);
  if (isShortcut || !/^(.|Backspace)$/u.test(event.key)) return;
  event.preventDefault();
  heldText$.set(event.key === "Backspace" ? text.replace(/.$/u, "") : text + event.key);
}
