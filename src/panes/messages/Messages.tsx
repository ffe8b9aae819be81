import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useLayoutEffect } from "react";
import { inboxQuery } from "../../services/inbox";
import { inbox } from "../../state/inbox";
import { Alert } from "../../ui/feedback/Alert";
import { CursorGrid } from "../../ui/lists/CursorGrid";
import { Empty } from "../../ui/feedback/Empty";
import { Spinner } from "../../ui/feedback/Spinner";
import { MessageRow } from "./MessageRow";
import * as css from "./MessageRow.css";

export function Messages(): ReactNode {
  const { data, error } = useQuery(inboxQuery);
  useLayoutEffect(() => data && inbox.replace(data), [data]);
  if (!data && error) {
    return (
      <div className={css.failure}>
        <Alert title="Error fetching messages">{error.message}</Alert>
      </div>
    );
  }
  if (!data) return <Spinner>Loading messages...</Spinner>;
  if (data.length === 0)
    return <Empty title="No messages yet">Fills, failures, fired exits and warnings are kept here.</Empty>;
  return <CursorGrid list={inbox} label="Inbox" Row={MessageRow} estimatedRowHeight={56} />;
}
