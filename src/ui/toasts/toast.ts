import type { ExternalToast } from "sonner";
import { value } from "../value";
import type { ToastKind } from "./toast-replacing";

type Toasts = typeof import("./Toasts");

/** Null until the code that draws toasts has arrived. It is left out of the first paint. */
export const toasts$ = value<Toasts | null>(null);
export const toastsFailed$ = value(false);
/** In the order asked for, since a later call may replace or dismiss an earlier one's toast. */
const waiting: ((toasts: Toasts) => void)[] = [];

/** If the fetch fails, the next toast tries again, though some browsers keep the failure until a reload. */
export function loadToasts(): void {
  import("./Toasts")
    .then((loaded) => {
      toasts$.set(loaded);
      for (const call of waiting.splice(0)) call(loaded);
    })
    .catch(() => toastsFailed$.set(true));
}

function whenLoaded(call: (toasts: Toasts) => void): void {
  const loaded = toasts$.peek();
  if (loaded) return call(loaded);
  waiting.push(call);
  loadToasts();
}

const show =
  (kind: ToastKind) =>
  (title: string, options?: ExternalToast): void =>
    whenLoaded(({ showToast }) => showToast(kind, title, options));

export const toast = {
  success: show("success"),
  error: show("error"),
  warning: show("warning"),
  info: show("info"),
  loading: show("loading"),
  dismiss: (id: string): void => whenLoaded(({ dismissToast }) => dismissToast(id)),
};
