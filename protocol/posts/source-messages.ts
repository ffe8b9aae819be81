import { z } from "zod";
import { postSchema } from "./post";
import { sourceStatusSchema } from "./sources";

export const sourceMessages = [
  z.object({ type: z.literal("source_status"), data: z.array(sourceStatusSchema) }),
  /** A fuller or edited copy of a post that was sent before, under the same `id_str`. It is not a new post. */
  z.object({ type: z.literal("post_update"), data: postSchema }),
  z.object({ type: z.literal("posts_deleted"), data: z.object({ ids: z.array(z.string()) }) }),
] as const;
