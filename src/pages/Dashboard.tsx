import { useValue } from "@legendapp/state/react";
import { Navigate } from "@tanstack/react-router";
import { type ReactNode, useState } from "react";
import { sessionChecked$, user$ } from "../state/session";
import { chosenPlan } from "./billing/chosen-plan";
import { Terminal } from "./shell/Terminal";
import { Waiting } from "./WholePage";

export function Dashboard(): ReactNode {
  const status = useValue(() => user$.get()?.subscriptionStatus);
  const checked = useValue(() => sessionChecked$.get());
  const [plan] = useState(chosenPlan);
  if (status && plan) return <Navigate to="/checkout" search={{ plan }} replace />;
  if (status === "inactive") return <Navigate to="/plans" replace />;
  if (status) return <Terminal />;
  return checked ? <Navigate to="/login" replace /> : <Waiting />;
}
