import { useValue } from "@legendapp/state/react";
import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useLayoutEffect } from "react";
import { followInbox, inboxQuery, markRead } from "../../services/inbox";
import { inbox, unreadCount$ } from "../../state/inbox";
import { Alert } from "../../ui/Alert";
import { RowButton } from "../../ui/Button";
import { CursorGrid } from "../../ui/CursorGrid";
import { Empty } from "../../ui/Empty";
import { pushRight } from "../../ui/layout.css";
import { Spinner } from "../../ui/Spinner";
import type { Pane } from "../pane";
import { messageCommands } from "./commands";
import { MessageRow } from "./MessageRow";
import * as css from "./MessageRow.css";

function Messages(): ReactNode {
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

function Summary(): ReactNode {
  const unread = useValue(() => unreadCount$.get());
  if (unread === 0) return null;
  return (
    <>
      {unread} unread
      <RowButton look="quiet" className={pushRight} onClick={() => markRead(inbox.all())}>
        Mark all as read
      </RowButton>
    </>
  );
}

export const messagesPane: Pane = {
  id: "messages",
  title: "Messages",
  key: "m",
  path: "messages",
  Body: Messages,
  Summary,
  list: inbox,
  commands: messageCommands,
  start: followInbox,
};
