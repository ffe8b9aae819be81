import type { Billing } from "./billing";

export interface BillingParts {
  billing: Billing;
}
