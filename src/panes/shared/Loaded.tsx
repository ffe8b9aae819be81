import { useValue } from "@legendapp/state/react";
import type { ReactNode } from "react";
import { type Live, liveOf, type Pushed } from "../../state/live";
import { Spinner } from "../../ui/feedback/Spinner";
import { LoadFailureBar } from "./LoadFailureBar";

/** Redraws only when the selected part changes, so a pane that selects a count sits out the price ticks. */
export function useLive<Data, Part>(source: Pushed<Data>, select: (data: Data) => Part): Live<Part> {
  const data = useValue(() => {
    const live = source.get();
    return "data" in live ? select(live.data) : undefined;
  });
  return liveOf({ data, error: useValue(() => source.error()), outdated: useValue(() => source.isStale()) });
}

interface Props<Data> {
  live: Live<Data>;
  loading?: string;
  /** The title of the alert. */
  failure: string;
  /** The alert's text, in place of the error's own. */
  explain?: (error: Error) => string;
  retry?: () => unknown;
  children: (data: Data) => ReactNode;
}

/** Draws its children only once there is data. After a failure the last data stays, under the cause. */
export function Loaded<Data>({ live, loading, failure, explain, retry, children }: Props<Data>): ReactNode {
  if (live.status === "loading") return <Spinner>{loading}</Spinner>;
  const error = live.status === "fresh" ? null : live.error;
  return (
    <>
      {error && <LoadFailureBar title={failure} cause={explain?.(error) ?? error.message} onRetry={retry} />}
      {live.status !== "failed" && children(live.data)}
    </>
  );
}
