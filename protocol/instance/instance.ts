import { z } from "zod";
import { nodeBudgetSchema } from "./node-budget";

const modeSchema = z.enum(["practice", "live"]);
export type Mode = z.infer<typeof modeSchema>;

/** What anyone may know about this installation before signing in. */
export const instanceSchema = z.object({
  mode: modeSchema,
  /** How the operator runs Mintwire's commands, such as "npm start --" in a checkout. */
  command: z.string(),
  signIn: z.object({ practice: z.boolean(), telegram: z.enum(["widget", "oidc"]).nullable() }),
});
export type Instance = z.infer<typeof instanceSchema>;

/** The landing page's four figures, as this installation measures or configures them. */
export const figuresSchema = z.object({
  startedAt: z.string(),
  postsPerDay: z.number(),
  /** The median time that the server took over its latest API calls. */
  responseMs: z.number().nullable(),
  cashbackPercent: z.number(),
  /** Before the cashback. 0 when there is no fee. */
  platformFeePercent: z.number(),
  /** The share of the time that the node has been reachable, since it first answered. */
  uptimePercent: z.number().nullable(),
});
export type Figures = z.infer<typeof figuresSchema>;

const linkStateSchema = z.enum(["connected", "connecting", "off"]);
export type LinkState = z.infer<typeof linkStateSchema>;

export const serverStatusSchema = z.object({
  chain: linkStateSchema,
  posts: linkStateSchema,
  /** How long ago the node was last heard from, which bounds the age of every subscribed price. */
  priceAgeMs: z.number().nullable(),
  solPriceUsd: z.number().nullable(),
  /** When the market feed came back from a break, if that was lately. Launches during it may be missing. */
  marketGapAt: z.string().nullable(),
  nodeBudget: nodeBudgetSchema,
  /** What the node refuses or fails to do, and what that costs the trader. Worst first. */
  nodeFaults: z.array(z.object({ id: z.string(), what: z.string(), effect: z.string() })),
});
export type ServerStatus = z.infer<typeof serverStatusSchema>;

const serviceHealthSchema = z.object({
  name: z.string(),
  /** `idle` has not been needed lately, and `off` is not set up. */
  state: z.enum(["ok", "connecting", "down", "idle", "off"]),
  /** What does not work while it is down. */
  effect: z.string().nullable(),
});
export type ServiceReport = z.infer<typeof serviceHealthSchema>;

export const healthSchema = serverStatusSchema.extend({
  status: z.enum(["ok", "degraded"]),
  mode: modeSchema,
  version: z.string(),
  services: z.record(z.string(), serviceHealthSchema),
});

export const TELEGRAM_WIDGET_SCRIPT = "https://telegram.org/js/telegram-widget.js";
