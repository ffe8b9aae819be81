import { useValue } from "@legendapp/state/react";
import { type ReactNode, useEffect } from "react";
import { loadToasts, toasts$ } from "./toast";

export function LazyToasts(): ReactNode {
  const loaded = useValue(() => toasts$.get());
  useEffect(loadToasts, []);
  return loaded && <loaded.Toasts />;
}
