import { useValue } from "@legendapp/state/react";
import { type ReactNode, useEffect } from "react";
import { Alert } from "../feedback/Alert";
import { loadToasts, toasts$, toastsFailed$ } from "./toast";
import { inPlaceOfToasts } from "./Toasts.css";

export function LazyToasts(): ReactNode {
  const loaded = useValue(() => toasts$.get());
  const failed = useValue(() => toastsFailed$.get());
  useEffect(loadToasts, []);
  if (loaded) return <loaded.Toasts />;
  return (
    failed && (
      <div className={inPlaceOfToasts}>
        <Alert>Notifications could not be loaded, so you would not see a refused order. Reload the page.</Alert>
      </div>
    )
  );
}
