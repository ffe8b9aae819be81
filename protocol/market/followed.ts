import { z } from "zod";
import { listOf } from "../base/list";
import { addressSchema } from "../solana/schemas";
import { tidy } from "../text/fold";
import { mayHoldKey } from "../text/pasted";

export const MOST_FOLLOWED = 200;
export const LONGEST_WALLET_NAME = 32;

/** On one line, and without the quotation marks that a rule puts round a name. */
export const tidyWalletName = (name: string): string =>
  tidy(name.replace(/["“”„«»]/g, "").replace(/[\s\p{Cc}]+/gu, " "));

export const walletNameSchema = z
  .string("must be text")
  .refine((name) => !mayHoldKey(name.slice(0, 1_000)), { error: "could be a private key", abort: true })
  .overwrite(tidyWalletName)
  .max(LONGEST_WALLET_NAME, `must be at most ${LONGEST_WALLET_NAME} characters`);

export const followChangeSchema = z.strictObject({
  name: walletNameSchema.optional(),
  alerts: z.boolean("must be true or false").optional(),
});

/** Follows each wallet. One that is followed already changes only in the fields that are given. */
export const followRequestSchema = z.object({
  wallets: listOf(followChangeSchema.extend({ address: addressSchema }), MOST_FOLLOWED, 1),
});
export type FollowRequest = z.infer<typeof followRequestSchema>;

export const followedWalletSchema = z.object({
  address: z.string(),
  /** Empty if it has none. Two wallets may share one. */
  name: z.string(),
  alerts: z.boolean(),
  /** Why its trades are not being heard, if they are not. */
  blind: z.string().nullable(),
});
export type FollowedWallet = z.infer<typeof followedWalletSchema>;

/** For display only. */
const followedTradeSchema = z.object({
  signature: z.string(),
  wallet: z.string(),
  mint: z.string(),
  side: z.enum(["buy", "sell"]),
  /** Unix seconds. */
  time: z.number(),
});
export type FollowedTrade = z.infer<typeof followedTradeSchema>;

/** Oldest first. With `whole`, they replace those that were sent before. */
export const followedTradesMessage = z.object({
  type: z.literal("followed_trades"),
  data: z.array(followedTradeSchema),
  whole: z.boolean(),
});
