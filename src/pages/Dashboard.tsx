import { useValue } from "@legendapp/state/react";
import { Navigate } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { sessionChecked$, user$ } from "../state/session";
import { Terminal } from "./shell/Terminal";

export function Dashboard(): ReactNode {
  const signedIn = useValue(() => user$.get() !== null);
  const checked = useValue(() => sessionChecked$.get());
  if (signedIn) return <Terminal />;
  return checked ? <Navigate to="/login" replace /> : null;
}
