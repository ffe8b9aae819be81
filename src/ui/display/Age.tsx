import { useValue } from "@legendapp/state/react";
import { memo, type ReactNode } from "react";
import { dayAndTime } from "./day";
import { now$ } from "./now";
import { age, shortAge, UNKNOWN } from "./format";

interface Props {
  since: string | null;
  short?: boolean;
  className?: string;
}

/** Redraws itself only when its own text changes. */
export const Age = memo(function Age({ since, short, className }: Props): ReactNode {
  const text = useValue(() => (since === null ? UNKNOWN : (short ? shortAge : age)(now$.get() - Date.parse(since))));
  return (
    <time className={className} dateTime={since ?? undefined} title={since === null ? undefined : dayAndTime(since)}>
      {text}
    </time>
  );
});
