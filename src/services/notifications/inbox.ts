import { queryOptions } from "@tanstack/react-query";
import { type Cancel, together } from "../../../protocol/base/clock";
import { messageOf } from "../../../protocol/base/errors";
import type { InboxEntry, NewInboxEntry } from "../../../protocol/notifications/inbox";
import { settingsOrDefaults } from "../../state/account";
import { inbox, latestAlert$, unreadCount$ } from "../../state/inbox";
import { plain } from "../../ui/display/format";
import { toast } from "../../ui/toasts/toast";
import { api } from "../api";
import { alertInBrowser } from "./browser-alerts";
import { onMessage } from "../socket-messages";
import { playSound } from "./sound";
import { fetchAgain } from "../queries";

export const inboxQuery = queryOptions({
  queryKey: ["messages"],
  queryFn: () => api<InboxEntry[]>("/messages", { failure: "Failed to fetch messages" }),
});

const refetch = (): Promise<void> => fetchAgain(inboxQuery.queryKey);

/** Takes ids even for "all", so that a warning which has just arrived is not marked unseen. */
export function markRead(entries: readonly InboxEntry[]): void {
  const ids = entries.filter(({ read }) => !read).map(({ id }) => id);
  if (ids.length === 0) return;
  api("/messages/read", { method: "POST", body: { ids } }).then(refetch, (error: unknown) =>
    toast.error("Could not mark as read", { description: messageOf(error) }),
  );
}

/** Orders have toasts of their own. */
function announce({ id, kind, title, body }: InboxEntry): void {
  if (!settingsOrDefaults().userSettings.notifications) return;
  if (kind === "exit" || kind === "recovery" || kind === "alert")
    toast.info(plain(title), { id, description: plain(body) });
  if (kind === "warning") toast.error(plain(title), { id, description: plain(body) });
}

function sound({ kind, isStop }: NewInboxEntry): void {
  if (kind === "alert") playSound("alert");
  if (kind === "fill" || kind === "exit") playSound(isStop ? "stop" : "fill");
}

export function followInbox(): Cancel {
  return together(
    onMessage("unread", ({ data }) => unreadCount$.set(data.count)),
    onMessage("latest_alert", ({ data }) => latestAlert$.set(data)),
    onMessage("new_message", ({ data }) => {
      if (data.kind === "alert") latestAlert$.set(data);
      announce(data);
      sound(data);
      alertInBrowser(data);
      void refetch();
    }),
    () => {
      unreadCount$.set(0);
      latestAlert$.set(null);
      inbox.clear();
    },
  );
}
