import { useValue } from "@legendapp/state/react";
import type { ReactNode } from "react";
import { Keys } from "../../ui/controls/Keys";
import { bindingOf } from "../registry";

export const useBinding = (id: string): string | undefined => useValue(() => bindingOf(id));

/** Shows a command's key as the user has mapped it, or nothing if it has none. */
export function CommandKeys({ id }: { id: string }): ReactNode {
  const binding = useBinding(id);
  return binding ? <Keys binding={binding} /> : null;
}
