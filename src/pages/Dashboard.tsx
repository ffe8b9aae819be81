import { useValue } from "@legendapp/state/react";
import { Navigate } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { sessionChecked$, user$ } from "../state/session";
import { Terminal } from "./shell/Terminal";
import { Waiting } from "./WholePage";

export function Dashboard(): ReactNode {
  const status = useValue(() => user$.get()?.subscriptionStatus);
  const checked = useValue(() => sessionChecked$.get());
  if (status === "inactive") return <Navigate to="/plans" replace />;
  if (status) return <Terminal />;
  return checked ? <Navigate to="/login" replace /> : <Waiting />;
}
