import { z } from "zod";

/** The reply of a route that has nothing more to say. */
export const doneSchema = z.object({ success: z.boolean() });
