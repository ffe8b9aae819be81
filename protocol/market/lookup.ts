import { z } from "zod";
import { postSchema } from "../posts/post";
import { coinEntrySchema } from "./coin";

/** What a pasted address or link leads to. */
export const lookupSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("coin"), coin: coinEntrySchema }),
  z.object({ kind: z.literal("wallet"), address: z.string() }),
  /** The post is null if the server has not received it, or no longer keeps it. Coins may cite it all the same. */
  z.object({ kind: z.literal("post"), postId: z.string(), post: postSchema.nullable() }),
]);
export type Lookup = z.infer<typeof lookupSchema>;
