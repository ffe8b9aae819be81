import { z } from "zod";
import { inboxEntrySchema, markReadSchema, unreadSchema } from "../../../protocol/notifications/inbox";
import { callerOf, type Routes } from "../api";

export const messageRoutes: Routes = (api, { inbox }) => {
  api.get("/messages", { schema: { response: { 200: z.array(inboxEntrySchema) } } }, (request) =>
    inbox.list(callerOf(request).userId),
  );

  api.post("/messages/read", { schema: { body: markReadSchema, response: { 200: unreadSchema } } }, async (request) => {
    const { userId } = callerOf(request);
    await inbox.markRead(userId, request.body.ids);
    return { count: await inbox.unread(userId) };
  });
};
