import { z } from "zod";
import { addressSchema } from "../../../protocol/solana/schemas";
import { alertConditionSchema, alertRequestSchema, coinAlertSchema } from "../../../protocol/trading/coin-alert";
import type { CreatorProblem } from "../creators/creator-watch";
import type { OrderProgress } from "../decision";
import type { Automation } from "../kind";

/** What is fixed when an alert is set. These names, and those below, are in users' databases. */
export const termsSchema = z.object({
  /** As clients know it. */
  id: z.string(),
  /** Null for a holding's own alert. */
  request: alertRequestSchema.nullable(),
  condition: alertConditionSchema,
  symbol: z.string().nullable(),
  /** A developer's sale counts only after this slot. */
  fromSlot: z.number(),
  createdAt: z.iso.datetime(),
});
export type Terms = z.infer<typeof termsSchema>;

export const progressSchema = z.object({
  status: coinAlertSchema.shape.status,
  /** In Unix milliseconds. */
  endedAt: z.number().optional(),
  /** The highest price since the buy, or since the recovery from the last crash. In lamports per raw token. */
  peak: z.number().optional(),
  /** The user has been told of the fall from `peak`. */
  crashed: z.boolean().optional(),
  crashes: z.number().optional(),
  /** The wallets that the coin's launch names. Stored, because a node may soon forget the launch. */
  launchedBy: z.array(addressSchema).optional(),
  soldAtSlot: z.number().optional(),
  /** Its row is to be deleted. */
  forgotten: z.boolean().optional(),
});
export type Progress = z.infer<typeof progressSchema>;

/** One alert, as plain data. */
export interface AlertState extends OrderProgress {
  owner: { userId: string; mint: string };
  terms: Terms;
  progress: Progress;
  /** When it expires, on the monotonic clock. */
  deadlineMs: number;
  creatorProblem: CreatorProblem | null;
}

export type Alert = Automation<AlertState>;

export const isWaiting = ({ state }: Alert): boolean => state.progress.status === "waiting";
export const isOfHolding = ({ state }: Alert): boolean => state.terms.request === null;

/** In Unix milliseconds. A holding's own alert never expires. */
export const expiryOf = ({ request, createdAt }: Terms): number =>
  request ? Date.parse(createdAt) + request.expiresInSeconds * 1_000 : Infinity;
