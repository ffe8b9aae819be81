import { useValue } from "@legendapp/state/react";
import type { ReactNode } from "react";
import { dayAndTime } from "./day";
import { now$ } from "./now";
import { age, UNKNOWN } from "./format";

/** Redraws itself only when its own text changes. */
export function Age({ since, className }: { since: string | null; className?: string }): ReactNode {
  const text = useValue(() => (since === null ? UNKNOWN : age(now$.get() - Date.parse(since))));
  return (
    <time className={className} dateTime={since ?? undefined} title={since === null ? undefined : dayAndTime(since)}>
      {text}
    </time>
  );
}
