import { z } from "zod";
import { launchpadSchema } from "../market/coin";
import { addressSchema } from "../solana/schemas";

export const coinDrillSchema = z.enum(["run", "rug", "graduate"]);
export type CoinDrill = z.infer<typeof coinDrillSchema>;

export const launchDrillSchema = z.object({
  symbol: z.string("is required").trim().min(1, "is required").max(13, "must be at most 13 characters"),
  launchpad: launchpadSchema.default("pump"),
});

export const drilledCoinSchema = z.object({ mint: addressSchema });
