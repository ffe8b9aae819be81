import { z } from "zod";

const span = { start: z.number(), end: z.number() };
const list = <Item extends z.ZodType>(item: Item): z.ZodDefault<z.ZodArray<Item>> => z.array(item).default([]);
/** Drops a damaged attachment, so that it cannot fail its post or the other 99 in the lookup. */
const validItems = <Item>(item: z.ZodType<Item>): z.ZodDefault<z.ZodType<Item[]>> =>
  z
    .array(item.nullable().catch(null))
    .transform((items): Item[] => items.filter((one) => one !== null))
    .default([]);

const entitiesSchema = z
  .object({
    hashtags: list(z.object({ ...span, tag: z.string() })),
    cashtags: list(z.object({ ...span, tag: z.string() })),
    mentions: list(z.object({ ...span, username: z.string(), id: z.string().optional() })),
    urls: list(
      z.object({
        ...span,
        url: z.string(),
        expanded_url: z.string().optional(),
        display_url: z.string().optional(),
        media_key: z.string().optional(),
      }),
    ),
  })
  .prefault({});

const noteSchema = z.object({ text: z.string(), entities: entitiesSchema }).optional();
const referencesSchema = z.array(z.object({ type: z.string(), id: z.string() })).optional();

// The lookup API now says "post" where the stream still says "tweet".
const xPostSchema = z.object({
  id: z.string().regex(/^\d{1,20}$/),
  text: z.string(),
  author_id: z.string().optional(),
  created_at: z.iso.datetime({ offset: true }).optional().catch(undefined),
  in_reply_to_user_id: z.string().optional(),
  display_text_range: z.tuple([z.number(), z.number()]).optional(),
  entities: entitiesSchema,
  edit_history_tweet_ids: z.array(z.string()).optional(),
  edit_history_post_ids: z.array(z.string()).optional(),
  note_tweet: noteSchema,
  note_post: noteSchema,
  referenced_tweets: referencesSchema,
  referenced_posts: referencesSchema,
  attachments: z.object({ media_keys: list(z.string()) }).prefault({}),
  public_metrics: z.object({ like_count: z.number().default(0) }).prefault({}),
});

export const xUserSchema = z.object({
  id: z.string(),
  name: z.string(),
  username: z.string(),
  description: z.string().default(""),
  profile_image_url: z.string().default(""),
  protected: z.boolean().optional(),
  verified: z.boolean().default(false),
  verified_type: z.string().optional(),
  public_metrics: z.object({ followers_count: z.number() }).optional(),
});

const mediaSchema = z.object({
  media_key: z.string(),
  type: z.string(),
  url: z.string().optional(),
  preview_image_url: z.string().optional(),
  width: z.number().optional(),
  height: z.number().optional(),
  alt_text: z.string().optional(),
  variants: list(z.object({ content_type: z.string(), url: z.string(), bit_rate: z.number().optional() })),
});

/** Beside `data`, these name the parts of a request that failed. */
export const xErrorsSchema = list(
  z.object({ title: z.string(), detail: z.string(), value: z.string(), resource_id: z.string() }).partial().catch({}),
);

/** A line of the stream holds one post; a lookup or a search holds a list. */
export const xPayloadSchema = z.object({
  data: z.preprocess((data) => (data === undefined ? [] : [data].flat()), z.array(xPostSchema)).default([]),
  includes: z
    .object({
      users: validItems(xUserSchema),
      tweets: validItems(xPostSchema),
      posts: validItems(xPostSchema),
      media: validItems(mediaSchema),
    })
    .prefault({}),
  errors: xErrorsSchema,
  meta: z.object({}).optional(),
});

/** A line of the Activity API's stream. */
export const xActivitySchema = z.object({
  data: z.object({ event_type: z.string(), payload: z.unknown(), includes: z.unknown().optional() }),
});

export type XPayload = z.infer<typeof xPayloadSchema>;
export type XPost = z.infer<typeof xPostSchema>;
export type XUser = z.infer<typeof xUserSchema>;
export type XMedia = z.infer<typeof mediaSchema>;
export type XEntities = z.infer<typeof entitiesSchema>;
