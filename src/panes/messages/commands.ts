import type { InboxEntry } from "../../../protocol/notifications/inbox";
import type { Command } from "../../commands/command";
import { markRead } from "../../services/inbox";
import { showCoin } from "../../state/coins";
import { inbox, unreadCount$ } from "../../state/inbox";
import { focusedPane$ } from "../../ui/focus";

const focused = (): boolean => focusedPane$.get() === "messages";

export function openMessage(entry: InboxEntry): void {
  markRead([entry]);
  if (entry.mint !== null) showCoin(entry.mint);
}

function onCursor(act: (entry: InboxEntry) => void): () => void {
  return () => {
    const entry = inbox.current();
    if (entry) act(entry);
  };
}

export const messageCommands: Command[] = [
  {
    id: "messages.open",
    title: "Mark the message as read and show its coin",
    group: "Messages",
    keys: ["enter"],
    hint: "coin",
    when: () => focused() && inbox.current() !== undefined,
    run: onCursor(openMessage),
  },
  {
    id: "messages.markRead",
    title: "Mark the message as read",
    group: "Messages",
    keys: ["r"],
    hint: "read",
    when: () => focused() && inbox.current()?.read === false,
    run: onCursor((entry) => markRead([entry])),
  },
  {
    id: "messages.markAllRead",
    title: "Mark all messages as read",
    group: "Messages",
    keys: ["a"],
    hint: "all read",
    when: () => focused() && unreadCount$.get() > 0,
    run: () => markRead(inbox.all()),
  },
];
