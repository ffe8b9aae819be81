import { useQuery } from "@tanstack/react-query";
import type { ComponentType, ReactNode } from "react";
import { liveOf } from "../../state/live";
import { Loaded } from "./Loaded";

const AGAIN_MS = 5_000;
const explain = (): string => "Its code could not be fetched. If Mintwire has been updated, reload the page.";

/** Keeps a pane's code out of the first paint. Unlike `lazy`, it tries again after a failure, as a query does. */
export function lazyBody(name: string, load: () => Promise<ComponentType>, loading?: string): ComponentType {
  return function LazyBody(): ReactNode {
    const query = useQuery({
      queryKey: ["code", name],
      queryFn: async () => ({ Body: await load() }),
      gcTime: Infinity,
      staleTime: Infinity,
      refetchInterval: ({ state }) => state.status === "error" && AGAIN_MS,
    });
    return (
      <Loaded
        live={liveOf(query)}
        loading={loading}
        failure="This pane could not be shown"
        explain={explain}
        retry={query.refetch}
      >
        {({ Body }) => <Body />}
      </Loaded>
    );
  };
}
