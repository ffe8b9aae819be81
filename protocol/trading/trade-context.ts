import { z } from "zod";
import { authorNetworkSchema } from "../posts/post";

export const postIdSchema = z.string("must be a post's id, as text").trim().max(2_000, "is too long");

/** What an order or a position remembers of why it was bought. */
export const contextFields = {
  postId: z.string().nullable(),
  /** The author's handle. Null if the server never saw the post. */
  postAuthor: z.string().nullable(),
  preset: z.number().nullable(),
  /** The rule that placed the order, or that made the first buy. */
  ruleId: z.string().nullable(),
  /** Tells the coin from others with its ticker: its name, or else its short mint. Null if it has no such rival. */
  namesake: z.string().nullable(),
};

/** A post that was traded on, as it read at the time. */
export const tradedPostSchema = z.object({
  id: z.string(),
  network: authorNetworkSchema,
  /** X's number for the account, or its DID on Bluesky. Unlike the handle, it never changes. */
  authorId: z.string().nullable(),
  authorHandle: z.string(),
  authorName: z.string(),
  /** Null once the post has been deleted. */
  text: z.string().nullable(),
  url: z.string(),
  postedAt: z.string(),
  /** When its source reported it deleted. */
  deletedAt: z.string().nullable(),
});
export type TradedPost = z.infer<typeof tradedPostSchema>;
