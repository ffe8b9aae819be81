import { z } from "zod";
import { listOf } from "../base/list";

export const WEBHOOK_HEADERS = { timestamp: "x-mintwire-timestamp", signature: "x-mintwire-signature" } as const;

const link = z.url({ protocol: /^https?$/, error: "must be an http or https address" }).max(2_000);
/** Senders write null for what they do not know. */
const maybe = <Value>(schema: z.ZodType<Value>): z.ZodOptional<z.ZodType<Value | undefined>> =>
  schema
    .nullable()
    .transform((value) => value ?? undefined)
    .optional();
const time = z.iso
  .datetime({ offset: true, error: "must be a time with its zone, such as 2026-12-01T12:00:00Z" })
  .transform((text) => Date.parse(text));

const webhookPostSchema = z.object({
  /** Identifies the post. An edit or a deletion gives the same URL. */
  url: link,
  text: z.string().max(25_000),
  author: z.object({
    handle: z
      .string()
      .trim()
      .overwrite((handle) => handle.replace(/^@/, ""))
      .min(1)
      .max(253),
    id: maybe(z.string().max(253)),
    name: maybe(z.string().max(200)),
    description: maybe(z.string().max(1_000)),
    avatar: maybe(link),
    followers: maybe(z.number().int().min(0)),
    verified: maybe(z.boolean()),
  }),
  createdAt: maybe(time),
  editedAt: maybe(time),
  replyTo: maybe(link),
  images: maybe(listOf(link, 4)),
});
export type WebhookPost = z.infer<typeof webhookPostSchema>;

/**
 * A delivery with neither list is a heartbeat. Other fields are refused, so that an unwrapped post is not mistaken for
 * one.
 */
export const webhookDeliverySchema = z.strictObject({
  posts: listOf(webhookPostSchema, 100).default([]),
  deleted: listOf(link, 100).default([]),
});

/** `repeat` is a delivery that was taken before, and has changed nothing now. */
export const webhookReceiptSchema = z.object({ posts: z.number(), deleted: z.number(), repeat: z.boolean() });
export type WebhookReceipt = z.infer<typeof webhookReceiptSchema>;
