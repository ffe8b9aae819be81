import { type ExternalToast, toast as sonner } from "sonner";

export type ToastKind = "success" | "error" | "warning" | "info" | "loading";

/**
 * The latest call for each id whose toast is on screen. Sonner removes an update along with a toast that has begun to
 * leave, so it is given a `key` of our own, which is never used again from that moment.
 */
const latest = new Map<string | number, { key: string; repeat: () => void }>();
let keys = 0;

/** Replaces the toast with the same id, if there is one. */
export function showToast(kind: ToastKind, title: string, options: ExternalToast = {}): void {
  const { id } = options;
  if (id === undefined) return void sonner[kind](title, options);
  const call = { key: latest.get(id)?.key ?? `toast ${++keys}`, repeat: () => showToast(kind, title, options) };
  latest.set(id, call);
  const leave = (): void => {
    const newest = latest.get(id);
    if (newest?.key !== call.key) return;
    latest.delete(id);
    // The update was requested before the toast left but was never drawn, so show it again.
    if (newest !== call) newest.repeat();
  };
  const andLeave =
    (callback: ExternalToast["onDismiss"]): ExternalToast["onDismiss"] =>
    (toast) => {
      leave();
      callback?.(toast);
    };
  sonner[kind](title, {
    ...options,
    id: call.key,
    onAutoClose: andLeave(options.onAutoClose),
    onDismiss: andLeave(options.onDismiss),
  });
}

export function dismissToast(id: string): void {
  const key = latest.get(id)?.key;
  latest.delete(id);
  if (key) sonner.dismiss(key);
}
