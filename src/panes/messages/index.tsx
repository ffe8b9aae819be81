import { useValue } from "@legendapp/state/react";
import { Inbox } from "lucide-react";
import { type ReactNode } from "react";
import { followInbox, markRead } from "../../services/notifications/inbox";
import { inbox, unreadCount$ } from "../../state/inbox";
import { RowButton } from "../../ui/controls/Button";
import { pushRight } from "../../ui/styles/layout.css";
import type { Pane } from "../pane";
import { lazyBody } from "../shared/lazy-body";
import { messageCommands } from "./commands";
import { greetOnReturn } from "./coming-back";
import { together } from "../../../protocol/base/clock";

const Messages = lazyBody("messages", async () => (await import("./Messages")).Messages);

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
  Icon: Inbox,
  navigationOrder: 11,
  Body: Messages,
  Summary,
  list: inbox,
  commands: messageCommands,
  start: () => together(followInbox(), greetOnReturn()),
};
