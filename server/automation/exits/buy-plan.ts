import { z } from "zod";
import { exitLevelsSchema } from "../../../protocol/trading/strategy";
import type { BoughtLevels } from "./levels";

/**
 * The exits that are stored with a buy, and armed when it fills. With `strategyId` they are a preset's strategy, and
 * the levels are a copy that stands in if the strategy is deleted while the buy is in flight.
 */
export const buyPlanSchema = exitLevelsSchema.extend({ strategyId: z.string().optional() });
export type BuyPlan = z.infer<typeof buyPlanSchema>;

export type FilledBuy = Omit<BoughtLevels, "levels"> & { walletId: string };
