import { z } from "zod";

/** Start and exclusive end, in code points of the unescaped text. */
const indices = z.tuple([z.number().int(), z.number().int()]);
const linkEntitySchema = z.object({ indices, url: z.string(), expanded_url: z.string(), display_url: z.string() });

const entitiesSchema = z.object({
  hashtags: z.array(z.object({ indices, text: z.string() })),
  user_mentions: z.array(z.object({ indices, screen_name: z.string() })),
  urls: z.array(linkEntitySchema),
  symbols: z.array(z.object({ indices, text: z.string() })),
  media: z.array(linkEntitySchema),
});

const mediaSchema = z.object({
  type: z.enum(["photo", "video"]),
  media_url_https: z.string(),
  original_info: z.object({ width: z.number(), height: z.number() }).optional(),
  ext_alt_text: z.string().optional(),
  video_info: z
    .object({
      variants: z.array(z.object({ content_type: z.string(), url: z.string(), bitrate: z.number().optional() })),
    })
    .optional(),
});

export const smartFollowerSchema = z.object({
  id: z.string(),
  name: z.string(),
  username: z.string(),
  image: z.string(),
  isVerified: z.boolean(),
  following: z.number(),
  followers: z.number(),
  description: z.string(),
});

/** `web` is anywhere else that a webhook reports from. */
export const authorNetworkSchema = z.enum(["x", "bluesky", "web"]);
export type AuthorNetwork = z.infer<typeof authorNetworkSchema>;

const postUserSchema = z.object({
  /** Absent for X. */
  network: authorNetworkSchema.exclude(["x"]).optional(),
  /** X's number for the account, or its DID on Bluesky. */
  id_str: z.string().optional(),
  name: z.string(),
  screen_name: z.string(),
  profile_image_url_https: z.string(),
  profile_image_shape: z.enum(["Circle", "Square"]),
  verified: z.boolean(),
  is_blue_verified: z.boolean(),
  verified_type: z.enum(["Government", "Business"]).optional(),
  /** Null when the source does not say. */
  follower_count: z.number().nullable(),
  description: z.string(),
  /** Null when there is no index to look them up in. */
  smart_followers: z.array(smartFollowerSchema).nullable(),
  /** Given when there are more than the list holds. */
  smart_follower_count: z.number().optional(),
});

const quotedPostSchema = z.object({
  id_str: z.string(),
  text: z.string(),
  created_at: z.string(),
  url: z.string(),
  source: z.enum(["believe", "other"]),
  in_reply_to_status_id_str: z.string().optional(),
  in_reply_to_screen_name: z.string().optional(),
  favorite_count: z.number(),
  entities: entitiesSchema,
  display_text_range: indices,
  mediaDetails: z.array(mediaSchema),
  user: postUserSchema,
});

/** The coin that a Believe post launches. The mint is known only once the launcher has answered. */
const tokenSchema = z.object({ symbol: z.string(), name: z.string(), mint: z.string() }).partial();

export const postSchema = quotedPostSchema.extend({
  quoted_tweet: quotedPostSchema.optional(),
  token: tokenSchema.optional(),
  edited_at: z.string().optional(),
  /** The post's other ids: X gives each edit a new id, and a Bluesky link may name the author's handle. */
  other_ids: z.array(z.string()).optional(),
});

export type Post = z.infer<typeof postSchema>;
export type QuotedPost = z.infer<typeof quotedPostSchema>;
export type PostUser = z.infer<typeof postUserSchema>;
export type PostToken = z.infer<typeof tokenSchema>;
export type SmartFollower = z.infer<typeof smartFollowerSchema>;
export type PostMedia = z.infer<typeof mediaSchema>;
export type PostEntities = z.infer<typeof entitiesSchema>;
