import { z } from "zod";
import { addressSchema } from "../../protocol/solana/schemas";
import { percentToBps } from "../../protocol/solana/money";
import { readPercent } from "../../protocol/trading/typed";
import { Invoices } from "../../server/billing/invoices";
import { Memberships } from "../../server/billing/memberships";
import type { BillingParts } from "../../server/billing/parts";
import { PaymentWatcher } from "../../server/billing/payment-watcher";
import { Reminders } from "../../server/billing/reminders";
import { httpUrl, readSettings } from "../settings/settings";
import type { Given, Wired } from "./infrastructure";

const FEE_RANGE = "must be a percentage from 0 to 5, with at most two decimals";

export const billingSettingsSchema = z
  .object({
    TREASURY_ADDRESS: addressSchema.optional(),
    COMMUNITY_URL: httpUrl.optional(),
    PLATFORM_FEE_PERCENT: z
      .string()
      .transform((text) => readPercent(text).value)
      .pipe(z.number(FEE_RANGE).max(5, FEE_RANGE).multipleOf(0.01, FEE_RANGE))
      .default(0),
  })
  .refine((settings) => !settings.PLATFORM_FEE_PERCENT || settings.TREASURY_ADDRESS !== undefined, {
    path: ["PLATFORM_FEE_PERCENT"],
    error: "needs TREASURY_ADDRESS, which receives the fee",
  });

export async function wireBilling(given: Given<"rpc" | "wallets">): Promise<Wired<BillingParts>> {
  const { db, rpc, wallets, notices, changes, clock, log } = given;
  const {
    TREASURY_ADDRESS: treasury,
    COMMUNITY_URL,
    PLATFORM_FEE_PERCENT,
  } = readSettings(billingSettingsSchema, given.env);
  const rate = percentToBps(PLATFORM_FEE_PERCENT);
  const memberships = new Memberships(
    { db, wallets, notices, changes, clock },
    {
      enabled: treasury !== undefined,
      platformFee: treasury !== undefined && rate > 0n ? { treasury, rate } : null,
      communityUrl: COMMUNITY_URL ?? null,
    },
  );
  await memberships.load();
  const invoices = new Invoices({ db, clock }, treasury);
  const paymentWatcher = new PaymentWatcher({ invoices, memberships, rpc, clock, log });
  return {
    parts: { billing: memberships, memberships, invoices, paymentWatcher },
    running: memberships.enabled ? [paymentWatcher, new Reminders({ memberships, notices, changes, clock })] : [],
  };
}
