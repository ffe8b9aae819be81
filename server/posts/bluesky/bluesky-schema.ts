import { z } from "zod";

export const POST_COLLECTION = "app.bsky.feed.post";

/** Anyone can write anything into a record, so a damaged part is dropped and the post is kept. */
const lenient = <Part extends z.ZodType>(part: Part): z.ZodCatch<z.ZodOptional<Part>> =>
  part.optional().catch(undefined);

const blobSchema = z.object({ ref: z.object({ $link: z.string().regex(/^\w+$/) }) });
const sizeSchema = lenient(z.object({ width: z.number(), height: z.number() }));
const pointerSchema = z.object({ uri: z.string() });

const imageSchema = z.object({ image: blobSchema, alt: lenient(z.string()), aspectRatio: sizeSchema });
const imagesSchema = lenient(z.array(lenient(imageSchema)));

const mediaSchema = z.object({
  images: imagesSchema,
  /** A gallery's items, which need not all be pictures. */
  items: imagesSchema,
  video: lenient(blobSchema),
  aspectRatio: sizeSchema,
  external: lenient(pointerSchema),
});

const facetSchema = z.object({
  index: z.object({ byteStart: z.number().int(), byteEnd: z.number().int() }),
  features: z.array(z.object({ uri: z.string(), did: z.string(), tag: z.string() }).partial()),
});

export const recordSchema = z.object({
  text: z.string().max(3_000),
  createdAt: lenient(z.string()),
  facets: lenient(z.array(lenient(facetSchema)).max(300)),
  reply: lenient(z.object({ parent: pointerSchema })),
  embed: lenient(
    mediaSchema.extend({
      media: lenient(mediaSchema),
      /** A quote with media wraps its pointer once more. */
      record: lenient(z.union([pointerSchema, z.object({ record: pointerSchema }).transform(({ record }) => record)])),
    }),
  ),
});
export type BlueskyRecord = z.infer<typeof recordSchema>;

export const eventSchema = z.object({
  did: z.string().regex(/^did:\w+:[\w.:%-]+$/),
  time_us: z.number().min(0).max(8e15),
  kind: z.string(),
  commit: z
    .object({ operation: z.string(), collection: z.string(), rkey: z.string(), record: z.unknown().optional() })
    .optional(),
  account: lenient(z.object({ active: z.boolean() })),
});
export type BlueskyEvent = z.infer<typeof eventSchema>;

export const profileSchema = z.object({
  did: z.string(),
  handle: z.string(),
  displayName: lenient(z.string()),
  description: lenient(z.string()),
  avatar: lenient(z.string()),
  followersCount: lenient(z.number()),
  verification: lenient(z.object({ verifiedStatus: z.string() })),
});
export type BlueskyProfile = z.infer<typeof profileSchema>;
