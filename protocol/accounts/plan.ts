import { z } from "zod";
import { type Lamports, solToLamports } from "../solana/money";

export const planIdSchema = z.enum(["monthly", "quarterly", "annual"], "must be monthly, quarterly or annual");
export type PlanId = z.infer<typeof planIdSchema>;

export const planSchema = z.object({
  id: planIdSchema,
  name: z.string(),
  description: z.string(),
  durationDays: z.number(),
  priceSOL: z.number(),
  features: z.array(z.string()),
});
export type Plan = z.infer<typeof planSchema>;

const EVERY_PLAN = [
  "Live feed, with each post's coins",
  "One-key buys and sales",
  "Stops and take-profits, with the tab closed",
  "Holder, bundle and sniper figures",
];

export const PLANS: Record<PlanId, Plan> = {
  monthly: {
    id: "monthly",
    name: "Monthly",
    description: "The whole terminal, a month at a time.",
    durationDays: 30,
    priceSOL: 0.5,
    features: EVERY_PLAN,
  },
  quarterly: {
    id: "quarterly",
    name: "Quarterly",
    description: "For those who trade every week.",
    durationDays: 90,
    priceSOL: 1.2,
    features: EVERY_PLAN,
  },
  annual: {
    id: "annual",
    name: "Annual",
    description: "For those who also trade from scripts.",
    durationDays: 365,
    priceSOL: 4,
    features: [...EVERY_PLAN, "API access", "VIP community"],
  },
};

export const priceOf = (plan: Plan): Lamports => solToLamports(plan.priceSOL);

/** Against paying monthly for as many days. Rounded down, so it never promises too much. */
export function savingPercent(plan: Plan): number {
  const monthly = priceOf(PLANS.monthly) * BigInt(plan.durationDays);
  return Number(((monthly - priceOf(plan) * BigInt(PLANS.monthly.durationDays)) * 100n) / monthly);
}
