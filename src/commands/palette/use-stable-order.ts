import { useLayoutEffect, useRef } from "react";
import type { Entry } from "./Picker";

/** While the subject stays the same, entries keep their places and newcomers join at the end. */
export function useSteady(subject: string, entries: Entry[]): Entry[] {
  const shown = useRef({ subject, entries });
  const earlier = shown.current.subject === subject ? shown.current.entries : [];
  const steady = [...new Map([...earlier, ...entries].map((entry) => [entry.id, entry])).values()];
  useLayoutEffect(() => {
    shown.current = { subject, entries: steady };
  });
  return steady;
}
