import { z } from "zod";

const span = { start: z.number(), end: z.number() };
const list = <Item extends z.ZodType>(item: Item): z.ZodDefault<z.ZodArray<Item>> => z.array(item).default([]);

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
const postSchema = z.object({
  id: z.string().regex(/^\d+$/),
  text: z.string(),
  author_id: z.string().optional(),
  created_at: z.string().optional(),
  in_reply_to_user_id: z.string().optional(),
  display_text_range: z.tuple([z.number(), z.number()]).optional(),
  entities: entitiesSchema,
  note_tweet: noteSchema,
  note_post: noteSchema,
  referenced_tweets: referencesSchema,
  referenced_posts: referencesSchema,
  attachments: z.object({ media_keys: list(z.string()) }).prefault({}),
  public_metrics: z.object({ like_count: z.number().default(0) }).prefault({}),
});

const userSchema = z.object({
  id: z.string(),
  name: z.string(),
  username: z.string(),
  description: z.string().default(""),
  profile_image_url: z.string().default(""),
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

/** A line of the stream holds one post; a lookup or a search holds a list. */
export const xPayloadSchema = z.object({
  data: z.preprocess((data) => (data === undefined ? [] : [data].flat()), z.array(postSchema)).default([]),
  includes: z
    .object({ users: list(userSchema), tweets: list(postSchema), posts: list(postSchema), media: list(mediaSchema) })
    .prefault({}),
  errors: list(z.object({ title: z.string().optional(), detail: z.string().optional() })),
  meta: z.object({}).optional(),
});

export type XPayload = z.infer<typeof xPayloadSchema>;
export type XPost = z.infer<typeof postSchema>;
export type XUser = z.infer<typeof userSchema>;
export type XMedia = z.infer<typeof mediaSchema>;
export type XEntities = z.infer<typeof entitiesSchema>;
