import { z } from "zod";

const modeSchema = z.enum(["practice", "live"]);
export type Mode = z.infer<typeof modeSchema>;

/** What anyone may know about this installation before signing in. */
export const instanceSchema = z.object({
  mode: modeSchema,
  signIn: z.object({ practice: z.boolean() }),
});
export type Instance = z.infer<typeof instanceSchema>;

const linkStateSchema = z.enum(["connected", "connecting", "off"]);
export type LinkState = z.infer<typeof linkStateSchema>;

export const serverStatusSchema = z.object({
  chain: linkStateSchema,
  posts: linkStateSchema,
  /** How long ago the node was last heard from, which bounds the age of every subscribed price. */
  priceAgeMs: z.number().nullable(),
  solPriceUsd: z.number().nullable(),
});
export type ServerStatus = z.infer<typeof serverStatusSchema>;

export const healthSchema = serverStatusSchema.extend({
  status: z.enum(["ok", "degraded"]),
  mode: modeSchema,
  version: z.string(),
});
