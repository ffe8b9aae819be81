import { noBilling } from "../../server/billing/billing";
import type { BillingParts } from "../../server/billing/parts";
import type { Given, Wired } from "./surroundings";

export const wireBilling: (given: Given) => Wired<BillingParts> = () => ({
  parts: { billing: noBilling },
  running: [],
});
