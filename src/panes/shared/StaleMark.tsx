import { useValue } from "@legendapp/state/react";
import type { ReactNode } from "react";
import type { Pushed } from "../../state/live";
import { tone } from "../../ui/styles/text.css";

/** Follows a figure, and shows while the figure may be out of date. */
export function StaleMark({ of: source }: { of: Pick<Pushed<unknown>, "isStale"> }): ReactNode {
  return useValue(() => source.isStale()) && <span className={tone.notice}> stale</span>;
}
