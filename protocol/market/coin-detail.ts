import { z } from "zod";
import { coinSchema, flagSchema, webLinksSchema } from "./coin";

export const holderSchema = z.object({
  address: z.string(),
  /** Of the supply. */
  percent: z.number(),
  role: z.enum(["dev", "bundle", "sniper"]).nullable(),
});
export type Holder = z.infer<typeof holderSchema>;

const warningSchema = flagSchema.extend({ text: z.string(), detail: z.string() });
export type Warning = z.infer<typeof warningSchema>;

/** The largest first. Null when unknown. */
const wallets = z.array(holderSchema).nullable();

/** The details behind a coin's card. */
export const coinDetailSchema = z.object({
  coin: coinSchema,
  creator: z.string().nullable(),
  /** Worst first. */
  warnings: z.array(warningSchema),
  wallets: z.object({ dev: wallets, top10: wallets, bundle: wallets, sniper: wallets }),
  /** Every trade since the launch, or only the largest token accounts. */
  basis: z.enum(["trades", "accounts"]).nullable(),
  /** The creator's own claims. */
  description: z.string(),
  links: webLinksSchema,
});
export type CoinDetail = z.infer<typeof coinDetailSchema>;
