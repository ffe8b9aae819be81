import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useLayoutEffect } from "react";
import { inboxQuery } from "../../services/notifications/inbox";
import { inbox } from "../../state/inbox";
import { liveOf } from "../../state/live";
import { CursorGrid } from "../../ui/lists/CursorGrid";
import { Empty } from "../../ui/feedback/Empty";
import { Loaded } from "../shared/Loaded";
import { MessageRow } from "./MessageRow";

export function Messages(): ReactNode {
  const query = useQuery(inboxQuery);
  const { data } = query;
  useLayoutEffect(() => data && inbox.replace(data), [data]);
  return (
    <Loaded live={liveOf(query)} loading="Loading messages..." failure="Error fetching messages" retry={query.refetch}>
      {({ length }) =>
        length === 0 ? (
          <Empty title="No messages yet">Fills, failures, fired exits, alerts and warnings are kept here.</Empty>
        ) : (
          <CursorGrid list={inbox} label="Inbox" Row={MessageRow} estimatedRowHeight={56} />
        )
      }
    </Loaded>
  );
}
