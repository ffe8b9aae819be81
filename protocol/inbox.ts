import { z } from "zod";

export const inboxMessages = [z.object({ type: z.literal("unread"), data: z.object({ count: z.number() }) })] as const;
