import { z } from "zod";
import { tradingPreferencesSchema } from "../../../protocol/accounts/settings";
import { authorNetworkSchema } from "../../../protocol/posts/post";
import { PRESET_NUMBERS } from "../../../protocol/trading/presets";
import { amountTextSchema } from "../../../protocol/solana/schemas";
import type { Address } from "../../../protocol/solana/address";
import type { RuleLine } from "../../../protocol/trading/line/rule";
import type { OrderStatus } from "../../../protocol/trading/order";
import type { RulesTable } from "../../store/tables/automation";

/** What a line's words meant when it was armed. A later change of settings does not change what the user confirmed. */
export const bindingsSchema = z.object({
  authors: z.array(
    z.object({
      network: authorNetworkSchema,
      handle: z.string(),
      id: z.string().optional(),
      /** It was on the watch list, and not known through the webhook alone. */
      watched: z.boolean().optional(),
    }),
  ),
  /** The wallet whose buys it copies, and what it was called. */
  followed: z.object({ address: z.string(), name: z.string() }).optional(),
  amountLamports: amountTextSchema,
  preset: z.literal(PRESET_NUMBERS),
  preferences: tradingPreferencesSchema,
  /** The caps on automatic fees. */
  maxAutoPriorityFeeSol: z.number(),
  maxAutoBribeSol: z.number(),
  mostLamports: amountTextSchema,
  description: z.string(),
});
export type Bindings = z.infer<typeof bindingsSchema>;

/** All that decides what a rule buys. */
export interface RuleTerms extends RuleLine {
  bindings: Bindings;
}

export interface RuleBuy {
  /** "sending" holds its place under `max` from the moment of the decision. */
  status: OrderStatus | "sending";
  postId: string | null;
}

/** What a rule has done so far, by mint. It is read from its orders, so it is stored only once. */
export type RuleBuys = ReadonlyMap<Address, RuleBuy>;

export interface ArmedRule {
  row: RulesTable;
  terms: RuleTerms;
  buys: Map<Address, RuleBuy & { spent: bigint }>;
  /** How many matches it has skipped. */
  skipped: number;
  /** When it expires, on the monotonic clock, so that setting the date back gives it no more time. */
  deadlineMs: number;
}

/** Each failure costs a network fee, so a rule that keeps failing must end too. */
export const mostFailuresOf = ({ max }: Pick<RuleLine, "max">): number => max + 10;

export function countBuys(buys: RuleBuys, ...statuses: RuleBuy["status"][]): number {
  let count = 0;
  for (const { status } of buys.values()) if (statuses.includes(status)) count++;
  return count;
}

export const isOpen = ({ row }: ArmedRule): boolean => row.status === "armed" || row.status === "paused";
