import { z } from "zod";
import { invoiceSchema, offerSchema, subscriptionSchema } from "../../../protocol/accounts/billing";
import { planIdSchema, PLANS, savingPercent } from "../../../protocol/accounts/plan";
import { CASHBACK_PERCENT } from "../../billing/billing";
import type { Routes } from "../api";
import { personOf } from "./wallets";

const params = z.object({ id: z.string() });
const response = { 200: invoiceSchema };

export const billingRoutes: Routes = (api, { memberships, checkout, wallets }) => {
  api.get("/billing", { schema: { response: { 200: subscriptionSchema } } }, (request) =>
    memberships.describe(personOf(request)),
  );

  api.post("/billing/invoices", { schema: { body: z.object({ planId: planIdSchema }), response } }, (request) =>
    checkout.open(personOf(request), request.body.planId),
  );

  api.get("/billing/invoices/:id", { schema: { params, response } }, (request) =>
    checkout.show(personOf(request), request.params.id),
  );

  const body = z.object({ walletId: z.string("is required").max(64) });
  api.post("/billing/invoices/:id/pay", { schema: { params, body, response } }, (request) =>
    checkout.pay(wallets.require(personOf(request), request.body.walletId), request.params.id),
  );
};

export const planRoutes: Routes = (api, { billing }) => {
  api.get("/plans", { schema: { response: { 200: offerSchema } } }, () => ({
    enabled: billing.enabled,
    plans: Object.values(PLANS).map((plan) => ({ ...plan, savingPercent: savingPercent(plan) })),
    platformFeePercent: Number(billing.platformFee?.rate ?? 0n) / 100,
    cashbackPercent: CASHBACK_PERCENT,
  }));
};
