import { z } from "zod";
import { xActivitySchema, type XPayload, xPayloadSchema } from "./x-schema";

const deletionSchema = z.object({ id: z.string() });

/** Throws for a damaged event. Events of other types, from someone else's subscriptions, give an empty result. */
export function readActivity(json: unknown): { created?: XPayload; deletedId?: string } {
  const { event_type, payload, includes } = xActivitySchema.parse(json).data;
  if (event_type === "post.delete") return { deletedId: deletionSchema.parse(payload).id };
  if (event_type !== "post.create") return {};
  return { created: xPayloadSchema.parse({ data: [payload], includes }) };
}
