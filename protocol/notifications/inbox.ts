import { z } from "zod";

export const INBOX_CAPACITY = 500;

export const inboxEntrySchema = z.object({
  id: z.string(),
  kind: z.enum(["fill", "failure", "exit", "warning", "recovery", "alert"]),
  title: z.string(),
  body: z.string(),
  mint: z.string().nullable(),
  createdAt: z.string(),
  read: z.boolean(),
});
export type InboxEntry = z.infer<typeof inboxEntrySchema>;

/** Without `ids`, everything is marked. */
export const markReadSchema = z.strictObject({
  ids: z
    .array(z.string().max(512), "must be a list of message ids")
    .max(INBOX_CAPACITY, `must hold at most ${INBOX_CAPACITY} ids`)
    .optional(),
});

export const unreadSchema = z.object({ count: z.number() });

/** `isStop` chooses its sound, and is not stored. */
const newEntrySchema = inboxEntrySchema.extend({ isStop: z.boolean().optional() });
export type NewInboxEntry = z.infer<typeof newEntrySchema>;

export const inboxMessages = [
  z.object({ type: z.literal("unread"), data: unreadSchema }),
  z.object({ type: z.literal("new_message"), data: newEntrySchema }),
  /** Sent as the socket opens, if the inbox holds an alert on a coin. */
  z.object({ type: z.literal("latest_alert"), data: inboxEntrySchema }),
] as const;
