import { together } from "../../../../protocol/base/clock";
import { attempt } from "../../../base/log";
import type { Topic } from "../topic";

export const inboxTopic: Topic = ({ inbox, log }, clients) => {
  async function pushUnread(userId: string): Promise<void> {
    if (clients.of(userId).size === 0) return;
    clients.tell(userId, { type: "unread", data: { count: await inbox.unread(userId) } });
  }
  const recount = (userId: string): void => void attempt(log, "count unread messages", pushUnread(userId));
  return {
    async greet(client) {
      const { userId } = client.caller;
      client.send({ type: "unread", data: { count: await inbox.unread(userId) } });
      const data = await inbox.latestAlert(userId);
      if (data) client.send({ type: "latest_alert", data });
    },
    stop: together(
      inbox.added.listen(({ userId, entry }) => {
        clients.tell(userId, { type: "new_message", data: entry });
        recount(userId);
      }),
      inbox.marked.listen((userId) => {
        clients.tell(userId, { type: "changed", data: { resource: "messages" } });
        recount(userId);
      }),
    ),
  };
};
